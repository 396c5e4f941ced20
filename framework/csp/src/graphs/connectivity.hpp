#pragma once

#include "graphs/cut.hpp"
#include "graphs/depth_first.hpp"
#include "graphs/subgraph.hpp"

namespace backtrack::csp::core {

/// The nodes that are on hang together. What they cannot reach is off, and each cut node or bridge
/// that lies between two of them is on.
class Connectivity final : public Propagator {
 public:
  explicit Connectivity(Subgraph graph) : graph_(std::move(graph)) {}

  Schedule install(Installer& installer) override {
    graph_.watch(installer);
    visits_ = installer.store().addScratch<Visit>(graph_.nodes());
    numbers_ = installer.store().addScratch<Index>(std::size_t{2} * graph_.nodes());
    return {Priority::last, graph_.nodes() + graph_.edges()};
  }

  Outcome propagate(Store& store) const override {
    const Index root = graph_.firstNodeOn(store);
    if (root == noNode) return Outcome::fixpoint;
    auto* const visits = store.scratch<Visit>(visits_);
    Index latestOn = 0;  // the greatest order of a node that is on, among those that are left
    const auto leave = [&](Index child, Index parent) {
      const Visit& below = visits[child];
      if (store.isTrue(graph_.nodesOn[child])) latestOn = std::max(latestOn, below.order);
      if (latestOn < below.order || below.low < visits[parent].order) return true;
      const bool isBridge = below.low > visits[parent].order && !graph_.edgesOn.empty();
      return isBridge ? store.post(graph_.edgesOn[below.arc / 2], tagOf(Rule::bridge, below.arc))
                      : store.post(graph_.nodesOn[parent], tagOf(Rule::cutNode, below.arc));
    };
    const auto isOpen = [&](Adjacency::Arc arc) { return graph_.isOpen(store, arc); };
    if (!DepthFirst(graph_, visits, root).run(isOpen, leave)) return Outcome::failed;

    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (visits[node].order == 0 && !store.post(!graph_.nodesOn[node], tagOf(Rule::apart, node)))
        return Outcome::failed;
    }
    return Outcome::fixpoint;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const auto rule = static_cast<Rule>(inference.tag % rules);
    const Index subject = inference.tag / rules;
    Cut cut(graph_, graph_.nodesOn, graph_.edgesOn, past,
            rule == Rule::cutNode ? graph_.from(subject) : noNode,
            rule == Rule::bridge ? subject / 2 : noEdge);
    const auto addWitness = [&] {
      const Index witness =
          earliestTrue(past, graph_.nodesOn, [&](Index node) { return cut.isFar(node); });
      facts.push_back(past.atom(graph_.nodesOn[witness]));
      return witness;
    };
    cut.spreadFrom(rule == Rule::apart ? subject : addWitness());
    cut.addTo(facts, addWitness());
  }

  /// Each node that is on and may still be joined to more, with a number for its component.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    auto* const components = store.scratch<Index>(numbers_);
    std::fill_n(components, graph_.nodes(), 0);
    Index count = 0;
    const auto isUndecided = [&](Adjacency::Arc arc) {
      return graph_.isOpen(store, arc) && !isOn(store, arc);
    };
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (!store.isTrue(graph_.nodesOn[node]) ||
          std::ranges::none_of(graph_.arcs(node), isUndecided))
        continue;
      if (components[node] == 0) label(store, node, ++count);
      residue.add(node);
      residue.add(components[node]);
    }
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& store) const override {
    const auto varOf = [&](Literal literal) { return store.atomOf(literal).var; };
    std::vector<std::vector<VarId>> groups;
    for (Index node = 0; node < graph_.nodes(); ++node) {
      const VarId own = varOf(graph_.nodesOn[node]);
      if (!graph_.edgesOn.empty()) groups.push_back({own});
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (graph_.edgesOn.empty()) {
          groups.push_back({own, varOf(graph_.nodesOn[arc.to])});
        } else {
          groups.back().push_back(varOf(graph_.edgesOn[arc.edge()]));
        }
      }
    }
    return groups;
  }

 private:
  enum class Rule : Index { apart, cutNode, bridge };
  static constexpr Index rules = 3;

  /// The subject is a node that is apart, or else the arc into the subtree that hangs on the rest.
  static Index tagOf(Rule rule, Index subject) {
    return rules * subject + static_cast<Index>(rule);
  }

  bool isOn(const Store& store, Adjacency::Arc arc) const {
    return store.isTrue(graph_.edgesOn.empty() ? graph_.nodesOn[arc.to]
                                               : graph_.edgesOn[arc.edge()]);
  }

  void label(Store& store, Index start, Index component) const {
    auto* const components = store.scratch<Index>(numbers_);
    Index* const pending = components + graph_.nodes();
    components[pending[0] = start] = component;
    for (Index count = 1; count > 0;) {
      for (const Adjacency::Arc arc : graph_.arcs(pending[--count])) {
        if (components[arc.to] == 0 && isOn(store, arc))
          components[pending[count++] = arc.to] = component;
      }
    }
  }

  Subgraph graph_;
  Index visits_ = 0;  // scratch
  Index numbers_ = 0;
};

}  // namespace backtrack::csp::core
