#include <backtrack/problems/sudoku/fast.hpp>

#include <bit>
#include <cstdint>
#include <stdexcept>

#include "plain/words.hpp"

namespace backtrack {

FastSudoku::FastSudoku(const sudoku::Grid& puzzle) {
  if (puzzle.box != sudoku::Box{3, 3} || puzzle.cells.size() != 81) {
    sudoku::validate(puzzle);
    throw std::invalid_argument("FastSudoku takes only 9x9 grids; Sudoku takes any size");
  }
  if (!puzzle.candidates.empty()) {
    sudoku::validate(puzzle);
    sudoku::detail::startBoard(puzzle.cells.data(), puzzle.candidates.data(), root_);
    return;
  }
  // Bad clues always end in a contradiction, so a good puzzle need not be checked for them.
  if (!sudoku::detail::startBoard(puzzle.cells.data(), root_)) sudoku::validate(puzzle);
}

sudoku::Grid FastSudoku::state() const {
  sudoku::Grid grid{.box = {3, 3}, .cells = std::vector<std::uint8_t>(81)};
  const sudoku::detail::Board& current = board();
  for (std::size_t cell = 0; cell < 81; ++cell) {
    const unsigned digits = current.candidatesAt(cell);
    const bool known = (digits & (digits - 1)) == 0;
    grid.cells[cell] = static_cast<std::uint8_t>(known ? std::bit_width(digits) : 0);
  }
  return grid;
}

Remark FastSudoku::describe(Choice digit) const {
  return sudoku::detail::Words{9, ""}.placing(board().guessCell, digit + 1);
}

}  // namespace backtrack
