#pragma once

// The constraints that library/backtrack_schedules.mzn declares.

#include "arguments.hpp"

namespace backtrack::flatzinc {

csp::Condition noOverlapOf(const Arguments& a);
csp::Condition cumulativeOf(const Arguments& a);
csp::Condition diffnOf(const Arguments& a);

}  // namespace backtrack::flatzinc
