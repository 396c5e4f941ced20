#pragma once

// Gives values to the symbols of a puzzle.

#include <cstdint>

#include "line.hpp"

namespace backtrack::sudoku::detail {

/// What an alphabet makes of the cells.
struct Reading {
  Text alphabet;  // empty for numbers
  std::vector<std::uint8_t> values{};
  std::vector<size_t> strays{};  // the cells that hold neither a value nor a blank
  bool hasOwnBlank = false;      // one that is none of the usual ones
};

/// 0 for a usual blank, and nothing for any other symbol that is no value.
optional<size_t> valueOf(Text cell, Text alphabet, size_t side);

/// A value occurs at most once a row, so more zeros than rows are blanks. Fewer may be values if
/// the blanks are written in another way, or if they make up a whole solution.
bool zeroMayBeValue(const Cells& cells, size_t side);

Reading readWith(Text alphabet, const Cells& cells, size_t side);

/// The usual alphabet that leaves the fewest strays.
Reading detectAlphabet(const Line& puzzle, size_t side);

}  // namespace backtrack::sudoku::detail
