#pragma once

#include <backtrack/csp/core.hpp>

#include "constraints/weakening.hpp"

namespace backtrack::csp::core {

/// Where a condition holds, a sum with positive weights is at most a bound. It adds the terms up on
/// every run, which is quickest for a few. With Wide numbers it also takes what LongSum cannot.
template <ValueOrWide Number>
class ShortSum final : public Propagator {
 public:
  struct Term {
    View x;
    Number weight;
    Value initialMin = 0;
  };

  ShortSum(std::vector<Term> terms, Number bound, const Atom& when)
      : terms_(std::move(terms)), bound_(bound), condition_(when) {}

  Schedule install(Installer& installer) override {
    for (Term& term : terms_) {
      installer.wakeOn(term.x, Change::min);
      term.initialMin = installer.store().min(term.x);
    }
    when_ = installer.wakeOn(condition_);
    return {Priority::first, terms_.size()};
  }

  Outcome propagate(Store& store) const override {
    if (store.isFalse(when_)) return Outcome::entailed;
    Number slack = bound_;
    for (const Term& term : terms_) slack -= term.weight * store.min(term.x);
    if (slack < 0) return unlessFailed(store.post(!when_, broken()), Outcome::entailed);
    if (!store.isTrue(when_)) return Outcome::narrowed;

    for (Index index = 0; index < terms_.size(); ++index) {
      const auto& [x, weight, initialMin] = terms_[index];
      const Number least = store.min(x);
      if (weight * (store.max(x) - least) <= slack) continue;
      const Number most = least + (weight == 1 ? slack : slack / weight);
      store.post(x.atMost(static_cast<Value>(most)), index);  // it leaves `least`
    }
    return Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    Number excess = -bound_ - 1;
    for (Index index = 0; index < terms_.size(); ++index) {
      const Term& term = terms_[index];
      const bool pruned = index == inference.tag;
      excess += term.weight * (pruned ? term.x.fromVar(inference.needed) + 1 : past.min(term.x));
    }
    Weakening<Number> weakening(past, excess, facts);
    for (Index index = 0; index < terms_.size(); ++index) {
      const Term& term = terms_[index];
      if (index != inference.tag) weakening.addTerm(term.x, term.weight, term.initialMin);
    }
    if (inference.tag != broken()) facts.push_back(condition_);
  }

  std::optional<LinearRule> linearRule(const Store& /*store*/, Index tag) const override {
    LinearRule rule{.conditions = {condition_}};
    for (const Term& term : terms_) rule.sum.add(term.x, term.weight);
    rule.sum.constant -= bound_;
    return tag == broken() ? std::nullopt : std::optional(rule);
  }

  /// Nothing, once it cannot fail.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    Number fixed = 0;
    Number most = 0;
    for (const Term& term : terms_) {
      most += term.weight * store.max(term.x);
      if (store.isFixed(term.x)) fixed += term.weight * store.max(term.x);
    }
    if (most > bound_ && !store.isFalse(when_)) residue.addWide(fixed);
    return HasResidue::yes;
  }

 private:
  Index broken() const { return static_cast<Index>(terms_.size()); }

  std::vector<Term> terms_;
  Number bound_;
  Atom condition_;
  Literal when_;
};

}  // namespace backtrack::csp::core
