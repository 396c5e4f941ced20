#pragma once

// In a grid that is divided evenly, the dividers show where it starts and ends, however many of its
// outer rows are blank and whatever touches it.

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

#include "block.hpp"

namespace backtrack::sudoku::detail {

struct Banding {
  std::size_t band;     // rows in each
  bool withRowTooMany;  // in one of them, so that the bad grid is still taken as one
};

/// The grid from `index` on, if it is in such bands with equal dividers between them.
template <std::predicate<std::size_t> IsBlankRow>
std::optional<Rows> bandsAt(Window& window, std::size_t index, std::size_t side, Banding banding,
                            IsBlankRow isBlankRow) {
  const std::size_t band = banding.band;
  const auto hasContent = [&](std::size_t at) { return isRowOfSide(window[at], side); };
  const auto isRow = [&](std::size_t at) { return hasContent(at) || isBlankRow(at); };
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
  const std::size_t divider = runOf(isDivider, index + runOf(isRow, index));
  for (std::size_t top = 0; top < side; top += band) {
    if (top > 0) {
      if (divider == 0 || runOf(isDivider, index) != divider) return std::nullopt;
      rows.gaps.push_back(rows.lines.size());
      index += divider;
    }
    const std::size_t run = runOf(isRow, index);
    const bool runsIntoNextGrid = top + band == side && run == 2 * band && band > 1;
    const bool isLong = run == band + 1 && runOf(hasContent, index) > 1 &&
                        hasContent(index + band) && std::exchange(banding.withRowTooMany, false);
    if (run != band && !runsIntoNextGrid && !isLong) return std::nullopt;
    for (const std::size_t end = index + (isLong ? run : band); index < end; ++index) {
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
  const std::size_t usual = usualBox(block.side)->rows;
  for (const Banding banding : {Banding{usual, false}, {1, false}, {usual, true}, {1, true}}) {
    for (std::size_t start = 0; start <= block.first; ++start) {
      auto rows = bandsAt(window, start, block.side, banding, isBlankRow);
      if (rows && rows->end > block.first) return rows;
    }
  }
  return std::nullopt;
}

}  // namespace backtrack::sudoku::detail
