#pragma once

#include <algorithm>
#include <backtrack/csp/core/atom.hpp>
#include <concepts>
#include <span>

namespace backtrack::csp::core {

inline constexpr Index noNode = ~Index{0};
inline constexpr Value beforeAll = -valueLimit - 1;

/// What the search for components keeps about one node of a graph.
struct GraphNode {
  Index component;
  Index visit;  // from 1, or 0 before its visit
  Index low;    // the earliest visit that it reaches
  Index parent;
  Index below;   // on the stack of nodes that have no component yet
  Value cursor;  // the caller's place among its edges, at first `beforeAll`
};

/// Tarjan's strongly connected components, without recursion. `next(node, cursor)` gives a node's
/// next successor, or `noNode`. No edge leaves component 0. It gives the number of components.
template <std::invocable<Index, Value&> Next>
Index findComponents(std::span<GraphNode> nodes, Next next) {
  std::ranges::fill(nodes, GraphNode{noNode, 0, 0, noNode, noNode, beforeAll});
  Index visits = 0;
  Index components = 0;
  Index top = noNode;
  const auto enter = [&](Index to, Index from) {
    ++visits;
    nodes[to] = {noNode, visits, visits, from, std::exchange(top, to), beforeAll};
    return to;
  };
  for (Index root = 0; root < nodes.size(); ++root) {
    for (Index at = nodes[root].visit == 0 ? enter(root, noNode) : noNode; at != noNode;) {
      GraphNode& node = nodes[at];
      if (const Index to = next(at, node.cursor); to != noNode) {
        if (nodes[to].visit == 0) {
          at = enter(to, at);
        } else if (nodes[to].component == noNode) {
          node.low = std::min(node.low, nodes[to].visit);
        }
        continue;
      }
      if (node.low == node.visit) {
        while (node.component == noNode)
          nodes[std::exchange(top, nodes[top].below)].component = components;
        ++components;
      } else {
        nodes[node.parent].low = std::min(nodes[node.parent].low, node.low);
      }
      at = node.parent;
    }
  }
  return components;
}

/// Moves a cursor over a view's values. It gives false at the end.
template <ReadsDomains Domains>
bool nextValue(const Domains& domains, View x, Value& cursor) {
  if (cursor >= domains.max(x)) return false;
  cursor = domains.nextOf(x.var, std::max(cursor + 1, domains.min(x)) - x.offset) + x.offset;
  return true;
}

/// Each node's variable, with those of the nodes that it may go to.
template <ReadsDomains Domains>
std::vector<std::vector<VarId>> successorGroups(const Domains& domains,
                                                std::span<const View> next) {
  std::vector<std::vector<VarId>> groups;
  for (const View x : next) {
    groups.push_back({x.var});
    domains.forEachValue(x, [&](Value to) { groups.back().push_back(next[to].var); });
  }
  return groups;
}

}  // namespace backtrack::csp::core
