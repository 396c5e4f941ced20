#pragma once

// Functions that never overflow. A result that would pass the edge stops just beyond it, where no
// variable is.

#include <backtrack/csp/expression.hpp>

namespace backtrack::flatzinc {

/// A negative exponent means `1 div pow(base, -exponent)`, and gives 0 for a base of 0.
csp::Expr saturatingPower(const csp::Expr& base, const csp::Expr& exponent);
csp::Expr saturatingProduct(const csp::Expr& left, const csp::Expr& right);

}  // namespace backtrack::flatzinc
