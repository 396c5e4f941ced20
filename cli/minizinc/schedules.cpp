#include "schedules.hpp"

#include <backtrack/csp/schedule.hpp>

namespace backtrack::flatzinc {
namespace {

/// From the first three arguments: the starts, the lengths, and which are present.
std::vector<csp::Activity> activitiesOf(const Arguments& a) {
  a.checkAsLong(0, {1, 2});
  const std::vector<csp::Expr> starts = a.numbers(0);
  const std::vector<csp::Expr> lengths = a.numbers(1);
  const std::vector<csp::Condition> present = a.conditions(2);
  std::vector<csp::Activity> activities;
  for (std::size_t index = 0; index < starts.size(); ++index)
    activities.push_back({starts[index], lengths[index], present[index]});
  return activities;
}

}  // namespace

csp::Condition noOverlapOf(const Arguments& a) { return csp::noOverlap(activitiesOf(a)); }

csp::Condition cumulativeOf(const Arguments& a) {
  a.checkAsLong(0, {3});
  return csp::cumulative(activitiesOf(a), a.numbers(3), a.number(4));
}

csp::Condition diffnOf(const Arguments& a) {
  a.checkAsLong(0, {1, 2, 3});
  const std::vector<csp::Expr> xs = a.numbers(0);
  const std::vector<csp::Expr> ys = a.numbers(1);
  const std::vector<csp::Expr> widths = a.numbers(2);
  const std::vector<csp::Expr> heights = a.numbers(3);
  std::vector<csp::Box> boxes;
  for (std::size_t index = 0; index < xs.size(); ++index)
    boxes.push_back({xs[index], ys[index], widths[index], heights[index]});
  return csp::diffn(boxes);
}

}  // namespace backtrack::flatzinc
