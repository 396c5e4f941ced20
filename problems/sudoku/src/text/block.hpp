#pragma once

#include <cstddef>
#include <optional>

#include "draft.hpp"
#include "window.hpp"

namespace backtrack::sudoku::detail {

/// Where a grid of several lines starts in the window, and what is known of it.
struct Block {
  std::size_t first = 0;  // its first row with any content; the lines before may be blank rows
  std::size_t side = 0;
  bool followsGrid = false;  // the window starts right after another grid
  bool followsText = false;  // it starts anywhere but at the top of the input
  bool endToEnd = false;     // the grids so far have had nothing between them
  bool labelled = false;     // each row begins with its number or letter
  bool ragged = false;       // a spreadsheet that leaves out the empty cells at the end of a row
};

/// False for a heading such as "12" that is nowhere near as wide as the grid.
inline bool isRowOfSide(const Line& line, std::size_t side) {
  const bool isHeading = line.mayBeTitle && line.spacing != Spacing::fields &&
                         line.width() != side && (2 * line.width() <= side || line.width() > side);
  return line.kind == LineKind::row && !isHeading;
}

/// The lines from some row up to the next empty line or text, rules aside.
struct Paragraph {
  std::size_t rows = 0;   // with content
  std::size_t span = 0;   // those and the blank rows between them
  std::size_t total = 0;  // those and the blank rows after them
  std::size_t end = 0;    // the index after the last row with content
};

/// Counts no further than it takes to see that there is more than one grid of that side.
inline Paragraph measureParagraph(Window& window, std::size_t index, std::size_t side) {
  Paragraph paragraph{.end = index};
  for (; paragraph.rows <= side + 1; ++index) {
    if (isRowOfSide(window[index], side)) {
      ++paragraph.rows;
      paragraph.span = ++paragraph.total;
      paragraph.end = index + 1;
    } else if (window.is(index, LineKind::blankRow)) {
      if (window[index].width() <= side + 4) ++paragraph.total;
    } else if (!window.is(index, LineKind::rule)) {
      break;
    }
  }
  return paragraph;
}

/// The rows of a grid, or as many as there are.
struct Rows {
  std::vector<Line> lines{};        // a blank row has no cells
  std::vector<std::size_t> gaps{};  // for each rule between rows, how many rows lie above it
  std::size_t end = 0;              // how many lines of the window they use up
  bool endToEnd = false;            // the next grid starts on the very next line
  std::string doubt{};              // why their arrangement is uncertain, if it is
};

/// Picks the rows of one grid out of the window, telling blank rows from rules and margins.
Rows gatherRows(Window& window, const Block& block);

/// Checks the rows' number and widths, and strips margins and labels.
Draft draftFromRows(Rows rows, const Block& block);

}  // namespace backtrack::sudoku::detail
