#pragma once

#include <backtrack/csp/core.hpp>

#include "constraints/weakening.hpp"

namespace backtrack::csp::core {

/// A few terms with positive weights add up to a total. It prunes as two sums would, on bounds, but
/// adding the terms up afresh is quicker than keeping two slacks.
class ShortEquation final : public Propagator {
 public:
  struct Term {
    View x;
    Value weight;
  };

  ShortEquation(std::vector<Term> terms, Value total) : terms_(std::move(terms)), total_(total) {}

  Schedule install(Installer& installer) override {
    for (const Term& term : terms_) installer.wakeOnBounds(term.x);
    return {Priority::first, terms_.size()};
  }

  Outcome propagate(Store& store) const override {
    // How far the sum may rise from its least value, and fall from its greatest.
    Value rise = total_;
    Value fall = -total_;
    Value widest = 0;
    for (const auto& [x, weight] : terms_) {
      rise -= weight * store.min(x);
      fall += weight * store.max(x);
      widest = std::max(widest, rangeOf(store, x, weight));
    }
    // Some equations converge slowly, and the time limit is checked between runs.
    constexpr int mostPasses = 4;
    for (int pass = 0; pass < mostPasses && rise >= 0 && fall >= 0; ++pass) {
      if (widest <= std::min(rise, fall))
        return widest == 0 ? Outcome::entailed : Outcome::fixpoint;
      widest = 0;
      for (Index index = 0; index < terms_.size() && rise >= 0 && fall >= 0; ++index) {
        const auto& [x, weight] = terms_[index];
        fall -= narrow(store, x, weight, rise, 2 * index);
        if (fall >= 0) rise -= narrow(store, -x, weight, fall, 2 * index + 1);
        widest = std::max(widest, rangeOf(store, x, weight));
      }
    }
    if (rise >= 0 && fall >= 0) return Outcome::narrowed;
    return failWith(store, 2 * static_cast<Index>(terms_.size()) + (rise < 0 ? 0 : 1));
  }

  /// An odd tag is about the lower bound of the sum, which is the upper bound of its negation.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const bool negates = inference.tag % 2 != 0;
    const auto viewAt = [&](Index index) { return negates ? -terms_[index].x : terms_[index].x; };
    Value excess = (negates ? total_ : -total_) - 1;
    for (Index index = 0; index < terms_.size(); ++index) {
      const View x = viewAt(index);
      excess += terms_[index].weight *
                (index == inference.tag / 2 ? x.fromVar(inference.needed) + 1 : past.min(x));
    }
    Weakening<Value> weakening(past, excess, facts);
    for (Index index = 0; index < terms_.size(); ++index) {
      if (index != inference.tag / 2)
        weakening.addTerm(viewAt(index), terms_[index].weight, past.initialMin(viewAt(index)));
    }
  }

  std::optional<LinearRule> linearRule(const Store& /*store*/, Index /*tag*/) const override {
    LinearRule rule{.isEquation = true};
    for (const Term& term : terms_) rule.sum.add(term.x, term.weight);
    rule.sum.constant -= total_;
    return rule;
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    Value fixed = 0;
    for (const auto& [x, weight] : terms_) fixed += store.isFixed(x) ? weight * store.min(x) : 0;
    residue.add(fixed);
    return HasResidue::yes;
  }

 private:
  static Value rangeOf(const Store& store, View x, Value weight) {
    return weight * (store.maxOf(x.var) - store.minOf(x.var));
  }

  /// Lets a term rise by the slack at most, and gives what that takes from its range.
  static Value narrow(Store& store, View x, Value weight, Value slack, Index tag) {
    const Value range = rangeOf(store, x, weight);
    if (range <= slack) return 0;
    store.post(x.atMost(store.min(x) + (weight == 1 ? slack : slack / weight)), tag);
    return range - rangeOf(store, x, weight);
  }

  std::vector<Term> terms_;
  Value total_;
};

}  // namespace backtrack::csp::core
