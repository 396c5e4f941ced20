#pragma once

#include <backtrack/csp/core/past.hpp>

namespace backtrack::csp::core {

/// Explains that a sum is too large. If it is so by some excess, then fewer and weaker bounds on
/// its terms will do, and the clause that is learnt from them is more general.
template <ValueOrWide Number>
class Weakening {
 public:
  Weakening(const Past& past, Number excess, Facts& facts)
      : past_(past), excess_(excess), facts_(facts) {}

  void addCondition(Literal condition, Number weight) {
    if (past_.holds(condition) && !affords(weight)) facts_.push_back(past_.atom(condition));
  }

  void addTerm(View x, Number weight, Value initialMin) {
    const Value least = past_.min(x);
    if (affords(weight * (Number{least} - initialMin))) return;
    const Number steps = excess_ / weight;
    excess_ -= steps * weight;
    facts_.push_back(x.atLeast(static_cast<Value>(least - steps)));
  }

 private:
  bool affords(Number share) {
    if (share > excess_) return false;
    excess_ -= share;
    return true;
  }

  const Past& past_;
  Number excess_;
  Facts& facts_;
};

}  // namespace backtrack::csp::core
