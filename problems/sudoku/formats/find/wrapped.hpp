#pragma once

#include "../split/splitter.hpp"

namespace backtrack::sudoku::detail {

/// Joins to the line at `place` those that go on with it: the rest of a long puzzle that was
/// wrapped, or of a grid of candidates. Gives the number of lines that the puzzle has taken, at
/// least 1.
size_t joinWrappedLines(Splitter& lines, size_t place, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
