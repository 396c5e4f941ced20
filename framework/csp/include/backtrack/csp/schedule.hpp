#pragma once

// Activities that share a machine or a resource, and boxes that share a plane.

#include <backtrack/csp/expression.hpp>

namespace backtrack::csp {

/// It takes the times from `start` up to `start + length`, so one of length 0 meets nothing. One
/// that is absent is free. A negative length of one that is present makes the condition false.
struct Activity {
  Expr start;
  Expr length;
  Condition present = true;
};

/// No two activities share a time.
Condition noOverlap(const List<Activity>& activities);

/// At any time, the demands of the activities that take it add up to the capacity at most. A
/// negative capacity, or a negative demand of one that is present, makes the condition false.
Condition cumulative(const List<Activity>& activities, const List<Expr>& demands,
                     const Expr& capacity);

/// It covers the points from x up to `x + width`, and from y up to `y + height`.
struct Box {
  Expr x;
  Expr y;
  Expr width;
  Expr height;
};

/// No two boxes share a point, and no side is negative.
Condition diffn(const List<Box>& boxes);

}  // namespace backtrack::csp
