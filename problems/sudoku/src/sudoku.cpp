#include <backtrack/problems/sudoku.hpp>

#include <backtrack/set_bits.hpp>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "plain/explainer.hpp"

namespace backtrack {

Sudoku::Sudoku(sudoku::Grid puzzle)
    : puzzle_(std::move(puzzle)), grid_{puzzle_.box, puzzle_.cells} {
  sudoku::validate(puzzle_);
  marks_.emplace_back(puzzle_);
}

Sudoku::Sudoku(sudoku::Grid puzzle, std::string alphabet) : Sudoku(std::move(puzzle)) {
  sudoku::detail::validateAlphabet(puzzle_, alphabet);
  alphabet_ = std::move(alphabet);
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
  return sudoku::detail::Words{grid_.box.side(), alphabet_}.placing(choice.cell, choice.value);
}

Consequences Sudoku::consequences() const {
  using sudoku::detail::Explainer;
  const sudoku::detail::Words words{grid_.box.side(), alphabet_};
  if (marks_.size() == 1) return Explainer::afterClues(puzzle_, words);
  const auto& before = marks_[marks_.size() - 2];
  std::size_t cell = 0;  // the one that was filled last
  while (cell < grid_.cells.size() && (grid_.cells[cell] == 0 || before.at(cell) == 0)) ++cell;
  if (cell == grid_.cells.size()) return {};
  return Explainer::afterFilling(before, grid_, cell, words);
}

Picture Sudoku::draw() const { return sudoku::detail::drawToShow(puzzle_, grid_, alphabet_); }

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
