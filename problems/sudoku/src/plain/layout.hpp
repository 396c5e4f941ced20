#pragma once

#include <array>
#include <backtrack/problems/sudoku/grid.hpp>
#include <cstddef>
#include <vector>

namespace backtrack::sudoku::detail {

/// Which cells constrain which. A unit is a row, a column or a box, numbered in that order, and a
/// cell's peers are the other cells of its three units.
struct Layout {
  explicit Layout(Box box) : side(box.side()), cellsOf(3 * side), peersOf(side * side) {
    for (std::size_t cell = 0; cell < side * side; ++cell) {
      const std::size_t row = cell / side;
      const std::size_t column = cell % side;
      const std::size_t boxIndex = row / box.rows * box.rows + column / box.columns;
      unitsOf.push_back({row, side + column, 2 * side + boxIndex});
      for (const std::size_t unit : unitsOf[cell]) cellsOf[unit].push_back(cell);
    }
    for (std::size_t cell = 0; cell < side * side; ++cell) {
      const auto [row, column, ownBox] = unitsOf[cell];
      peersOf[cell].reserve(3 * side);
      for (const std::size_t unit : {row, column, ownBox}) {
        for (const std::size_t other : cellsOf[unit]) {
          const bool comesWithTheBox = unit != ownBox && contains(ownBox, other);
          if (other != cell && !comesWithTheBox) peersOf[cell].push_back(other);
        }
      }
    }
  }

  bool contains(std::size_t unit, std::size_t cell) const {
    return unitsOf[cell][0] == unit || unitsOf[cell][1] == unit || unitsOf[cell][2] == unit;
  }

  std::size_t side;
  std::vector<std::vector<std::size_t>> cellsOf;
  std::vector<std::array<std::size_t, 3>> unitsOf;
  std::vector<std::vector<std::size_t>> peersOf;
};

}  // namespace backtrack::sudoku::detail
