#pragma once

#include <backtrack/problems/sudoku/text.hpp>

#include "line.hpp"

namespace backtrack::sudoku::detail {

/// The last stage. It finds the puzzle's alphabet, blank and box, and checks its symbols and clues.
/// The entry gets the grid, or the fault.
Likeness decode(const Line& puzzle, const ReadOptions& options, Entry& entry);

bool isValid(const Line& puzzle, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
