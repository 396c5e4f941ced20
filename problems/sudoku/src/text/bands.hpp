#pragma once

// In a grid that is divided evenly, the dividers show where it starts and ends, however many of its
// outer rows are blank and whatever touches it.

#include <concepts>
#include <cstddef>
#include <optional>

#include "block.hpp"

namespace backtrack::sudoku::detail {

/// The grid from `index` on, if it is in bands of that many rows with equal dividers between them.
template <std::predicate<std::size_t> IsBlankRow>
std::optional<Rows> bandsAt(Window& window, std::size_t index, std::size_t side, std::size_t band,
                            IsBlankRow isBlankRow) {
  const auto isRow = [&](std::size_t at) {
    return isRowOfSide(window[at], side) || isBlankRow(at);
  };
  const auto isDivider = [&](std::size_t at) {
    return !isRow(at) && (window.is(at, LineKind::rule) || window.is(at, LineKind::blankRow) ||
                          (band > 2 && window.is(at, LineKind::empty)));
  };
  const auto runOf = [&](auto isMember, std::size_t from) {
    std::size_t length = 0;
    while (length <= 2 * band && isMember(from + length)) ++length;
    return length;
  };

  Rows rows;
  const std::size_t divider = runOf(isDivider, index + band);
  while (rows.lines.size() < side) {
    if (!rows.lines.empty()) {
      if (divider == 0 || runOf(isDivider, index) != divider) return std::nullopt;
      rows.gaps.push_back(rows.lines.size());
      index += divider;
    }
    const std::size_t run = runOf(isRow, index);
    const bool runsIntoNextGrid = rows.lines.size() + band == side && run == 2 * band;
    if (run != band && !runsIntoNextGrid) return std::nullopt;
    for (const std::size_t end = index + band; index < end; ++index) {
      const Line blank{.kind = LineKind::blankRow, .number = window[index].number};
      rows.lines.push_back(window.is(index, LineKind::row) ? window[index] : blank);
    }
  }
  // With a rule under every row, only a change in them shows that the grid has ended.
  const bool goesOn = runOf(isDivider, index) == divider && isRow(index + divider);
  if (band == 1 && goesOn) return std::nullopt;
  rows.end = index;
  return rows;
}

template <std::predicate<std::size_t> IsBlankRow>
std::optional<Rows> gatherBands(Window& window, const Block& block, IsBlankRow isBlankRow) {
  for (std::size_t start = 0; start <= block.first; ++start) {
    for (const std::size_t band : {usualBox(block.side)->rows, std::size_t{1}}) {
      auto rows = bandsAt(window, start, block.side, band, isBlankRow);
      if (rows && rows->end > block.first) return rows;
    }
  }
  return std::nullopt;
}

}  // namespace backtrack::sudoku::detail
