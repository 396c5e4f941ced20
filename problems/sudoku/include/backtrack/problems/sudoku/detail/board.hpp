#pragma once

// What FastSudoku stores for a node, and the vector kernel that fills it in.

#include <array>
#include <cstddef>
#include <cstdint>

namespace backtrack::sudoku::detail {

/// One 16-bit lane for each of the nine boxes, laid out as a 4 by 4 square whose last row and
/// column repeat its first. The repeats fill a vector, so no lane ever needs to be masked out.
using Lanes = std::array<std::uint16_t, 16>;

/// The cell that lies at `position`, 0 to 8, within a lane's box.
constexpr std::size_t cellAt(std::size_t position, std::size_t lane) {
  const std::size_t row = lane / 4 % 3 * 3 + position / 3;
  const std::size_t column = lane % 4 % 3 * 3 + position % 3;
  return row * 9 + column;
}

/// The inverse of `cellAt`.
inline constexpr auto placeOfCell = [] {
  struct Place {
    std::uint8_t position;
    std::uint8_t lane;
  };
  std::array<Place, 81> places{};
  for (std::uint8_t position = 0; position < 9; ++position) {
    for (std::uint8_t lane = 0; lane < 16; ++lane)
      places[cellAt(position, lane)] = {position, lane};
  }
  return places;
}();

/// The digits that each cell of a 9 by 9 grid may hold, with bit 0 for the digit 1.
struct Board {
  Board() {}  // NOLINT(modernize-use-equals-default): that would zero what the kernel overwrites

  // Piecewise: for the whole array g++ picks `rep movsq`, which is slow to start on AMD.
  Board(const Board& other)
      : guessCell(other.guessCell), guessDigits(other.guessDigits), solved(other.solved) {
#pragma GCC unroll 9
    for (std::size_t position = 0; position < 9; ++position)
      candidates[position] = other.candidates[position];
  }
  Board& operator=(const Board&) = default;

  std::uint16_t candidatesAt(std::size_t cell) const {
    return candidates[placeOfCell[cell].position][placeOfCell[cell].lane];
  }

  alignas(32) std::array<Lanes, 9> candidates;  ///< By position within the box.
  std::uint16_t guessCell = 0;
  std::uint16_t guessDigits = 0;  ///< Empty at a solution and at a dead end.
  bool solved = false;
};

/// Makes the board for 81 values, with 0 for a blank. False on a contradiction, which includes
/// clashing clues and values above 9; the board then holds just the clues.
bool startBoard(const std::uint8_t* values, Board& board);

/// The same, where each blank takes one of its candidates, with bit 1 for the digit 1.
bool startBoard(const std::uint8_t* values, const std::uint32_t* candidates, Board& board);

/// Makes the board that has `digit`, 0 to 8, in the parent's guess cell. False on a contradiction;
/// the child then holds the parent's candidates.
bool guessDigit(const Board& parent, int digit, Board& child);

}  // namespace backtrack::sudoku::detail
