#pragma once

#include <backtrack/problems/sudoku/grid.hpp>

#include "keys.hpp"

namespace backtrack::sudoku::detail {

/// The short cut for the commonest line by far. True if the key's column of the line is a valid 9x9
/// in digits, dots and zeros, and can be nothing else. It is then in `grid`.
bool readPlainLine(Text line, const Key& key, Grid& grid);

}  // namespace backtrack::sudoku::detail
