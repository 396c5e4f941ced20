#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// Takes each fixed operand's value from the others. No view is negated.
class AllDifferentValue final : public Propagator {
 public:
  explicit AllDifferentValue(std::vector<View> operands) : operands_(std::move(operands)) {}

  Schedule install(Installer& installer) override {
    for (Index index = 0; index < operands_.size(); ++index)
      installer.reactTo(operands_[index], index);
    const Store& store = installer.store();
    const auto isSmall = [&](View x) { return store.isSmall(x.var); };
    if (operands_.size() <= 64 && std::ranges::all_of(operands_, isSmall)) {
      for (const View x : operands_) words_.push_back({x.var, store.baseOf(x.var) + x.offset});
    }
    return {Priority::first, operands_.size(), 1};
  }

  Outcome propagate(Store& /*store*/) const override { return Outcome::entailed; }

  bool react(Store& store, Index position) const override {
    const View& fixed = operands_[position];
    const Value value = store.minOf(fixed.var) + fixed.offset;
    if (!words_.empty()) return removeFromWords(store, value, position);
    for (const View& other : operands_) {
      if (&other != &fixed && !store.remove(other.var, value - other.offset, position))
        return false;
    }
    return true;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const View fixed = operands_[inference.tag];
    facts.push_back(fixed.equals(past.min(fixed)));
  }

  HasResidue addResidue(Store& /*store*/, Residue& /*residue*/) const override {
    return HasResidue::alwaysEmpty;
  }

 private:
  /// An operand whose domain is one word.
  struct Small {
    VarId var;
    Value base;
  };

  // A processor cannot guess which operands have the value, so they are first found without a
  // branch.
  bool removeFromWords(Store& store, Value value, Index position) const {
    Word holders = 0;
    for (const auto& [x, base] : words_ | std::views::reverse) {
      const Word place = width(base, value);
      holders =
          2 * holders + (store.extent(x).bits >> (place % 64) & static_cast<Word>(place < 64));
    }
    for (holders ^= bitAt(position); holders != 0; holders &= holders - 1) {
      const auto& [x, base] = words_[lowestBit(holders)];
      if (!store.removeBits(x, bitAt(value - base), position)) return false;
    }
    return true;
  }

  std::vector<View> operands_;
  std::vector<Small> words_;  // if all the operands are such, and few
};

}  // namespace backtrack::csp::core
