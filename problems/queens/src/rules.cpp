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

void requirePeace(int n, const std::vector<Square>& queens) {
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

}  // namespace

Rules validated(int n, Rules rules) {
  normalize(detail::validSize(n), rules.placed);
  normalize(n, rules.blocked);
  if (rules.unique && rules.hasPosition()) {
    throw std::invalid_argument("unique cannot be combined with placed queens or blocked squares");
  }
  requirePeace(n, rules.placed);
  for (const Square queen : rules.placed) {
    if (std::ranges::binary_search(rules.blocked, queen)) {
      throw std::invalid_argument("the square " + detail::toString(queen) +
                                  " is both placed and blocked");
    }
  }
  return rules;
}

Picture draw(int n, const std::vector<int>& columns, const Rules& rules) {
  Picture picture = draw(n, columns);
  for (const Square square : rules.placed) {
    picture.cells[detail::cellOf(n, square)] = {"♛", Picture::Mark::given};
  }
  for (const Square square : rules.blocked) {
    picture.cells[detail::cellOf(n, square)].mark = Picture::Mark::blocked;
  }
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
