#pragma once

#include <backtrack/problems/sudoku/grid.hpp>

#include <string>

namespace backtrack::sudoku::detail {

inline constexpr std::size_t largestSide = 25;

inline bool isSupported(Box box) {
  // Each factor is bounded first, so that the product cannot wrap around.
  return box.rows >= 2 && box.columns >= 2 && box.rows <= largestSide &&
         box.columns <= largestSide && box.side() <= largestSide;
}

inline std::string describeShape(std::size_t rows, std::size_t columns) {
  return std::to_string(rows) + "x" + std::to_string(columns);
}

inline std::string describeUnsupported(Box box) {
  return "a box of " + describeShape(box.rows, box.columns) +
         " is not supported: it needs at least 2 rows and 2 columns, and at most 25 cells";
}

inline std::string describeCell(std::size_t cell, std::size_t side) {
  return "row " + std::to_string(cell / side + 1) + ", column " + std::to_string(cell % side + 1);
}

inline std::string describeClash(Clash clash, std::size_t side, const std::string& symbol) {
  return "clues clash: " + symbol + " is at " + describeCell(clash.first, side) + " and at " +
         describeCell(clash.second, side);
}

}  // namespace backtrack::sudoku::detail
