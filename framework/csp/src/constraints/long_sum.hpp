#pragma once

#include <backtrack/csp/core.hpp>
#include <functional>

#include "constraints/weakening.hpp"

namespace backtrack::csp::core {

/// A sum of numbers and conditions, with positive weights, is at most a bound.
///
/// The slack, which is the bound less the least possible sum, is kept up as the terms change. The
/// propagator wakes only once some term could use more than that, and looks at the widest first.
class LongSum final : public Propagator {
 public:
  struct Number {
    View x;
    Value weight;
    Value initialMin = 0;
    Value initialRange = 0;
  };

  struct Indicator {
    Atom atom;
    Value weight;
  };

  LongSum(std::vector<Number> numbers, std::vector<Indicator> indicators, Value bound)
      : numbers_(std::move(numbers)), indicators_(std::move(indicators)), bound_(bound) {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    slack_ = store.addCells(2, valueLimit);
    Value slack = bound_;
    for (Number& term : numbers_) {
      installer.takeFromSlack(term.x, term.weight, slack_);
      term.initialMin = store.min(term.x);
      term.initialRange = term.weight * (store.max(term.x) - term.initialMin);
      slack -= term.weight * term.initialMin;
    }
    for (const auto& [atom, weight] : std::exchange(indicators_, {})) {
      conditions_.push_back({installer.takeFromSlack(atom, weight, slack_), weight});
      if (store.holds(atom)) slack -= weight;
    }
    store.setCell(slack_, slack);
    std::ranges::stable_sort(numbers_, std::greater{}, &Number::initialRange);
    std::ranges::stable_sort(conditions_, std::greater{}, &Condition::weight);
    return {Priority::second, (numbers_.size() + conditions_.size()) / 2};
  }

  Outcome propagate(Store& store) const override {
    const Value slack = store.cell(slack_);
    if (slack < 0) return failWith(store, broken);

    Value widest = 0;
    Index tag = 0;
    for (const auto& [x, weight, initialMin, initialRange] : numbers_) {
      if (initialRange <= slack) {
        widest = std::max(widest, initialRange);
        break;
      }
      Value range = weight * (store.max(x) - store.min(x));
      if (range > slack) {
        range = weight == 1 ? slack : slack / weight;
        store.post(x.atMost(store.min(x) + range), tag);
        range *= weight;
      }
      widest = std::max(widest, range);
      ++tag;
    }
    tag = static_cast<Index>(numbers_.size());
    for (const auto& [literal, weight] : conditions_) {
      if (weight <= slack) {
        widest = std::max(widest, weight);
        break;
      }
      if (store.isOpen(literal)) store.post(!literal, tag);
      ++tag;
    }
    if (widest != store.cell(slack_ + 1)) store.setCell(slack_ + 1, widest);
    return Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    Value excess = -bound_ - 1;
    Index tag = 0;
    for (const Number& term : numbers_) {
      const bool pruned = tag++ == inference.tag;
      excess += term.weight * (pruned ? term.x.fromVar(inference.needed) + 1 : past.min(term.x));
    }
    for (const auto& [literal, weight] : conditions_) {
      if (tag++ == inference.tag || past.holds(literal)) excess += weight;
    }
    // The lightest go first, since more of them can be left out.
    Weakening<Value> weakening(past, excess, facts);
    for (const auto& [literal, weight] : conditions_ | std::views::reverse) {
      if (--tag != inference.tag) weakening.addCondition(literal, weight);
    }
    for (const Number& term : numbers_ | std::views::reverse) {
      if (--tag != inference.tag) weakening.addTerm(term.x, term.weight, term.initialMin);
    }
  }

  std::optional<LinearRule> linearRule(const Store& store, Index tag) const override {
    LinearRule rule;
    for (const Number& term : numbers_) rule.sum.add(term.x, term.weight);
    rule.sum.constant -= bound_;
    for (const auto& [literal, weight] : conditions_) {
      if (!store.isTrue(literal)) continue;
      rule.sum.constant += weight;
      rule.conditions.push_back(store.atomOf(literal));
    }
    return tag < numbers_.size() ? std::optional(rule) : std::nullopt;
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    constexpr std::size_t longestScanned = 256;
    const Value slack = store.cell(slack_);
    Value room = valueLimit;  // that the terms could still take
    if (numbers_.size() + conditions_.size() <= longestScanned) {
      room = 0;
      for (const Number& term : numbers_)
        room += term.weight * (store.max(term.x) - store.min(term.x));
      for (const auto& [literal, weight] : conditions_) room += store.isOpen(literal) ? weight : 0;
    }
    residue.add(std::min(slack, room));
    return HasResidue::yes;
  }

 private:
  struct Condition {
    Literal literal;
    Value weight;
  };

  static constexpr Index broken = ~Index{0};

  std::vector<Number> numbers_;
  std::vector<Indicator> indicators_;  // until they are numbered
  std::vector<Condition> conditions_;
  Value bound_;
  Index slack_ = 0;  // a cell; the next holds the most that any one term could still add
};

}  // namespace backtrack::csp::core
