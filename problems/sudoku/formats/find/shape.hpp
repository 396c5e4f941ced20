#pragma once

// Finds which columns of some rows belong to a grid, and joins the rows.

#include "../split/splitter.hpp"

namespace backtrack::sudoku::detail {

using Places = std::vector<size_t>;  // of lines, counted from the first that is not yet used
using Rows = std::vector<const Line*>;

/// The grid that is being looked for.
struct Shape {
  size_t side = 0;
  size_t width = 0;  // of its lines, with any labels and margins
  bool isSheet = false;
  bool isRagged = false;  // its rows leave out their last empty cells

  bool hasRow(const Line& line) const;
};

/// The shape that most of the rows have, as if they had no labels or margins.
Shape measure(const Rows& rows);

/// Labels and margins make lines wider than their grid. These are the sides that the rows have room
/// for, from the likeliest.
std::vector<size_t> sidesFor(const Rows& rows, const Shape& shape, size_t forced);

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do.
bool countsUp(Words cells);

/// Whether a line is written as `row` would be if all its cells were blank.
bool looksLike(const Line& line, const Line& row);
bool looksLikeAny(Splitter& lines, size_t place, const Places& rows);

/// Whether a row with clues shows how a blank is written.
bool showBlank(Splitter& lines, const Places& rows);

/// Those of the rows that are written as a rule or a margin might be.
size_t countBlankRows(Splitter& lines, const Places& rows);

/// The rows as one puzzle, without their labels and margins.
Line joinRows(Splitter& lines, const Shape& shape, const Places& places);

}  // namespace backtrack::sudoku::detail
