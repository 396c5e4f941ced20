#include "sizes.hpp"

#include <cmath>

namespace backtrack::sudoku::detail {

optional<Box> usualBox(size_t side) {
  optional<Box> box;
  for (size_t rows = 2; side <= largestSide && rows * rows <= side; ++rows) {
    if (side % rows == 0) box = Box{rows, side / rows};
  }
  return box;
}

bool isCommonSide(size_t side) {
  return side == 4 || side == 6 || side == 9 || side == 12 || side == 16 || side == 25;
}

size_t sideHolding(size_t cells) {
  const auto side = static_cast<size_t>(std::sqrt(cells));
  return side * side == cells && usualBox(side) ? side : 0;
}

size_t forcedSide(const ReadOptions& options) {
  return options.box ? options.box->side() : options.alphabet.size();
}

}  // namespace backtrack::sudoku::detail
