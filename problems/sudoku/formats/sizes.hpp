#pragma once

// The sizes that a grid may have, and the lengths of text that follow from them.

#include <backtrack/problems/sudoku/text.hpp>

#include "messages.hpp"
#include "vocabulary.hpp"

namespace backtrack::sudoku::detail {

inline constexpr size_t smallestSide = 4;
inline constexpr size_t smallestCells = smallestSide * smallestSide;
inline constexpr size_t classicSide = 9;
inline constexpr size_t classicCells = classicSide * classicSide;

/// Up to this side a value is one digit. Above it, values are numbers or letters.
inline constexpr size_t largestDigit = 9;

/// The smallest grid on one line, when it has lost a cell.
inline constexpr size_t shortestPuzzle = smallestCells - 1;

/// A row of the largest grid, with a label beside it. Anything longer is a puzzle on one line.
inline constexpr size_t longestRow = largestSide + 1;

/// Up to so many digits may be the number of a puzzle as well as a row.
inline constexpr size_t longestSerialNumber = 7;

inline constexpr const char* fitsNoGrid = "which fits no grid from 4x4 to 25x25";

/// Whether two sizes differ by no more than one slip of the hand.
inline bool isNear(size_t a, size_t b) { return a + 1 >= b && b + 1 >= a; }

/// The squarest box for a side, wider than it is tall, if the side has one.
optional<Box> usualBox(size_t side);

/// Whether puzzles are often published with that side.
bool isCommonSide(size_t side);

/// The side of the supported grid with that many cells, or 0.
size_t sideHolding(size_t cells);

/// The side that the options fix, or 0.
size_t forcedSide(const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
