#pragma once

#include "variables.hpp"

namespace backtrack::flatzinc {

/// Requires one of FlatZinc's built-in constraints, or one from our library. Throws Error.
void require(const Constraint& constraint, const FlatModel& flat, Variables& variables,
             csp::Model& model);

}  // namespace backtrack::flatzinc
