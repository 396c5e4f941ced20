#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::sudoku {

/// The shape of one box. The grid's side is the number of cells in a box.
struct Box {
  std::size_t rows = 3;
  std::size_t columns = 3;

  std::size_t side() const { return rows * columns; }
  bool operator==(const Box&) const = default;
};

/// A set of values: bit v stands for the value v.
using Candidates = std::uint32_t;

/// A puzzle or a solution: values from 1 to the side, row by row, with 0 for a blank.
struct Grid {
  Box box{};
  std::vector<std::uint8_t> cells{};
  /// For each cell, the values that it may take if it is blank. Empty allows every value.
  std::vector<Candidates> candidates{};

  bool operator==(const Grid&) const = default;
};

/// The values that the puzzle allows in a cell, in ascending order: its clue, or else its
/// candidates, or else every value. The clues of other cells are not taken into account.
std::vector<int> candidatesOf(const Grid& grid, std::size_t cell);

/// Two cells, as indices into `Grid::cells`, that hold one value in one row, column or box.
struct Clash {
  std::size_t first = 0;
  std::size_t second = 0;
};

/// The clash whose second cell comes earliest, if there is any.
std::optional<Clash> findClash(const Grid& grid);

/// Throws std::invalid_argument, naming the cause, unless the box is at least 2 by 2, the side is
/// at most 25, the cells and the candidates fit it, and no clues clash.
void validate(const Grid& grid);

}  // namespace backtrack::sudoku
