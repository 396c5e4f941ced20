#include "graphs/connectivity.hpp"
#include "graphs/graph_constraint.hpp"
#include "graphs/within_reach.hpp"

namespace backtrack::csp::core {
namespace {

/// If a row bounds how many of the nodes are on, distances count too.
void addWithinReach(Builder& builder, const Builder::RowsOf& rowsOf, const Subgraph& graph,
                    const Facts& nodesOn, const Atom& when) {
  Linear count;
  Facts open;
  for (const Atom& node : nodesOn) {
    count.add(Linear(node), 1);
    if (!builder.holds(node) && !builder.holds(!node)) open.push_back(node);
  }
  for (const Row* row : rowsOf(open.empty() ? zero : open.front().var)) {
    if (row->relation == Relation::notEqual || row->sum.size() < open.size()) continue;
    for (const int sign : {1, -1}) {
      if (sign < 0 && row->relation != Relation::equal) continue;
      Linear bound = count;
      bound.add(row->sum, -sign);
      const std::optional<View> most = builder.asView(std::move(bound));
      if (!most) continue;
      if (row->when == always) {
        builder.addWhen<WithinReach>(when, graph, *most);
      } else {
        builder.addWhen<Enforced>(when, std::make_unique<WithinReach>(graph, *most), row->when);
      }
    }
  }
}

class Connected final : public GraphConstraint {
 public:
  Connected(Graph graph, std::size_t nodes, std::optional<std::size_t> edges)
      : GraphConstraint(std::move(graph), nodes, edges), edges_(edges.value_or(0)) {}

  std::string_view name() const override { return "connected"; }
  std::size_t conditions() const override { return nodes() + edges_; }

  bool holds(std::span<const Value> on) const override {
    bool hasLooseEnd = false;
    const std::vector<int> components = componentsOver([&](std::size_t edge) {
      const bool hasEnds =
          on[graph().edges[edge].first] != 0 && on[graph().edges[edge].second] != 0;
      const bool isOn = edges_ > 0 ? on[nodes() + edge] != 0 : hasEnds;
      hasLooseEnd |= isOn && !hasEnds;
      return isOn;
    });
    std::size_t parts = 0;
    for (int node = 0; node < graph().nodes; ++node)
      parts += on[node] != 0 && components[node] == node ? 1 : 0;
    return !hasLooseEnd && parts <= 1;
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    const Facts& on = operands.conditions;
    // The nodes that are off from the start are left out, so a small region of a board is cheap.
    Adjacency rest;
    Facts nodesOn;
    Facts edgesOn;
    std::vector<Index> numbers(nodes(), noNode);
    for (std::size_t node = 0; node < nodes(); ++node) {
      if (builder.holds(!on[node])) continue;
      numbers[node] = rest.addNode();
      nodesOn.push_back(on[node]);
    }
    for (std::size_t edge = 0; edge < graph().edges.size(); ++edge) {
      const auto [one, other] = graph().edges[edge];
      if (edges_ > 0) {
        for (const int end : {one, other}) builder.addClause({!when, !on[nodes() + edge], on[end]});
      }
      if (one == other || numbers[one] == noNode || numbers[other] == noNode) continue;
      rest.addEdge(numbers[one], numbers[other]);
      if (edges_ > 0) edgesOn.push_back(on[nodes() + edge]);
    }
    if (rest.nodes() < 2) return;
    rest.seal();
    const Subgraph subgraph(std::move(rest), nodesOn, std::move(edgesOn));
    builder.addWhen<Connectivity>(when, subgraph);
    builder.afterAllRules([=](Builder& later, const Builder::RowsOf& rowsOf) {
      addWithinReach(later, rowsOf, subgraph, nodesOn, when);
    });
  }

 private:
  std::size_t edges_;  // how many conditions there are for edges
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition connected(Graph graph, const List<Condition>& nodesOn) {
  return core::conditionOf(
      std::make_shared<core::Connected>(std::move(graph), nodesOn.items().size(), std::nullopt),
      nodesOn.items());
}

Condition connected(Graph graph, const List<Condition>& nodesOn, const List<Condition>& edgesOn) {
  return core::conditionOf(std::make_shared<core::Connected>(
                               std::move(graph), nodesOn.items().size(), edgesOn.items().size()),
                           core::endToEnd(nodesOn, edgesOn));
}

}  // namespace backtrack::csp
