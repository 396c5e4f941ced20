#pragma once

#include "graphs/subgraph.hpp"

namespace backtrack::csp::core {

/// Where the nodes that are on hang together and are at most so many, a node is off if the way to
/// it would take too many more.
class WithinReach final : public Propagator {
 public:
  WithinReach(Subgraph graph, View most) : graph_(std::move(graph)), most_(most) {}

  Schedule install(Installer& installer) override {
    graph_.watch(installer);
    installer.wakeOn(most_, Change::max);
    numbers_ = installer.store().addScratch<Index>(std::size_t{3} * graph_.nodes());
    return {Priority::last, graph_.nodes()};
  }

  Outcome propagate(Store& store) const override {
    const Index root = graph_.firstNodeOn(store);
    if (root == noNode) return Outcome::fixpoint;
    const auto isOn = [&](Literal literal) { return store.isTrue(literal); };
    const Value spare = store.max(most_) - std::ranges::count_if(graph_.nodesOn, isOn);
    if (spare < 0) return Outcome::fixpoint;  // the sum fails, with a shorter reason
    auto* const costs = store.scratch<Index>(numbers_);
    measure(root, spare, costs, isOn,
            [&](Adjacency::Arc arc) { return graph_.isOpen(store, arc); });
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (costs[node] == tooFar && !store.post(!graph_.nodesOn[node], node)) return Outcome::failed;
    }
    return Outcome::fixpoint;
  }

  /// A node or an edge that is off is named only if a way through it would be short enough.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const auto wasOn = [&](Literal literal) { return past.holds(literal); };
    const Index target = inference.tag;
    Value spare = past.max(most_);
    facts.push_back(most_.atMost(spare));
    std::vector<Index> on;
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (wasOn(graph_.nodesOn[node])) on.push_back(node);
    }
    for (const Index node : on) facts.push_back(past.atom(graph_.nodesOn[node]));
    spare -= std::ssize(on);
    const auto obstacleOn = [&](Adjacency::Arc arc) {
      const bool isByEdge = !graph_.edgesOn.empty() && !wasOn(!graph_.nodesOn[arc.to]);
      return !(isByEdge ? graph_.edgesOn[arc.edge()] : graph_.nodesOn[arc.to]);
    };
    std::vector<Index> fromRoot(std::size_t{3} * graph_.nodes());
    std::vector<Index> toTarget(std::size_t{3} * graph_.nodes());
    // The first will do, unless the propagator's own deductions have put more nodes on.
    for (const Index root : on) {
      measure(root, spare, fromRoot.data(), wasOn,
              [&](Adjacency::Arc arc) { return !wasOn(obstacleOn(arc)); });
      if (fromRoot[target] == tooFar) break;
    }
    measure(target, spare, toTarget.data(), wasOn, [](Adjacency::Arc /*arc*/) { return true; });
    for (Index node = 0; node < graph_.nodes(); ++node) {
      if (fromRoot[node] == tooFar) continue;
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (wasOn(obstacleOn(arc)) && Value{fromRoot[node]} + toTarget[arc.to] <= spare)
          facts.push_back(past.atom(obstacleOn(arc)));
      }
    }
  }

 private:
  static constexpr Index tooFar = ~Index{0};

  /// For each node, the fewest nodes that are not on yet on a way to it, with both its ends.
  /// `costs` has room for three numbers to a node.
  template <std::predicate<Literal> IsOn, std::predicate<Adjacency::Arc> IsOpen>
  void measure(Index start, Value spare, Index* costs, IsOn isOn, IsOpen isOpen) const {
    std::fill_n(costs, graph_.nodes(), tooFar);
    // Each node is met once. One that costs nothing goes to the front of the queue.
    Index* head = costs + std::size_t{2} * graph_.nodes();
    Index* tail = head;
    const auto meet = [&](Index node, Index cost) {
      if (isOn(graph_.nodesOn[node])) {
        costs[*--head = node] = cost;
      } else if (cost < spare) {
        costs[*tail++ = node] = cost + 1;
      }
    };
    for (meet(start, 0); head != tail;) {
      const Index node = *head++;
      for (const Adjacency::Arc arc : graph_.arcs(node)) {
        if (costs[arc.to] == tooFar && isOpen(arc)) meet(arc.to, costs[node]);
      }
    }
  }

  Subgraph graph_;
  View most_;
  Index numbers_ = 0;  // scratch
};

}  // namespace backtrack::csp::core
