#pragma once

#include <backtrack/printing.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <string>
#include <utility>

namespace backtrack::commands {

/// Sudoku as --tree shows it: with the values that each empty cell may still take.
class ShownSudoku : public Sudoku {
 public:
  ShownSudoku(sudoku::Grid puzzle, const std::string& alphabet)
      : Sudoku(std::move(puzzle), alphabet), alphabet_(alphabet) {}

  Picture draw() const {
    constexpr int widestReadable = 9;
    Picture picture = Sudoku::draw();
    const int side = static_cast<int>(picture.columns);
    for (std::size_t cell = 0; side <= widestReadable && cell < picture.cells.size(); ++cell) {
      if (state().cells[cell] != 0) continue;
      std::vector<std::string> symbols;
      for (int value = 1; value <= side; ++value) {
        const char symbol =
            alphabet_.empty() ? static_cast<char>('0' + value) : alphabet_[value - 1];
        if (isSafe({cell, value})) symbols.emplace_back(1, symbol);
      }
      picture.cells[cell].candidates = std::move(symbols);
    }
    return picture;
  }

 private:
  std::string alphabet_;
};

}  // namespace backtrack::commands
