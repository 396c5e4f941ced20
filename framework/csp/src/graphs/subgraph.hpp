#pragma once

#include "graphs/adjacency.hpp"

namespace backtrack::csp::core {

/// A graph whose nodes, and perhaps whose edges, are on or off, as a propagator watches it.
class Subgraph : public Adjacency {
 public:
  /// Without atoms for the edges, all are on.
  Subgraph(Adjacency graph, Facts nodeAtoms, Facts edgeAtoms)
      : Adjacency(std::move(graph)),
        nodeAtoms_(std::move(nodeAtoms)),
        edgeAtoms_(std::move(edgeAtoms)) {}

  void watch(Installer& installer) {
    nodesOn = watchBothWays(installer, std::exchange(nodeAtoms_, {}));
    edgesOn = watchBothWays(installer, std::exchange(edgeAtoms_, {}));
  }

  /// An edge that leads to a node that is off has been put off by a clause.
  bool isOpen(const Store& store, Arc arc) const {
    return !store.isFalse(edgesOn.empty() ? nodesOn[arc.to] : edgesOn[arc.edge()]);
  }

  /// `noNode`, if none is on.
  Index firstNodeOn(const Store& store) const {
    const auto on = std::ranges::find_if(nodesOn, [&](Literal node) { return store.isTrue(node); });
    return on == nodesOn.end() ? noNode : static_cast<Index>(on - nodesOn.begin());
  }

  std::vector<Literal> nodesOn;
  std::vector<Literal> edgesOn;

 private:
  Facts nodeAtoms_;  // until they are watched
  Facts edgeAtoms_;
};

}  // namespace backtrack::csp::core
