#pragma once

#include <backtrack/csp/core.hpp>

#include "constraints/components.hpp"
#include "constraints/matching.hpp"

namespace backtrack::csp::core {

/// Removes each value that is in no assignment of different values (Régin, 1994).
///
/// Given one such assignment, draw an edge from an operand to the owner of each of its values. An
/// extra node owns the free values, and has an edge to every operand. An operand can take another's
/// value exactly when the two lie on a cycle. AllDifferentValue deals with the fixed operands.
class AllDifferentDomain final : public Propagator {
 public:
  explicit AllDifferentDomain(std::vector<View> operands) : operands_(std::move(operands)) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    for (const View x : operands_) installer.wakeOn(x, Change::any);
    members_ = store.addScratch<Matching::Member>(size());
    slots_ = store.addScratch<Matching::Slot>(Matching::slotsFor(size()));
    nodes_ = store.addScratch<GraphNode>(size() + 1);
    open_ = store.addScratch<Index>(size());
    return {Priority::last, operands_.size() * operands_.size()};
  }

  Outcome propagate(Store& store) const override {
    Matching matching(operands_, store.scratch<Matching::Member>(members_),
                      store.scratch<Matching::Slot>(slots_));
    std::span open(store.scratch<Index>(open_), size());
    std::size_t opened = 0;
    for (Index index = 0; index < size(); ++index) {
      const Value guess = matching.valueOf(index);
      if (store.isFixed(operands_[index])) continue;
      open[opened++] = index;
      if (store.contains(operands_[index], guess) && matching.ownerOf(guess) == noNode) {
        matching.assign(index, guess);
      }
    }
    open = open.first(opened);
    for (const Index index : open) {
      if (matching.ownerOf(matching.valueOf(index)) == index) continue;
      if (!matching.augment(store, index)) return failWith(store, noNode);
    }

    const std::span nodes(store.scratch<GraphNode>(nodes_), size() + 1);
    const Index components = findComponents(nodes, [&](Index node, Value& cursor) {
      if (node == size()) {
        cursor = std::max<Value>(cursor + 1, 0);
        return cursor < std::ssize(open) ? open[cursor] : noNode;
      }
      if (store.isFixed(operands_[node]) || !nextValue(store, operands_[node], cursor))
        return noNode;
      const Index owner = matching.ownerOf(cursor);
      if (owner == noNode) cursor = valueLimit;  // the extra node leads to all the rest
      return owner == noNode ? size() : owner;
    });
    if (components + opened == size() + 1) return Outcome::fixpoint;
    return unlessFailed(removeCrossings(store, matching, open, nodes), Outcome::fixpoint);
  }

  /// With the operand pinned to the value, some of the others have too few values between them.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    std::vector<Matching::Member> members(size());
    std::vector<Matching::Slot> slots(Matching::slotsFor(size()));
    Matching matching(operands_, members.data(), slots.data());
    const Index pinned = inference.tag;
    if (pinned != noNode) matching.assign(pinned, operands_[pinned].fromVar(inference.needed));
    for (Index index = 0; index == pinned || matching.augment(past, index, pinned);) ++index;

    const auto isShared = [&](Value value) {
      const Index owner = matching.ownerOf(value);
      return owner != noNode && (owner == pinned || matching.isInHallViolator(owner));
    };
    for (const Matching::Member& member : matching.hallViolator()) {
      const View x = operands_[member.queued];
      const Past range = past.isSmall(x.var) ? past.start() : past;
      range.addBounds(x, facts);
      past.addHoles(x, range.min(x), range.max(x), facts, isShared);
    }
  }

  HasResidue addResidue(Store& /*store*/, Residue& /*residue*/) const override {
    return HasResidue::alwaysEmpty;
  }

 private:
  Index size() const { return static_cast<Index>(operands_.size()); }

  /// Takes each value from the operands outside its owner's component.
  bool removeCrossings(Store& store, const Matching& matching, std::span<const Index> open,
                       std::span<const GraphNode> nodes) const {
    for (const Index owner : open) {
      if (nodes[owner].component == nodes[size()].component) continue;
      for (const Index other : open) {
        if (nodes[other].component != nodes[owner].component &&
            !store.post(operands_[other].differs(matching.valueOf(owner)), other)) {
          return false;
        }
      }
    }
    return true;
  }

  std::vector<View> operands_;
  Index members_ = 0;
  Index slots_ = 0;
  Index nodes_ = 0;
  Index open_ = 0;
};

}  // namespace backtrack::csp::core
