#pragma once

#include <backtrack/picture.hpp>
#include <backtrack/problems/sudoku/detail/pencil_marks.hpp>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "plain/words.hpp"

namespace backtrack::sudoku::detail {

class Explainer {
 public:
  static Consequences afterClues(const Grid& puzzle, Words words);
  /// `grid` has the cell filled, and `before` does not.
  static Consequences afterFilling(PencilMarks before, const Grid& grid, std::size_t cell,
                                   Words words);

 private:
  Explainer(PencilMarks marks, Words words) : marks_(std::move(marks)), words_(words) {}

  const Layout& layout() const { return *marks_.layout_; }
  void strikeFromPeers(std::size_t cell);
  Consequences reason();
  void noteLosses(const std::vector<Values>& before,
                  const std::function<std::string(std::size_t)>& why);
  std::string whyLocked(std::size_t unit, std::size_t cell, Values before) const;
  std::size_t placesFor(std::size_t unit, Values value, const std::vector<Values>& marks) const;
  void explainUnmatchable(std::size_t unit);
  void explainEmptyCell();
  void explainNextCell();

  PencilMarks marks_;
  Words words_;
  std::vector<int> filled_;
  Consequences all_;
};

}  // namespace backtrack::sudoku::detail
