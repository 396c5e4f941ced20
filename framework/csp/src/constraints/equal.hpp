#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// Takes from x what y lacks: beyond its bounds always, and its holes if x is narrow enough.
inline bool keepValuesOf(Store& store, View x, View y, Index tag) {
  // Bounds that move as bounds make better reasons, but one mask is quicker.
  if (!store.keepsReasons() && store.isSmall(x.var) && !x.negated && !y.negated) {
    const Word lacking =
        store.extent(x.var).bits & ~store.window(y, store.baseOf(x.var) + x.offset);
    return lacking == 0 || store.removeBits(x.var, lacking, tag);
  }
  if (!store.post(x.atLeast(store.min(y)), tag) || !store.post(x.atMost(store.max(y)), tag)) {
    return false;
  }
  if (width(store.min(x), store.max(x)) >= Store::widestBitset) return true;
  if (x.negated || y.negated) {
    return store.everyValue({x.var}, [&](Value value) {
      return store.contains(y, x.fromVar(value)) || store.remove(x.var, value, tag);
    });
  }
  for (Value from = store.min(x); from <= store.max(x); from += 64) {
    if (!store.removeAll(x, from, ~store.window(y, from), tag)) return false;
  }
  return true;
}

/// The fact about y that `keepValuesOf` passed on to x.
inline Atom mirrored(const Inference& inference, View x, View y) {
  const Value value = x.fromVar(inference.needed);
  if (inference.fact.relation == Relation::notEqual) return y.differs(value);
  return (inference.fact.relation == Relation::atLeast) != x.negated ? y.atLeast(value)
                                                                     : y.atMost(value);
}

/// Adds why two views had no value in common. One is fixed, or their ranges overlap narrowly.
inline void explainDisjoint(const Past& past, View x, View y, Facts& facts) {
  if (past.min(x) > past.min(y)) std::swap(x, y);
  const Value first = past.min(y);
  if (past.max(x) < first) {
    // The looser bound goes to the one that is not a constant.
    const Value border = y.var == zero ? first - 1 : past.max(x);
    facts.insert(facts.end(), {x.atMost(border), y.atLeast(border + 1)});
  } else if (past.isFixed(x) || past.isFixed(y)) {
    if (!past.isFixed(y)) std::swap(x, y);
    facts.insert(facts.end(), {y.equals(past.min(y)), x.differs(past.min(y))});
  } else {
    const Value last = std::min(past.max(x), past.max(y));
    facts.insert(facts.end(), {y.atLeast(first), (past.max(x) == last ? x : y).atMost(last)});
    for (Value value = first; value <= last; ++value) {
      facts.push_back((past.contains(x, value) ? y : x).differs(value));
    }
  }
}

/// Where a condition holds, two views are equal.
class Equal final : public Propagator {
 public:
  Equal(View x, View y, const Atom& when) : x_(x), y_(y), condition_(when) {}

  Schedule install(Installer& installer) override {
    installer.wakeOn(x_, Change::any);
    installer.wakeOn(y_, Change::any);
    when_ = installer.wakeOn(condition_);
    return {Priority::first, 4};
  }

  Outcome propagate(Store& store) const override {
    if (store.isFalse(when_)) return Outcome::entailed;
    if (!store.isTrue(when_)) {
      if (!misses(store, x_, y_) && !misses(store, y_, x_)) return Outcome::narrowed;
      return unlessFailed(store.post(!when_, broken), Outcome::entailed);
    }
    const bool narrow = width(store.min(x_), store.max(x_)) < Store::widestBitset;
    return unlessFailed(keepValuesOf(store, x_, y_, ontoX) && keepValuesOf(store, y_, x_, ontoY),
                        narrow ? Outcome::fixpoint : Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (inference.tag == broken) return explainDisjoint(past, x_, y_, facts);
    facts.push_back(inference.tag == ontoX ? mirrored(inference, x_, y_)
                                           : mirrored(inference, y_, x_));
    facts.push_back(condition_);
  }

  std::optional<LinearRule> linearRule(const Store& /*store*/, Index tag) const override {
    if (tag == broken) return std::nullopt;
    return LinearRule{difference(x_, y_), true, {condition_}};
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    if (store.isFalse(when_) || (store.isFixed(x_) && store.isFixed(y_) && !store.isOpen(when_)))
      return HasResidue::yes;
    for (const View x : {x_, y_}) residue.add(store.isFixed(x) ? store.min(x) : 0);
    return HasResidue::yes;
  }

 private:
  enum Tag : Index { ontoX, ontoY, broken };

  static bool misses(const Store& store, View x, View y) {
    return store.max(x) < store.min(y) || (store.isFixed(x) && !store.contains(y, store.min(x)));
  }

  View x_;
  View y_;
  Atom condition_;
  Literal when_;
};

}  // namespace backtrack::csp::core
