#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// The index is in range, and no view is negated.
void postElement(Builder& builder, std::vector<View> entries, View index, View result);

}  // namespace backtrack::csp::core
