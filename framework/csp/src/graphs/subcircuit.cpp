#include <backtrack/csp/graph.hpp>
#include <set>

#include "constraints/all_different.hpp"
#include "constraints/components.hpp"

namespace backtrack::csp::core {
namespace {

/// Successors that are all different make at most one tour. It lies within one strongly connected
/// component, and no path may close while a node that must be visited lies outside it (Francis and
/// Stuckey, 2014).
class SubcircuitPropagator final : public Propagator {
 public:
  explicit SubcircuitPropagator(std::vector<View> next) : next_(std::move(next)) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    std::size_t edges = 0;
    for (const View x : next_) {
      installer.wakeOn(x, Change::any);
      edges += std::min<std::size_t>(store.sizeOf(x.var), next_.size());
    }
    nodes_ = store.addScratch<GraphNode>(next_.size());
    starts_ = store.addScratch<Index>(next_.size());
    return {Priority::last, edges / 4 + next_.size()};
  }

  Outcome propagate(Store& store) const override {
    const Index root = firstVisited(store, [](Index /*node*/) { return true; });
    if (root == noNode) return Outcome::fixpoint;
    return unlessFailed(keepPathsOpen(store) && keepToComponent(store, root), Outcome::narrowed);
  }

  /// The tag is a node that is apart from one that must be visited.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (past.addStated(inference.tag, facts)) return;
    // Either it cannot get to the other, or the other cannot get to it.
    std::vector<bool> trap = reachedFrom(past, inference.tag);
    Index witness = firstVisited(past, [&](Index node) { return !trap[node]; });
    for (Index node = 0; witness == noNode; ++node) {
      if (!isVisited(past, node)) continue;
      trap = reachedFrom(past, node);
      if (!trap[inference.tag]) witness = node;
    }
    facts.push_back(next_[witness].differs(witness));
    for (Index node = 0; node < size(); ++node) {
      if (!trap[node]) continue;
      if (past.isFixed(next_[node])) {
        past.addDomain(next_[node], facts);
      } else {
        past.addHoles(next_[node], 0, size() - 1, facts, [&](Value to) { return trap[to]; });
      }
    }
  }

  /// Where each path starts, by its end.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    forEachPath(store, [&](Index start, Index end) {
      residue.add(start);
      residue.add(end);
      return true;
    });
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& store) const override {
    return successorGroups(store, next_);
  }

 private:
  Index size() const { return static_cast<Index>(next_.size()); }

  template <ReadsDomains Domains>
  bool isVisited(const Domains& domains, Index node) const {
    return !domains.contains(next_[node], node);
  }

  template <ReadsDomains Domains, std::predicate<Index> Test>
  Index firstVisited(const Domains& domains, Test test) const {
    for (Index node = 0; node < size(); ++node) {
      if (isVisited(domains, node) && test(node)) return node;
    }
    return noNode;
  }

  /// Visits the start and the end of each path of fixed edges. `starts_` then marks its nodes.
  template <std::predicate<Index, Index> Visit>
  bool forEachPath(Store& store, Visit visit) const {
    constexpr Index entered = noNode - 1;
    auto* const starts = store.scratch<Index>(starts_);
    std::fill_n(starts, size(), noNode);
    for (const View x : next_) {
      if (store.isFixed(x)) starts[store.min(x)] = entered;
    }
    for (Index start = 0; start < size(); ++start) {
      if (starts[start] != noNode || !store.isFixed(next_[start])) continue;
      Index end = start;
      for (; store.isFixed(next_[end]) && starts[end] != start;
           end = static_cast<Index>(store.min(next_[end])))
        starts[end] = start;
      starts[end] = start;
      if (!visit(start, end)) return false;
    }
    return true;
  }

  bool keepPathsOpen(Store& store) const {
    const Index* const starts = store.scratch<Index>(starts_);
    return forEachPath(store, [&](Index start, Index end) {
      if (!store.contains(next_[end], start)) return true;
      const Index witness = firstVisited(store, [&](Index node) { return starts[node] != start; });
      if (witness == noNode) return true;
      Facts reasons{next_[witness].differs(witness)};
      for (Value node = start; node != end; node = store.min(next_[node]))
        reasons.push_back(next_[node].equals(store.min(next_[node])));
      return store.post(next_[end].differs(start), store.tagFor(reasons));
    });
  }

  bool keepToComponent(Store& store, Index root) const {
    const std::span nodes(store.scratch<GraphNode>(nodes_), next_.size());
    findComponents(nodes, [&](Index node, Value& cursor) {
      return nextValue(store, next_[node], cursor) ? static_cast<Index>(cursor) : noNode;
    });
    for (Index node = 0; node < size(); ++node) {
      if (nodes[node].component != nodes[root].component &&
          !store.post(next_[node].equals(node), node))
        return false;
    }
    return true;
  }

  std::vector<bool> reachedFrom(const Past& past, Index start) const {
    std::vector<bool> isReached(size());
    isReached[start] = true;
    for (std::vector<Value> pending{start}; !pending.empty();) {
      const View x = next_[pending.back()];
      pending.pop_back();
      past.forEachValue(x, [&](Value to) {
        if (!isReached[to]) pending.push_back(to);
        isReached[to] = true;
      });
    }
    return isReached;
  }

  std::vector<View> next_;
  Index nodes_ = 0;  // scratch
  Index starts_ = 0;
};

class Subcircuit final : public Constraint {
 public:
  std::string_view name() const override { return "subcircuit"; }

  bool holds(std::span<const Value> next) const override {
    std::set<Value> onTour;
    for (Value node = 0; node < std::ssize(next); ++node) {
      if (next[node] != node) onTour.insert(node);
    }
    if (onTour.empty()) return true;
    const Value start = *onTour.begin();
    Value node = start;
    while (onTour.erase(node) > 0) node = next[node];
    return node == start && onTour.empty();
  }

  void post(Builder& builder, Operands operands) const override {
    std::vector<View>& next = operands.numbers;
    confineToIndices(builder, next, std::ssize(next));
    postAllDifferent(builder, next, builder.strength());
    builder.add<SubcircuitPropagator>(std::move(next));
  }

  /// Where it must hold, copies of the successors make a subcircuit. Elsewhere they stay put.
  Atom reify(Builder& builder, Operands operands) const override {
    const Atom truth = Constraint::reify(builder, operands);
    Operands copies;
    for (Value node = 0; node < std::ssize(operands.numbers); ++node) {
      const View copy = builder.addVariable(0, std::ssize(operands.numbers) - 1);
      builder.addLinear(difference(copy, operands.numbers[node]), Relation::equal, truth);
      builder.addClause({truth, copy.equals(node)});
      copies.numbers.push_back(copy);
    }
    post(builder, std::move(copies));
    return truth;
  }

  std::optional<std::vector<Value>> parameters() const override { return std::vector<Value>(); }
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition subcircuit(const List<Expr>& next) {
  return core::conditionOf(std::make_shared<core::Subcircuit>(), next);
}

}  // namespace backtrack::csp
