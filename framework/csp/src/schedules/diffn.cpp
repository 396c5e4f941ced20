#include <backtrack/csp/schedule.hpp>

namespace backtrack::csp {
namespace {

/// Seen along one axis, the boxes are activities that share the extent of the other.
Condition projection(const std::vector<Box>& boxes, Expr Box::*along, Expr Box::*length,
                     Expr Box::*across, Expr Box::*breadth) {
  std::vector<Activity> activities;
  std::vector<Expr> demands;
  std::vector<Expr> lows;
  std::vector<Expr> highs;
  for (const Box& box : boxes) {
    activities.push_back({box.*along, box.*length});
    demands.push_back(box.*breadth);
    lows.push_back(box.*across);
    highs.push_back(box.*across + box.*breadth);
  }
  return cumulative(activities, demands, max(highs) - min(lows));
}

}  // namespace

Condition diffn(const List<Box>& boxes) {
  const std::vector<Box>& all = boxes.items();
  if (all.empty()) return true;
  // The projections follow from the rest, but see a crowd that no two boxes show.
  std::vector<Condition> parts{projection(all, &Box::x, &Box::width, &Box::y, &Box::height),
                               projection(all, &Box::y, &Box::height, &Box::x, &Box::width)};
  for (std::size_t j = 0; j < all.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const Box& a = all[i];
      const Box& b = all[j];
      parts.push_back(
          anyOf({a.x + a.width <= b.x, b.x + b.width <= a.x, a.y + a.height <= b.y,
                 b.y + b.height <= a.y, a.width == 0, a.height == 0, b.width == 0, b.height == 0}));
    }
  }
  return allOf(std::move(parts));
}

}  // namespace backtrack::csp
