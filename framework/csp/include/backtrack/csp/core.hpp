#pragma once

// All that the shipped constraints are written with. Start at core/propagator.hpp.

#include <backtrack/csp/core/constraint.hpp>
#include <backtrack/csp/core/groups.hpp>
#include <backtrack/csp/core/propagator.hpp>
