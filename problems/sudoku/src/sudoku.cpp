#include <backtrack/problems/sudoku.hpp>

#include <backtrack/set_bits.hpp>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace backtrack {

Sudoku::Sudoku(sudoku::Grid puzzle) : puzzle_(std::move(puzzle)), grid_(puzzle_) {
  sudoku::validate(puzzle_);
  marks_.emplace_back(puzzle_);
}

std::vector<Sudoku::Choice> Sudoku::choices() const {
  std::vector<Choice> offered;
  if (const auto cell = marks_.back().nextCell()) {
    for (const int value : setBits(marks_.back().at(*cell))) offered.push_back({*cell, value});
  }
  return offered;
}

bool Sudoku::isSafe(Choice choice) const {
  return (marks_.back().at(choice.cell) & sudoku::detail::only(choice.value)) != 0;
}

bool Sudoku::apply(Choice choice) {
  grid_.cells[choice.cell] = static_cast<std::uint8_t>(choice.value);
  marks_.push_back(marks_.back());
  return marks_.back().fill(choice.cell, choice.value);
}

void Sudoku::undo(Choice choice) {
  grid_.cells[choice.cell] = 0;
  marks_.pop_back();
}

Remark Sudoku::describe(Choice choice) const {
  const std::size_t side = grid_.box.side();
  return {std::to_string(choice.value) + " in row " + std::to_string(choice.cell / side + 1) +
              ", column " + std::to_string(choice.cell % side + 1),
          {choice.cell}};
}

Picture Sudoku::draw() const { return sudoku::draw(puzzle_, grid_); }

Picture sudoku::draw(const Grid& puzzle, const Grid& filled) {
  if (puzzle.box != filled.box || puzzle.cells.size() != filled.cells.size()) {
    throw std::invalid_argument("the puzzle and the filled grid differ in shape");
  }
  Picture picture{.columns = filled.box.side(),
                  .cells = std::vector<Picture::Cell>(filled.cells.size()),
                  .boxRows = filled.box.rows,
                  .boxColumns = filled.box.columns};
  for (std::size_t cell = 0; cell < filled.cells.size(); ++cell) {
    if (filled.cells[cell] == 0) continue;
    picture.cells[cell] = {std::to_string(filled.cells[cell]),
                           puzzle.cells[cell] != 0 ? Picture::Mark::given : Picture::Mark::placed};
  }
  return picture;
}

}  // namespace backtrack
