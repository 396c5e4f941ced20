#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// Where a condition holds, a short sum is not some total. It acts once one term is left open.
template <ValueOrWide Number>
class NotEqual final : public Propagator {
 public:
  struct Term {
    View x;
    Number weight;
  };

  NotEqual(std::vector<Term> terms, Number total, const Atom& when)
      : terms_(std::move(terms)), total_(total), condition_(when) {}

  Schedule install(Installer& installer) override {
    for (const Term& term : terms_) installer.wakeOn(term.x, Change::fixed);
    when_ = installer.wakeOn(condition_);
    return {Priority::first, terms_.size()};
  }

  Outcome propagate(Store& store) const override {
    if (store.isFalse(when_)) return Outcome::entailed;
    const Term* open = nullptr;
    Number rest = total_;
    for (const Term& term : terms_) {
      if (store.isFixed(term.x)) {
        rest -= term.weight * store.min(term.x);
      } else if (std::exchange(open, &term) != nullptr) {
        return Outcome::narrowed;
      }
    }
    if (!open) return unlessFailed(rest != 0 || store.post(!when_, broken), Outcome::entailed);
    if (!store.isTrue(when_)) return Outcome::narrowed;
    if (open->weight != 1 && rest % open->weight != 0) return Outcome::entailed;
    const Value banned = clamped(open->weight == 1 ? rest : rest / open->weight);
    store.post(open->x.differs(banned), static_cast<Index>(open - terms_.data()));
    return Outcome::entailed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    for (Index index = 0; index < terms_.size(); ++index) {
      const View x = terms_[index].x;
      if (index != inference.tag) facts.push_back(x.equals(past.min(x)));
    }
    if (inference.tag != broken) facts.push_back(condition_);
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    Number fixed = 0;
    int open = store.isOpen(when_) ? 1 : 0;
    for (const Term& term : terms_) {
      if (store.isFixed(term.x)) fixed += term.weight * store.min(term.x);
      open += store.isFixed(term.x) ? 0 : 1;
    }
    if (open > 1 && !store.isFalse(when_)) residue.addWide(fixed);
    return HasResidue::yes;
  }

 private:
  static constexpr Index broken = ~Index{0};

  std::vector<Term> terms_;
  Number total_;
  Atom condition_;
  Literal when_;
};

}  // namespace backtrack::csp::core
