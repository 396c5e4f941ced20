#include <backtrack/problems/sudoku/textbook.hpp>

#include <algorithm>
#include <utility>

#include "plain/layout.hpp"
#include "plain/words.hpp"

namespace backtrack {

TextbookSudoku::TextbookSudoku(sudoku::Grid puzzle, std::string alphabet)
    : puzzle_(std::move(puzzle)), grid_(puzzle_), alphabet_(std::move(alphabet)) {
  sudoku::validate(puzzle_);
  sudoku::detail::validateAlphabet(puzzle_, alphabet_);
  layout_ = std::make_shared<const sudoku::detail::Layout>(grid_.box);
  for (std::size_t cell = 0; cell < grid_.cells.size(); ++cell) {
    if (grid_.cells[cell] == 0) blanks_.push_back(cell);
  }
}

std::optional<std::size_t> TextbookSudoku::peerWith(int value) const {
  for (const std::size_t unit : layout_->unitsOf[blanks_[filled_]]) {
    for (const std::size_t cell : layout_->cellsOf[unit]) {
      if (grid_.cells[cell] == value) return cell;
    }
  }
  return std::nullopt;
}

Remark TextbookSudoku::describe(int value) const {
  return sudoku::detail::Words{layout_->side, alphabet_}.placing(blanks_[filled_], value);
}

Remark TextbookSudoku::whyUnsafe(int value) const {
  const auto peer = peerWith(value);
  const sudoku::detail::Words words{layout_->side, alphabet_};
  if (!isCandidate(value)) return {words.value(value) + " is not among the cell's candidates"};
  if (!peer) return {};
  const std::size_t unit =
      *std::ranges::find_if(layout_->unitsOf[blanks_[filled_]],
                            [&](std::size_t own) { return layout_->contains(own, *peer); });
  return {printing::concat(words.unit(unit), " already has ", words.value(value)), {*peer}};
}

Consequences TextbookSudoku::consequences() const {
  if (isSolution() || std::ranges::any_of(choices(), [&](int value) { return isSafe(value); })) {
    return {};
  }
  const std::size_t cell = blanks_[filled_];
  const sudoku::detail::Words words{layout_->side, alphabet_};
  return {.failure = {{words.cell(cell) + " has no value left", {cell}}}};
}

Picture TextbookSudoku::draw() const {
  return sudoku::detail::drawToShow(puzzle_, grid_, alphabet_);
}

}  // namespace backtrack
