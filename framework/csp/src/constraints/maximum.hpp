#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// The nearest value to x from `least` to `most`.
View clampedView(Builder& builder, View x, Value least, Value most);
View absOf(Builder& builder, View x);

}  // namespace backtrack::csp::core
