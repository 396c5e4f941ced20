#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// `x + y + constant == z`, on bounds. It is common enough to deserve more speed than two sums
/// have.
class Plus final : public Propagator {
 public:
  Plus(VarId x, VarId y, Value constant, VarId z) : x_(x), y_(y), z_(z), constant_(constant) {}

  Schedule install(Installer& installer) override {
    for (const VarId operand : {x_, y_, z_}) installer.wakeOnBounds({operand});
    return {Priority::first, 3};
  }

  Outcome propagate(Store& store) const override {
    const Extent& x = store.extent(x_);
    const Extent& y = store.extent(y_);
    const Extent& z = store.extent(z_);
    // One pass reaches the fixpoint, unless a bound falls in a hole and moves on.
    bool exact = true;
    const auto confine = [&](VarId var, const Extent& extent, Value least, Value most) {
      if (least > extent.min) {
        if (!store.setMin(var, least, 0)) return false;
        exact &= extent.min == least;
      }
      if (most < extent.max) {
        if (!store.setMax(var, most, 0)) return false;
        exact &= extent.max == most;
      }
      return true;
    };
    if (!confine(z_, z, x.min + y.min + constant_, x.max + y.max + constant_) ||
        !confine(x_, x, z.min - y.max - constant_, z.max - y.min - constant_) ||
        !confine(y_, y, z.min - x.max - constant_, z.max - x.min - constant_)) {
      return Outcome::failed;
    }
    return exact ? Outcome::fixpoint : Outcome::narrowed;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    // Seen from any operand, the other two add up to it.
    const VarId target = inference.fact.var;
    View first = target == z_ ? View{x_, false, constant_} : View{z_, false, -constant_};
    View second = target == z_ ? View{y_} : -View{target == x_ ? y_ : x_};
    Value needed = inference.needed;
    if (inference.fact.relation == Relation::atMost) {
      first = -first;
      second = -second;
      needed = -needed;
    }
    facts.insert(facts.end(),
                 {second.atLeast(past.min(second)), first.atLeast(needed - past.min(second))});
  }

  std::optional<LinearRule> linearRule(const Store& /*store*/, Index /*tag*/) const override {
    LinearRule rule{difference({x_, false, constant_}, {z_}), true};
    rule.sum.add(View{y_}, 1);
    return rule;
  }

  HasResidue addResidue(Store& store, Residue& residue) const override {
    const auto fixed = [&](VarId x) { return store.isFixed({x}) ? store.minOf(x) : 0; };
    residue.add(fixed(x_) + fixed(y_) - fixed(z_));
    return HasResidue::yes;
  }

 private:
  VarId x_;
  VarId y_;
  VarId z_;
  Value constant_;
};

}  // namespace backtrack::csp::core
