#pragma once

#include "shape.hpp"

namespace backtrack::sudoku::detail {

/// What came before the lines that are not yet used. A line is a puzzle on one line, and a small
/// one is a 4x4.
enum class Previous { nothing, text, smallLine, line, brokenGrid, grid, touchingGrids };

/// Bands of rows, with so many lines between the rows of a band, and so many between the bands.
struct Banding {
  size_t band = 0;
  size_t rowGap = 0;
  size_t bandGap = 0;

  bool operator==(const Banding&) const = default;
};

/// The lines that a grid may be made of.
struct Proposal {
  Banding banding;
  Places rows;
  size_t oddRows = 0;  // blank rows that are not written as the other rows write a blank
  bool touchesPrevious = false;
  bool touchesNext = false;
  bool isClean = false;  // it has no odd rows, and leaves no rows over
  bool isAmbiguous = false;
};

/// A line of dashes or of empty fields may be a blank row, a rule or a margin. So this tries every
/// even banding at every start, and gives the best that fits the first rows at or after `from`.
optional<Proposal> proposeGrid(Splitter& lines, const Shape& shape, size_t from, Previous previous);

/// What a grid is to the one after it.
Previous previousAfter(const Proposal& grid);

/// The first place at or after this one that is no gap.
size_t skipGap(Splitter& lines, size_t place);

}  // namespace backtrack::sudoku::detail
