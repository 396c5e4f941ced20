#pragma once

// What presolve finds among the rows.

#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

/// Where a variable equals a sum, a row about that sum becomes one about the variable. So after
/// `d == x - y`, the row `x - y <= 3` reaches all that `d` is in.
void shareSums(FlatModel& model, std::deque<Row>& rows);

/// Three different digits that add up to 6 are each at most 3, which the sum alone does not show.
void tightenSumsOfDifferentValues(FlatModel& model, const std::deque<Row>& rows,
                                  const std::vector<std::vector<VarId>>& groups);

}  // namespace backtrack::csp::detail
