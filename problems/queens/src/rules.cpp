#include <algorithm>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <stdexcept>

namespace backtrack::queens {
namespace {

void normalize(int n, std::vector<Square>& squares) {
  for (const Square square : squares) {
    if (std::min(square.row, square.column) < 0 || std::max(square.row, square.column) >= n) {
      throw std::invalid_argument("the square " + detail::toString(square) + " is off a board of " +
                                  std::to_string(n) + "; rows and columns count from 0");
    }
  }
  std::ranges::sort(squares);
  squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
}

void requireNoAttacks(int n, const std::vector<Square>& queens) {
  BitsetTracker tracker(n);
  int lastRow = -1;
  for (const Square queen : queens) {
    if (queen.row == lastRow || !tracker.isFree(queen.row, queen.column)) {
      const Square earlier = *std::ranges::find_if(
          queens, [&](Square square) { return detail::sharedLine(square, queen).has_value(); });
      throw std::invalid_argument("the queens at " + detail::toString(earlier) + " and " +
                                  detail::toString(queen) + " attack each other along " +
                                  *detail::sharedLine(earlier, queen));
    }
    tracker.place(queen.row, queen.column);
    lastRow = queen.row;
  }
}

void drawLines(Picture& picture, Square queen) {
  const int n = static_cast<int>(picture.columns);
  for (int at = 0; at < n; ++at) {
    const int apart = at - queen.row;
    for (const Square square : {Square{queen.row, at},
                                {at, queen.column},
                                {at, queen.column + apart},
                                {at, queen.column - apart}}) {
      if (square.column < 0 || square.column >= n) continue;
      Picture::Mark& mark = picture.cells[detail::cellOf(n, square)].mark;
      if (mark == Picture::Mark::none) mark = Picture::Mark::attacked;
    }
  }

  // Only some trackers have a flag for each line. Their last flag is that of the last r - c.
  auto& trackers = picture.trackers;
  const auto hasDiagonals = [&](int which) {
    return std::ssize(trackers[which].taken) >= 2 * n - 1;
  };
  if (trackers.size() != 3 || std::ssize(trackers[0].taken) != n || !hasDiagonals(1) ||
      !hasDiagonals(2))
    return;
  trackers[0].taken[queen.column] = true;
  trackers[1].taken[queen.row + queen.column] = true;
  trackers[2].taken[std::ssize(trackers[2].taken) - n + queen.row - queen.column] = true;
}

}  // namespace

Rules validated(int n, Rules rules) {
  normalize(detail::validSize(n), rules.placed);
  normalize(n, rules.blocked);
  if (rules.unique && rules.hasPosition()) {
    throw std::invalid_argument("unique cannot be combined with placed queens or blocked squares");
  }
  requireNoAttacks(n, rules.placed);
  for (const Square queen : rules.placed) {
    if (std::ranges::binary_search(rules.blocked, queen)) {
      throw std::invalid_argument("the square " + detail::toString(queen) +
                                  " is both placed and blocked");
    }
  }
  return rules;
}

void detail::drawRules(Picture& picture, const Rules& rules) {
  const int n = static_cast<int>(picture.columns);
  for (const Square queen : rules.placed) drawLines(picture, queen);
  for (const Square square : rules.placed) {
    picture.cells[detail::cellOf(n, square)] = {"♛", Picture::Mark::given};
  }
  for (const Square square : rules.blocked) {
    picture.cells[detail::cellOf(n, square)].mark = Picture::Mark::blocked;
  }
}

Picture draw(int n, const std::vector<int>& columns, const Rules& rules) {
  Picture picture = draw(n, columns);
  detail::drawRules(picture, rules);
  return picture;
}

bool isSmallestOfItsClass(const std::vector<int>& columns) {
  const int n = static_cast<int>(columns.size());
  std::vector<int> rows(n);
  for (int row = 0; row < n; ++row) rows[columns[row]] = row;

  // The eight images: transposed or not, upside down or not, mirrored or not.
  for (int image = 1; image < 8; ++image) {
    const std::vector<int>& source = image & 4 ? rows : columns;
    for (int row = 0; row < n; ++row) {
      const int unmirrored = source[image & 2 ? n - 1 - row : row];
      const int column = image & 1 ? n - 1 - unmirrored : unmirrored;
      if (column < columns[row]) return false;
      if (column > columns[row]) break;
    }
  }
  return true;
}

}  // namespace backtrack::queens
