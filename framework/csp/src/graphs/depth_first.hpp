#pragma once

// Cut nodes and bridges, from one depth-first search (Hopcroft and Tarjan, 1973).

#include "graphs/adjacency.hpp"

namespace backtrack::csp::core {

struct Visit {
  Index order = 0;  // from 1, or 0 if the search has not come here
  Index low = 0;    // the earliest visit that its subtree has an edge to, other than `arc`
  Index arc = 0;    // by which the search came
  Index cursor = 0;
};

/// Searches on from a node over the arcs that `isOpen`. It calls `leave(child, parent)` as it
/// leaves each subtree. The parent parts that subtree from the rest if `low` is not below its own
/// order, and the arc is a bridge if `low` is above.
class DepthFirst {
 public:
  DepthFirst(const Adjacency& graph, Visit* visits, Index node)
      : graph_(graph), visits_(visits), root_(node) {
    std::fill_n(visits, graph.nodes(), Visit{});
    enter(node, noEdge);
  }

  /// Makes an arc from the root the first to be followed.
  void beginWith(Index arc) { enter(graph_.to(arc), arc); }

  /// It stops, and gives false, as soon as `leave` does.
  template <std::predicate<Adjacency::Arc> IsOpen, std::predicate<Index, Index> Leave>
  bool run(IsOpen isOpen, Leave leave) {
    while (true) {
      if (descend(isOpen)) continue;
      if (at_ == root_) return true;
      const Index child = std::exchange(at_, graph_.from(visits_[at_].arc));
      visits_[at_].low = std::min(visits_[at_].low, visits_[child].low);
      if (!leave(child, at_)) return false;
    }
  }

 private:
  void enter(Index node, Index arc) {
    ++visited_;
    visits_[at_ = node] = {visited_, visited_, arc, 0};
  }

  template <std::predicate<Adjacency::Arc> IsOpen>
  bool descend(IsOpen isOpen) {
    Visit& visit = visits_[at_];
    const std::span<const Adjacency::Arc> arcs = graph_.arcs(at_);
    for (Index cursor = visit.cursor; cursor < arcs.size();) {
      const Adjacency::Arc arc = arcs[cursor++];
      if ((arc.number ^ 1) == visit.arc || !isOpen(arc)) continue;
      if (visits_[arc.to].order == 0) {
        visit.cursor = cursor;
        enter(arc.to, arc.number);
        return true;
      }
      visit.low = std::min(visit.low, visits_[arc.to].order);
    }
    return false;
  }

  const Adjacency& graph_;
  Visit* visits_;
  Index root_;
  Index at_ = 0;
  Index visited_ = 0;
};

}  // namespace backtrack::csp::core
