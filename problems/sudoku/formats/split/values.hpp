#pragma once

// Finds the puzzle in a value: a field of a table, a string of a list, or the text of an element.

#include <backtrack/problems/sudoku/text.hpp>

#include "../line.hpp"

namespace backtrack::sudoku::detail {

inline constexpr Text emptyPlace = "the place of the puzzle is empty";

/// Whether the text is one puzzle with a character for each cell.
bool fillsGrid(Text text, const ReadOptions& options);

/// Whether the text is one puzzle with its bands set apart, as in three groups of 27 cells.
bool isWrittenInBands(Text text);

/// The parts of a text between all the signs that may set a puzzle apart.
Words wordsAroundPuzzle(Text text);

/// Stands for a text in a place where a puzzle may belong.
Line missingPuzzle(Text text);

/// The puzzle that has a cell for each character of the text.
Line wholePuzzle(Text text);

/// The puzzle, perhaps damaged or missing, that a value holds.
Line puzzleIn(Text text, const ReadOptions& options);

/// The same for a value that stands among others of its kind, and so may be a row.
Line rowOrPuzzleIn(Text text, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
