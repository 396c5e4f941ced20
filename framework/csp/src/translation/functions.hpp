#pragma once

// The propagators behind each function of numbers. Every call is given the view of its result.

#include "translation/comparisons.hpp"

namespace backtrack::csp::detail {

void postMaximum(Builder& builder, std::vector<View> operands, View result);
void postAbs(Builder& builder, View x, View result);
void postProduct(Builder& builder, View x, View y, View result);

/// The divisor cannot be zero.
void postDivision(Builder& builder, View dividend, View divisor, bool givesRemainder, View result);

/// The index is in range, and no view is negated.
void postElement(Builder& builder, std::vector<View> entries, View index, View result);

/// The rows are given end to end, and there is at least one view.
void postTable(Builder& builder, const std::vector<View>& views, const std::vector<Value>& rows);

/// The nearest value to x from `least` to `most`.
View clampedView(Builder& builder, View x, Value least, Value most);

}  // namespace backtrack::csp::detail
