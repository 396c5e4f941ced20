#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// `left * right`, where neither is a constant.
Expr productOf(const Expr& left, const Expr& right);

void postProduct(Builder& builder, View x, View y, View result);

}  // namespace backtrack::csp::core
