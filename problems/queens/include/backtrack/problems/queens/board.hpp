#pragma once

// Boards in words and pictures. Rows and columns count from 0.

#include <backtrack/picture.hpp>
#include <backtrack/printing.hpp>
#include <compare>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::queens {

struct Square {
  int row = 0;
  int column = 0;

  auto operator<=>(const Square&) const = default;
};

namespace detail {

using printing::concat;

inline int validSize(int n) {
  if (n < 0) throw std::invalid_argument(concat("a board cannot have ", n, " rows"));
  return n;
}

inline std::size_t cellOf(int n, Square square) {
  return static_cast<std::size_t>(square.row) * n + square.column;
}

inline std::string toString(Square square) {
  return concat("(", square.row, ", ", square.column, ")");
}

inline Remark describe(int n, Square square) {
  return {concat("row ", square.row, ", column ", square.column), {cellOf(n, square)}};
}

/// The line that two squares share, such as "r + c = 3".
inline std::optional<std::string> sharedLine(Square one, Square other) {
  if (one.row == other.row) return concat("row ", one.row);
  if (one.column == other.column) return concat("column ", one.column);
  if (one.row + one.column == other.row + other.column) {
    return concat("r + c = ", one.row + one.column);
  }
  if (one.row - one.column == other.row - other.column) {
    return concat("r - c = ", one.row - one.column);
  }
  return std::nullopt;
}

/// The flag of that line, among the trackers of `draw`. Rows have none.
inline std::optional<Remark::Flag> sharedFlag(Square one, Square other) {
  if (one.row == other.row) return std::nullopt;
  if (one.column == other.column) return Remark::Flag{0, one.column};
  if (one.row + one.column == other.row + other.column)
    return Remark::Flag{1, one.row + one.column};
  return Remark::Flag{2, one.row - one.column};
}

/// Which queen attacks this column of the next row, and along which line.
inline Remark attacker(int n, const std::vector<int>& columns, int column) {
  const int nextRow = static_cast<int>(columns.size());
  for (int row = 0; row < nextRow; ++row) {
    const Square queen{row, columns[row]};
    if (const auto line = sharedLine(queen, {nextRow, column})) {
      return {*line + " is taken by the queen at " + toString(queen),
              {cellOf(n, queen)},
              {},
              sharedFlag(queen, {nextRow, column})};
    }
  }
  return {};
}

}  // namespace detail

/// A full board as rows like ".Q..".
inline std::vector<std::string> toRows(const std::vector<int>& columns) {
  std::vector<std::string> rows(columns.size(), std::string(columns.size(), '.'));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row][columns[row]] = 'Q';
  return rows;
}

/// The queens of the first rows, the squares that they attack, and the three trackers.
inline Picture draw(int n, const std::vector<int>& columns) {
  const std::size_t side = n;
  const std::size_t diagonals = n == 0 ? 0 : 2 * side - 1;
  std::vector<bool> taken(side);
  std::vector<bool> sums(diagonals);
  std::vector<bool> differences(diagonals);
  for (std::size_t row = 0; row < columns.size(); ++row) {
    const std::size_t column = columns[row];
    taken[column] = sums[row + column] = differences[row + side - 1 - column] = true;
  }

  Picture picture{.columns = side, .checkered = true};
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      Picture::Cell& cell = picture.cells.emplace_back();
      if (row < columns.size() && static_cast<std::size_t>(columns[row]) == column) {
        cell = {"♛", Picture::Mark::placed};
      } else if (row < columns.size() || taken[column] || sums[row + column] ||
                 differences[row + side - 1 - column]) {
        cell.mark = Picture::Mark::attacked;
      }
    }
  }
  picture.trackers = {{"column", 0, taken}, {"r + c", 0, sums}, {"r - c", 1 - n, differences}};
  return picture;
}

}  // namespace backtrack::queens
