#pragma once

// Words and rows of flags with which the trackers of the ladder show their data.

#include <backtrack/problems/queens/board.hpp>
#include <backtrack/set_bits.hpp>
#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::queens::detail {

template <std::predicate<int> IsTaken>
Picture::Tracker flags(std::string name, int first, int size, IsTaken isTaken,
                       Picture::Tracker::Style style = {}) {
  Picture::Tracker tracker{std::move(name), first, {}, style};
  for (int at = first; at < first + size; ++at) tracker.taken.push_back(isTaken(at));
  return tracker;
}

/// For a method that does not know which squares are attacked, or knows it of some only.
inline void unmarkAttacks(Picture& picture) {
  for (Picture::Cell& cell : picture.cells) {
    if (cell.mark == Picture::Mark::attacked) cell.mark = Picture::Mark::none;
  }
}

/// A word with column 0 first, as on the board.
inline std::string bitsText(int n, std::uint64_t word) {
  std::string text;
  for (int column = 0; column < n; ++column) text += (word >> column & 1) != 0 ? '1' : '0';
  return text;
}

/// Such as "column 2", or "columns 0, 2 and 3".
inline std::string columnsText(std::uint64_t columns) {
  std::size_t left = setBits(columns).size();
  std::string text = left == 1 ? "column " : "columns ";
  for (const int column : setBits(columns)) {
    --left;
    text += concat(column, left > 1 ? ", " : "", left == 1 ? " and " : "");
  }
  return text;
}

inline std::vector<std::size_t> cellsOf(int n, int row, std::uint64_t columns) {
  std::vector<std::size_t> cells;
  for (const int column : setBits(columns)) cells.push_back(cellOf(n, {row, column}));
  return cells;
}

/// What the words say of a row: its free columns, or that it has none.
inline void explainFreeColumns(Consequences& all, int n, int row, std::uint64_t free) {
  if (free == 0) {
    const std::uint64_t whole = ~std::uint64_t{0} >> (64 - n);
    all.failure.push_back({concat("row ", row, " has no free column"), cellsOf(n, row, whole)});
  } else if (std::cmp_less(setBits(free).size(), n)) {
    all.forced.push_back({concat("the words leave only ", columnsText(free), " free in row ", row),
                          cellsOf(n, row, free)});
  }
}

/// Brute force looks at a board only when it is full, and then at the first two queens that clash.
inline Consequences explainBruteForce(int n, const std::vector<int>& columns) {
  const int rows = static_cast<int>(columns.size());
  if (rows < n) return {.forced = {{"this method compares its own queens only on a full board"}}};
  for (int row = 1; row < n; ++row) {
    for (int above = 0; above < row; ++above) {
      const Square one{above, columns[above]};
      const Square other{row, columns[row]};
      if (const auto line = sharedLine(one, other)) {
        return {.failure = {{concat("the queens at ", toString(one), " and ", toString(other),
                                    " clash along ", *line),
                             {cellOf(n, one), cellOf(n, other)}}}};
      }
    }
  }
  return {};
}

}  // namespace backtrack::queens::detail
