#pragma once

// Splits one line into cells.

#include "../line.hpp"

namespace backtrack::sudoku::detail {

/// Splits at delimiters, by the places between bars, at spaces or between characters: the first of
/// these that gives cells.
Line splitCells(Text text);

/// Splits at spaces and bars, if that gives cells.
optional<Line> splitWords(Text text);

/// One cell for each character, but for the `bars`, which part groups of cells.
Line splitCharacters(Text text, Text bars = "");

}  // namespace backtrack::sudoku::detail
