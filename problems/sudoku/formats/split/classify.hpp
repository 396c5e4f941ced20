#pragma once

#include <backtrack/problems/sudoku/text.hpp>

#include "../line.hpp"

namespace backtrack::sudoku::detail {

/// Splits a line into cells, and decides what it is when looked at alone: a whole puzzle, a row, a
/// rule or text.
Line classify(Text text, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
