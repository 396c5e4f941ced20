#pragma once

#include "graphs/cut.hpp"

namespace backtrack::csp::core {

/// Joins the edges that are on into paths. None may close while there is another, and once one has
/// closed, all other edges are off. No edge joins a node to itself.
class LoopPaths final : public Propagator {
 public:
  /// Each view is 1 where its edge is on, and otherwise 0.
  LoopPaths(Adjacency graph, std::vector<View> edges)
      : graph_(std::move(graph)), edges_(std::move(edges)) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    otherEnd_ = store.addCells(graph_.nodes(), untouched);
    paths_ = store.addCells(1, 0);
    loneEnd_ = store.addCells(1, 0);
    loneEdge_ = store.addCells(1, 0);
    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      installer.reactTo(edges_[edge], edge);
      edgesOn_.push_back(installer.literalOf(edges_[edge].atLeast(1)));
    }
    return {Priority::first, 4, graph_.edges()};
  }

  Outcome propagate(Store& /*store*/) const override { return Outcome::entailed; }

  bool react(Store& store, Index edge) const override {
    if (!store.isTrue(edgesOn_[edge])) return true;
    const auto [one, other] = graph_.ends(edge);
    for (const Index node : {one, other}) {
      if (otherEndOf(store, node) == inner) return failAtFork(store, node);
    }
    if (otherEndOf(store, one) == other) return close(store, edge);

    const Value paths = store.cell(paths_);
    const Index first = extend(store, one);
    const Index last = extend(store, other);
    store.setCell(paths_, store.cell(paths_) + 1);
    store.setCell(otherEnd_ + first, last);
    store.setCell(otherEnd_ + last, first);
    if (store.cell(paths_) == 1) {
      store.setCell(loneEnd_, first);
      store.setCell(loneEdge_, edge);
      return true;
    }
    // A path that was alone until now was free to close.
    const auto lone = [&](Index cell) { return static_cast<Index>(store.cell(cell)); };
    return keepOpen(store, first, edge) &&
           (paths != 1 || keepOpen(store, lone(loneEnd_), lone(loneEdge_)));
  }

  /// The tag is an edge that would close a path.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (past.addStated(inference.tag, facts)) return;
    const std::vector<bool> isOnCycle =
        cycleThrough(inference.tag, [&](Literal edge) { return past.holds(edge); });
    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      if (isOnCycle[edge] && edge != inference.tag) facts.push_back(past.atom(edgesOn_[edge]));
    }
    const Index other = earliestTrue(past, edgesOn_, [&](Index edge) { return !isOnCycle[edge]; });
    facts.push_back(past.atom(edgesOn_[other]));
  }

  /// Which ends belong to one path.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (otherEndOf(store, node) <= node) continue;
      residue.add(node);
      residue.add(otherEndOf(store, node));
    }
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& /*store*/) const override {
    std::vector<std::vector<VarId>> groups(graph_.nodes());
    for (Index arc = 0; arc < 2 * graph_.edges(); ++arc)
      groups[graph_.from(arc)].push_back(edges_[arc / 2].var);
    return groups;
  }

 private:
  // What a node has in place of another end.
  static constexpr Value untouched = -1;
  static constexpr Value inner = -2;

  Value otherEndOf(const Store& store, Index node) const { return store.cell(otherEnd_ + node); }

  /// A new edge goes on from this node. It gives the far end of what it is joined to.
  Index extend(Store& store, Index node) const {
    const Value far = otherEndOf(store, node);
    if (far == untouched) return node;
    store.setCell(otherEnd_ + node, inner);
    store.setCell(paths_, store.cell(paths_) - 1);
    return static_cast<Index>(far);
  }

  /// `own` is the path's newest edge, which joins its ends if it is the only one.
  bool keepOpen(Store& store, Index end, Index own) const {
    const Value far = otherEndOf(store, end);
    return std::ranges::all_of(graph_.arcs(end), [&](Adjacency::Arc arc) {
      return arc.to != far || arc.edge() == own || store.post(!edgesOn_[arc.edge()], arc.edge());
    });
  }

  bool failAtFork(Store& store, Index node) const {
    Facts fork;
    for (const Adjacency::Arc arc : graph_.arcs(node)) {
      if (store.isTrue(edgesOn_[arc.edge()])) fork.push_back(store.atomOf(edgesOn_[arc.edge()]));
    }
    return store.fail(store.tagFor(fork));
  }

  bool close(Store& store, Index closing) const {
    for (const Index node : {graph_.ends(closing).first, graph_.ends(closing).second})
      store.setCell(otherEnd_ + node, inner);
    const std::vector<bool> isOnCycle =
        cycleThrough(closing, [&](Literal edge) { return store.isTrue(edge); });
    Facts cycle;
    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      if (isOnCycle[edge]) cycle.push_back(store.atomOf(edgesOn_[edge]));
    }
    const Index tag = store.tagFor(cycle);
    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      if (!isOnCycle[edge] && !store.post(!edgesOn_[edge], tag)) return false;
    }
    return true;
  }

  /// The shortest cycle of this edge and others that are on. There is one.
  template <std::predicate<Literal> IsOn>
  std::vector<bool> cycleThrough(Index closing, IsOn isOn) const {
    const auto [start, goal] = graph_.ends(closing);
    std::vector<Index> arcInto(graph_.nodes(), noEdge);
    std::vector<Index> queue{start};
    for (std::size_t head = 0; arcInto[goal] == noEdge; ++head) {
      for (const Adjacency::Arc arc : graph_.arcs(queue[head])) {
        if (arcInto[arc.to] != noEdge || arc.edge() == closing || !isOn(edgesOn_[arc.edge()]))
          continue;
        arcInto[arc.to] = arc.number;
        queue.push_back(arc.to);
      }
    }
    std::vector<bool> isOnCycle(graph_.edges());
    isOnCycle[closing] = true;
    for (Index node = goal; node != start; node = graph_.from(arcInto[node]))
      isOnCycle[arcInto[node] / 2] = true;
    return isOnCycle;
  }

  Adjacency graph_;
  std::vector<View> edges_;
  std::vector<Literal> edgesOn_;
  // Cells.
  Index otherEnd_ = 0;  // for each end of a path
  Index paths_ = 0;     // how many there are
  Index loneEnd_ = 0;   // of the only path, when there last was just one
  Index loneEdge_ = 0;  // its newest
};

}  // namespace backtrack::csp::core
