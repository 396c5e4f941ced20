#pragma once

#include <backtrack/csp.hpp>

namespace examples {

/// A rectangle of variables, row by row. Their names, from r1c1 on, make the page draw a grid.
class Board {
 public:
  using Cells = std::vector<backtrack::csp::Var>;

  Board(backtrack::csp::Model& model, int rows, int columns, int least, int most)
      : rows_(rows), columns_(columns) {
    for (int cell = 0; cell < rows * columns; ++cell)
      cells_.push_back(model.var(least, most, nameOf(cell)));
  }

  std::string nameOf(int cell) const {
    return backtrack::printing::concat("r", cell / columns_ + 1, "c", cell % columns_ + 1);
  }

  const Cells& cells() const { return cells_; }
  Cells row(int index) const { return block(index, 0, 1, columns_); }
  Cells column(int index) const { return block(0, index, rows_, 1); }

  Cells block(int top, int left, int height, int width) const {
    Cells part;
    for (int r = top; r < top + height; ++r) {
      for (int c = left; c < left + width; ++c) part.push_back(cells_[r * columns_ + c]);
    }
    return part;
  }

  Cells at(const std::vector<int>& places) const {
    Cells part;
    for (const int cell : places) part.push_back(cells_[cell]);
    return part;
  }

 private:
  int rows_;
  int columns_;
  Cells cells_;
};

}  // namespace examples
