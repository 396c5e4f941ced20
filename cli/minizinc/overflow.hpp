#pragma once

// Whether a proof rests on a bound that we made up.
//
// A bare `var int` stops at the edge, so a search misses the solutions beyond it. Few constraints
// can carry a variable from ordinary values to there: products, powers, quotients, and sums with
// large terms. To look for such solutions, we let a value near the edge stand for any beyond it,
// and relax those constraints to match. The proof stands if none of them can then overflow.

#include "arguments.hpp"

namespace backtrack::flatzinc {

struct Overflow {
  /// The constraint holds, or would if its variables that are near the edge went on beyond it.
  csp::Condition relaxed;
  /// It needs that, and not just because another variable is near the edge already.
  csp::Condition startsHere;
};

/// Nothing, if the constraint cannot overflow. `conditionOf` must have accepted it.
std::optional<Overflow> overflowOf(const Constraint& constraint, const Arguments& arguments);

}  // namespace backtrack::flatzinc
