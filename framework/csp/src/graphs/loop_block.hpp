#pragma once

#include "graphs/cut.hpp"
#include "graphs/depth_first.hpp"

namespace backtrack::csp::core {

/// A cycle passes no node twice. So every edge is off that a cut node or a bridge parts from an
/// edge that is on. No edge joins a node to itself.
class LoopBlock final : public Propagator {
 public:
  LoopBlock(Adjacency graph, Facts edgesOn)
      : graph_(std::move(graph)), atoms_(std::move(edgesOn)) {}

  Schedule install(Installer& installer) override {
    edgesOn_ = watchBothWays(installer, std::exchange(atoms_, {}));
    visits_ = installer.store().addScratch<Visit>(graph_.nodes());
    return {Priority::last, graph_.nodes() + graph_.edges()};
  }

  Outcome propagate(Store& store) const override {
    const auto on =
        std::ranges::find_if(edgesOn_, [&](Literal edge) { return store.isTrue(edge); });
    if (on == edgesOn_.end()) return Outcome::fixpoint;
    const auto firstArc = static_cast<Index>(2 * (on - edgesOn_.begin()));
    auto* const visits = store.scratch<Visit>(visits_);
    bool hasCut = false;
    const auto leave = [&](Index child, Index parent) {
      if (visits[child].low < visits[parent].order || visits[child].arc == firstArc) return true;
      hasCut = true;
      return std::ranges::all_of(graph_.arcs(parent), [&](Adjacency::Arc arc) {
        return visits[arc.to].order < visits[child].order ||
               store.post(!edgesOn_[arc.edge()], 2 * arc.number + 1);
      });
    };
    DepthFirst search(graph_, visits, graph_.from(firstArc));
    search.beginWith(firstArc);
    if (!search.run([&](Adjacency::Arc arc) { return !store.isFalse(edgesOn_[arc.edge()]); },
                    leave))
      return Outcome::failed;

    for (Index edge = 0; edge < graph_.edges(); ++edge) {
      if (visits[graph_.to(2 * edge)].order == 0 && !store.post(!edgesOn_[edge], 4 * edge))
        return Outcome::failed;
    }
    return hasCut ? Outcome::narrowed : Outcome::fixpoint;
  }

  /// Half of the tag is an arc of the edge. If the tag is odd, that arc starts at a cut node.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const Index arc = inference.tag / 2;
    Cut cut(graph_, {}, edgesOn_, past, inference.tag % 2 != 0 ? graph_.from(arc) : noNode, noEdge);
    cut.spreadFrom(graph_.to(arc));
    const Index witness = earliestTrue(past, edgesOn_, [&](Index edge) {
      return cut.isFar(graph_.from(2 * edge)) || cut.isFar(graph_.to(2 * edge));
    });
    facts.push_back(past.atom(edgesOn_[witness]));
    const auto [one, other] = graph_.ends(witness);
    cut.addTo(facts, cut.isFar(one) ? one : other);
  }

  /// The paths' ends, which LoopPaths gives, say all that it needs.
  HasResidue addResidue(Store& /*store*/, Residue& /*residue*/) const override {
    return HasResidue::alwaysEmpty;
  }

 private:
  Adjacency graph_;
  Facts atoms_;  // until they are watched
  std::vector<Literal> edgesOn_;
  Index visits_ = 0;  // scratch
};

}  // namespace backtrack::csp::core
