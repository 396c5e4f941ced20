#pragma once

#include <backtrack/csp/core.hpp>
#include <backtrack/csp/graph.hpp>
#include <string>

namespace backtrack::csp::core {

/// What the constraints on a Graph share: the checks of their arguments.
class GraphConstraint : public ConditionalConstraint {
 public:
  std::string fault(std::span<const Bounds> /*operands*/) const override;
  std::optional<std::vector<Value>> parameters() const override;

 protected:
  /// It has a list with so many entries for its nodes, and one for its edges, or lacks one of them.
  GraphConstraint(Graph graph, std::optional<std::size_t> forNodes,
                  std::optional<std::size_t> forEdges)
      : graph_(std::move(graph)), forNodes_(forNodes), forEdges_(forEdges) {}

  const Graph& graph() const { return graph_; }
  std::size_t nodes() const { return forNodes_.value_or(graph_.nodes); }

  /// For each node, one that stands for its component over the edges that pass a test.
  std::vector<int> componentsOver(const std::function<bool(std::size_t edge)>& isOn) const;

 private:
  Graph graph_;
  std::optional<std::size_t> forNodes_;
  std::optional<std::size_t> forEdges_;
};

template <std::convertible_to<Expr> First, std::convertible_to<Expr> Second>
std::vector<Expr> endToEnd(const List<First>& first, const List<Second>& second) {
  std::vector<Expr> both(first.items().begin(), first.items().end());
  both.insert(both.end(), second.items().begin(), second.items().end());
  return both;
}

}  // namespace backtrack::csp::core
