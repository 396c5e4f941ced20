#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

/// The rows are given end to end, and there is at least one view.
void postTable(Builder& builder, const std::vector<View>& views, const std::vector<Value>& rows);

}  // namespace backtrack::csp::core
