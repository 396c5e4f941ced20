#pragma once

#include "arguments.hpp"

namespace backtrack::flatzinc {

/// What one of FlatZinc's built-in constraints means, or one from our library. Throws Error.
csp::Condition conditionOf(const Constraint& constraint, const Arguments& arguments);

}  // namespace backtrack::flatzinc
