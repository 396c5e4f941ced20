#pragma once

// What presolve finds among the rows.

#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

/// Where a variable equals a sum, a row about that sum becomes one about the variable. So after
/// `d == x - y`, the row `x - y <= 3` reaches all that `d` is in.
void shareSums(FlatModel& model, std::deque<Row>& rows);

/// Where a term of the objective is itself a total, its own terms take its place. Lower bounds are
/// found term by term, and many small terms give better ones.
void splitTerms(const FlatModel& model, Linear& objective, const std::deque<Row>& rows);

}  // namespace backtrack::csp::detail
