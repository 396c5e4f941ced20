#pragma once

#include <cstddef>

#include "block.hpp"

namespace backtrack::sudoku::detail {

/// Lines that look like blank rows are rules if the grid is whole without them, or if there is one
/// after every band of boxes and the grid is whole without those.
inline void markRules(Window& window, const Block& block) {
  const auto markAsRule = [&](std::size_t index) {
    if (window.is(index, LineKind::blankRow)) window[index].kind = LineKind::rule;
  };
  const Paragraph paragraph = measureParagraph(window, block.first, block.side);
  if (paragraph.rows == block.side) {
    for (std::size_t index = block.first; index < paragraph.end; ++index) markAsRule(index);
    return;
  }
  const std::size_t band = usualBox(block.side)->rows;
  const std::size_t length = block.side + block.side / band - 1;
  const auto isBanded = [&](std::size_t start) {
    for (std::size_t offset = 0; offset < length; ++offset) {
      const bool mayBeRow = offset % (band + 1) != band && window.is(start + offset, LineKind::row);
      const bool isRule = offset % (band + 1) == band && window.is(start + offset, LineKind::rule);
      if (!mayBeRow && !isRule && !window.is(start + offset, LineKind::blankRow)) return false;
    }
    return true;
  };
  for (std::size_t above = 0; above < band && above <= block.first; ++above) {
    const std::size_t start = block.first - above;
    if (!isBanded(start) || paragraph.rows < band) continue;
    if (window.is(start + length, LineKind::row) && !isBanded(start + length)) continue;
    if (paragraph.span + above <= block.side && !window.is(start + band, LineKind::rule)) continue;
    // The next grid's first rule shows where this one ends.
    if (isBanded(start + length)) markAsRule(start + length + band);
    for (std::size_t offset = band; offset < length; offset += band + 1) markAsRule(start + offset);
    return;
  }
}

}  // namespace backtrack::sudoku::detail
