#pragma once

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <vector>

namespace backtrack::queens {

/// A BasicQueens that keeps to Rules.
template <Tracker T = BitsetTracker>
class Restricted : public Adaptor<BasicQueens<T>> {
  using Base = Adaptor<BasicQueens<T>>;

 public:
  using Base::adapted;

  Restricted(int n, Rules rules)
      : Base(BasicQueens<T>(n)), rules_(validated(n, std::move(rules))), placed_(n), fixed_(n, -1) {
    for (const auto [row, column] : rules_.placed) {
      placed_.place(row, column);
      fixed_[row] = column;
    }
  }

  bool isSafe(int column) const { return adapted().isSafe(column) && allows({row(), column}); }

  bool apply(int column) {
    if (!Base::apply(column)) return false;
    return !rules_.unique || !adapted().isSolution() || isSmallestOfItsClass(adapted().state());
  }

  Remark whyUnsafe(int column) const {
    if (!adapted().isSafe(column)) return adapted().whyUnsafe(column);
    if (rules_.unique) return {"a rotation or reflection of the board would be smaller"};
    for (const Square queen : rules_.placed) {
      if (const auto line = detail::sharedLine(queen, {row(), column})) {
        // Only the methods that keep the three lines have a flag for each.
        const bool hasFlags = adapted().draw().trackers.size() == 3;
        return {*line + " is taken by the placed queen at " + detail::toString(queen),
                {detail::cellOf(adapted().size(), queen)},
                {},
                hasFlags ? detail::sharedFlag(queen, {row(), column}) : std::nullopt};
      }
    }
    return {"the square is blocked"};
  }

  Consequences consequences() const {
    Consequences all = adapted().consequences();
    if (rules_.unique && adapted().isSolution() && all.failure.empty() &&
        !isSmallestOfItsClass(adapted().state())) {
      all.failure.push_back({"a rotation or reflection of this solution is smaller"});
    }
    return all;
  }

  Picture draw() const {
    Picture picture = adapted().draw();
    detail::drawRules(picture, rules_);
    return picture;
  }

 private:
  int row() const { return static_cast<int>(adapted().state().size()); }

  bool allows(Square square) const {
    if (rules_.unique) return mayBeSmallest(square);
    if (!rules_.hasPosition()) return true;
    if (fixed_[square.row] >= 0) return fixed_[square.row] == square.column;
    return placed_.isFree(square.row, square.column) &&
           !std::ranges::binary_search(rules_.blocked, square);
  }

  /// Any queen on an edge can be turned into the first row's, so none may be nearer to a corner.
  bool mayBeSmallest(Square square) const {
    const int last = adapted().size() - 1;
    const int first = square.row == 0 ? square.column : adapted().state().front();
    const int fromTopOrBottom = std::min(square.row, last - square.row);
    const int fromSide = std::min(square.column, last - square.column);
    return std::min(fromTopOrBottom, fromSide) > 0 || std::max(fromTopOrBottom, fromSide) >= first;
  }

  Rules rules_;
  BitsetTracker placed_;
  std::vector<int> fixed_;  // the column of each row's placed queen, or -1
};

}  // namespace backtrack::queens
