#pragma once

#include <backtrack/limit_checker.hpp>

#include "reduced.hpp"

namespace backtrack::cover::merging {

/// The primary items, in the order with the narrowest frontier among a few candidates. It tries
/// more of them for more `effort`, which is in nodes of a sweep. The order is of no use if the
/// checker says to stop.
Items narrowOrder(const Reduced& matrix, double effort, LimitChecker& checker);

}  // namespace backtrack::cover::merging
