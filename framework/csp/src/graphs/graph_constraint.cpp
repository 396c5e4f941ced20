#include "graphs/graph_constraint.hpp"

#include <backtrack/printing.hpp>
#include <climits>
#include <numeric>
#include <stdexcept>

namespace backtrack::csp {

Graph gridGraph(int rows, int columns) {
  if (rows < 0 || columns < 0 || std::int64_t{rows} * columns > INT_MAX / 4)
    throw std::invalid_argument(printing::concat("there is no grid of ", rows, " by ", columns));
  Graph graph{rows * columns};
  for (int node = 0; node < graph.nodes; ++node) {
    if (node % columns + 1 < columns) graph.edges.emplace_back(node, node + 1);
    if (node + columns < graph.nodes) graph.edges.emplace_back(node, node + columns);
  }
  return graph;
}

namespace core {

std::string GraphConstraint::fault(std::span<const Bounds> /*operands*/) const {
  using printing::concat;
  if (graph_.nodes < 0) return concat(name(), " has a graph of ", graph_.nodes, " nodes");
  for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
    for (const int end : {graph_.edges[edge].first, graph_.edges[edge].second}) {
      if (end >= 0 && end < graph_.nodes) continue;
      return concat(name(), ": edge ", edge, " ends at node ", end, ", but the graph has ",
                    graph_.nodes, " nodes, which count from 0");
    }
  }
  const auto mismatch = [&](const char* what, std::size_t needed, std::size_t given) {
    return concat(name(), " needs an entry for each of the ", needed, what, ", but has ", given);
  };
  if (std::cmp_not_equal(nodes(), graph_.nodes)) return mismatch(" nodes", graph_.nodes, nodes());
  if (forEdges_ && forEdges_ != graph_.edges.size())
    return mismatch(" edges", graph_.edges.size(), *forEdges_);
  return {};
}

std::optional<std::vector<Value>> GraphConstraint::parameters() const {
  std::vector<Value> numbers{graph_.nodes};
  for (const auto& [one, other] : graph_.edges) numbers.insert(numbers.end(), {one, other});
  return numbers;
}

std::vector<int> GraphConstraint::componentsOver(
    const std::function<bool(std::size_t edge)>& isOn) const {
  std::vector<int> parent(graph_.nodes);
  std::iota(parent.begin(), parent.end(), 0);
  const auto rootOf = [&](int node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
    if (!isOn(edge)) continue;
    const int root = rootOf(graph_.edges[edge].first);
    parent[rootOf(graph_.edges[edge].second)] = root;
  }
  for (int node = 0; node < graph_.nodes; ++node) parent[node] = rootOf(node);
  return parent;
}

}  // namespace core
}  // namespace backtrack::csp
