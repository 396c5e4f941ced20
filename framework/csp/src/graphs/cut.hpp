#pragma once

#include "graphs/adjacency.hpp"

namespace backtrack::csp::core {

/// Explains why no path joined two nodes, by a minimal set of the nodes and edges that were off.
class Cut {
 public:
  /// The list of nodes or of edges is empty, if those cannot be off. The paths must avoid one node
  /// and one edge, which may be `noNode` and `noEdge`.
  Cut(const Adjacency& graph, std::span<const Literal> nodesOn, std::span<const Literal> edgesOn,
      const Past& past, Index avoidedNode, Index avoidedEdge)
      : graph_(graph),
        nodesOn_(nodesOn),
        edgesOn_(edgesOn),
        past_(past),
        avoidedEdge_(avoidedEdge),
        marks_(graph.nodes()) {
    if (avoidedNode != noNode) marks_[avoidedNode] = Mark::avoided;
  }

  /// Finds all that paths from this node could reach.
  void spreadFrom(Index start) { near_ = flood(start, Mark::near); }
  /// Whether it has not been reached, and need not be avoided.
  bool isFar(Index node) const { return marks_[node] == Mark::none; }

  /// Adds what parted a far node from the near ones. The cut round the smaller side is taken.
  void addTo(Facts& facts, Index far) {
    const std::vector<Index> beyond = flood(far, Mark::far);
    if (beyond.size() < near_.size()) return addAround(beyond, near_.front(), facts);
    addAround(near_, far, facts);
  }

 private:
  enum class Mark : std::uint8_t { none, avoided, near, far, wall, passed };

  bool wasOff(std::span<const Literal> literals, Index index) const {
    return !literals.empty() && past_.holds(!literals[index]);
  }

  std::vector<Index> flood(Index start, Mark mark) {
    std::vector<Index> reached{start};
    marks_[start] = mark;
    for (std::size_t head = 0; head < reached.size(); ++head) {
      for (const Adjacency::Arc arc : graph_.arcs(reached[head])) {
        if (marks_[arc.to] != Mark::none || arc.edge() == avoidedEdge_ ||
            wasOff(nodesOn_, arc.to) || wasOff(edgesOn_, arc.edge())) {
          continue;
        }
        marks_[arc.to] = mark;
        reached.push_back(arc.to);
      }
    }
    return reached;
  }

  /// Of all that is off round a side, only what can be met from the other node is needed.
  void addAround(const std::vector<Index>& side, Index other, Facts& facts) {
    const Mark inside = marks_[side.front()];
    for (const Index node : side) {
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (marks_[arc.to] == Mark::none && wasOff(nodesOn_, arc.to)) marks_[arc.to] = Mark::wall;
      }
    }
    std::vector<Index> pending{other};
    marks_[other] = Mark::passed;
    while (!pending.empty()) {
      const Index node = pending.back();
      pending.pop_back();
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        Mark& mark = marks_[arc.to];
        if (mark == Mark::passed || mark == Mark::avoided || arc.edge() == avoidedEdge_) continue;
        if (mark == inside) {
          facts.push_back(past_.atom(!edgesOn_[arc.edge()]));
        } else if (std::exchange(mark, Mark::passed) == Mark::wall) {
          facts.push_back(past_.atom(!nodesOn_[arc.to]));
        } else {
          pending.push_back(arc.to);
        }
      }
    }
  }

  const Adjacency& graph_;
  std::span<const Literal> nodesOn_;
  std::span<const Literal> edgesOn_;
  const Past& past_;
  Index avoidedEdge_;
  std::vector<Mark> marks_;
  std::vector<Index> near_;
};

/// The place of the literal that came to hold first, among those whose place passes a test.
template <std::predicate<Index> Test>
Index earliestTrue(const Past& past, std::span<const Literal> literals, Test test) {
  Index best = noNode;
  for (Index place = 0; place < literals.size(); ++place) {
    if (!past.holds(literals[place]) || !test(place)) continue;
    if (best == noNode || past.timeOf(literals[place]) < past.timeOf(literals[best])) best = place;
  }
  return best;
}

}  // namespace backtrack::csp::core
