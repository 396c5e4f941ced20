#include <backtrack/csp/constraints.hpp>
#include <backtrack/csp/core.hpp>

#include "constraints/all_different.hpp"
#include "constraints/components.hpp"

namespace backtrack::csp::core {
namespace {

/// Successors that are all different make one tour. No path of fixed edges may close early
/// (Caseau and Laburthe, 1997), and every node must still reach every other.
class CircuitPropagator final : public Propagator {
 public:
  explicit CircuitPropagator(std::vector<View> next) : next_(std::move(next)) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    otherEnd_ = store.addCells(next_.size(), 0);
    length_ = store.addCells(next_.size(), 1);
    nodes_ = store.addScratch<GraphNode>(next_.size());
    std::size_t edges = 0;
    for (Index node = 0; node < next_.size(); ++node) {
      store.setCell(otherEnd_ + node, node);
      installer.reactTo(next_[node], node);
      installer.wakeOn(next_[node], Change::any);
      edges += store.sizeOf(next_[node].var);
    }
    return {Priority::last, edges / 4};
  }

  /// Joins the path that ends at this node to the one that starts at its successor.
  bool react(Store& store, Index position) const override {
    const auto successor = static_cast<Index>(store.min(next_[position]));
    const auto start = static_cast<Index>(store.cell(otherEnd_ + position));
    const auto end = static_cast<Index>(store.cell(otherEnd_ + successor));
    if (successor == start) return true;  // only the whole tour is left to close
    const Value length = store.cell(length_ + start) + store.cell(length_ + successor);
    store.setCell(otherEnd_ + start, end);
    store.setCell(otherEnd_ + end, start);
    store.setCell(length_ + start, length);
    return length == std::ssize(next_) || store.post(next_[end].differs(start), end);
  }

  Outcome propagate(Store& store) const override {
    const std::span nodes(store.scratch<GraphNode>(nodes_), next_.size());
    return unlessFailed(componentsIn(store, nodes) == 1 || store.fail(noNode), Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (const Index end = inference.tag; end != noNode) {
      for (Value node = next_[end].fromVar(inference.needed); node != end;
           node = past.min(next_[node])) {
        facts.push_back(next_[node].equals(past.min(next_[node])));
      }
      return;
    }
    std::vector<GraphNode> nodes(next_.size());
    componentsIn(past, nodes);
    const auto isTrapped = [&](Value node) { return nodes[node].component == 0; };
    for (Value node = 0; node < std::ssize(next_); ++node) {
      if (!isTrapped(node)) continue;
      if (past.isFixed(next_[node])) {
        past.addDomain(next_[node], facts);
      } else {
        past.addHoles(next_[node], 0, std::ssize(next_) - 1, facts, isTrapped);
      }
    }
  }

  /// Where each path starts, by its end.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    for (Index node = 0; node < next_.size(); ++node) {
      if (!store.isFixed(next_[node])) residue.add(store.cell(otherEnd_ + node));
    }
    return HasResidue::yes;
  }

  std::vector<std::vector<VarId>> neighbourhoods(const Store& store) const override {
    return successorGroups(store, next_);
  }

 private:
  template <ReadsDomains Domains>
  Index componentsIn(const Domains& domains, std::span<GraphNode> nodes) const {
    return findComponents(nodes, [&](Index node, Value& cursor) {
      return nextValue(domains, next_[node], cursor) ? static_cast<Index>(cursor) : noNode;
    });
  }

  std::vector<View> next_;
  Index otherEnd_ = 0;  // cells: for each end of a path of fixed edges, its other end
  Index length_ = 0;    // cells: for each start of such a path, its nodes
  Index nodes_ = 0;
};

class Circuit final : public Constraint {
 public:
  std::string_view name() const override { return "circuit"; }

  bool holds(std::span<const Value> next) const override {
    Value node = 0;
    for (std::size_t steps = 1; steps <= next.size(); ++steps) {
      node = next[node];
      if (node < 0 || node >= std::ssize(next) || (node == 0) != (steps == next.size()))
        return false;
    }
    return true;
  }

  void post(Builder& builder, Operands operands) const override {
    std::vector<View>& next = operands.numbers;
    confineToIndices(builder, next, std::ssize(next));
    if (next.size() < 2) return;
    for (Value node = 0; node < std::ssize(next); ++node) builder.impose(next[node].differs(node));
    // This comes first, so that the propagator never sees two edges into one node.
    postAllDifferent(builder, next, builder.strength());
    builder.add<CircuitPropagator>(std::move(next));
  }

  /// The walk from node 0 first returns there at its last step.
  std::optional<Condition> decompose(Builder& builder,
                                     const std::vector<Expr>& next) const override {
    std::vector<Condition> parts;
    Expr node = 0;
    for (std::size_t steps = 1; steps <= next.size(); ++steps) {
      builder.checkLimits();
      node = element(next, node);
      parts.push_back(steps < next.size() ? node != 0 : node == 0);
    }
    return allOf(parts);
  }

  std::optional<std::vector<Value>> parameters() const override { return std::vector<Value>(); }
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition circuit(const List<Expr>& next) {
  return core::conditionOf(std::make_shared<core::Circuit>(), next);
}

}  // namespace backtrack::csp
