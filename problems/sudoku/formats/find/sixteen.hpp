#pragma once

// A line of sixteen cells is a row of a 16x16, or a whole 4x4.

#include "shape.hpp"

namespace backtrack::sudoku::detail {

/// A row of a 16x16 repeats no value, and a 4x4 has no value above 4. Positive for a row, negative
/// for a 4x4, and 0 for a line that shows neither.
int leaningToRow(const Line& line);

/// The same for several lines, which vote. One line alone does not make a 16x16.
int leaningToRows(const Rows& rows);

}  // namespace backtrack::sudoku::detail
