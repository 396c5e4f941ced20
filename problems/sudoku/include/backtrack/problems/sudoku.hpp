#pragma once

#include <backtrack/picture.hpp>
#include <backtrack/problems/sudoku/detail/pencil_marks.hpp>
#include <backtrack/problems/sudoku/grid.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace backtrack {

/// Sudoku of any box shape, from 4 by 4 to 25 by 25: the model to read first.
///
/// Each node fills one cell, the one with the fewest values left. A forced cell is therefore a
/// node with a single choice, and the tree forks only where a person would have to guess.
class Sudoku {
 public:
  struct Choice {
    std::size_t cell = 0;  ///< An index into `Grid::cells`.
    int value = 0;

    bool operator==(const Choice&) const = default;
  };

  /// Throws std::invalid_argument as sudoku::validate does.
  explicit Sudoku(sudoku::Grid puzzle);
  /// Traces and pictures spell the values with `alphabet`: a symbol for each, or empty for numbers.
  Sudoku(sudoku::Grid puzzle, std::string alphabet);

  const sudoku::Grid& state() const { return grid_; }
  /// The values pencilled into the next cell, in ascending order.
  std::vector<Choice> choices() const;
  /// True of all that `choices` offers, so the search never rejects one.
  bool isSafe(Choice choice) const;
  bool apply(Choice choice);
  void undo(Choice choice);
  bool isSolution() const { return marks_.back().blanks() == 0; }

  Remark describe(Choice choice) const;
  Consequences consequences() const;
  Picture draw() const;

 private:
  sudoku::Grid puzzle_;
  sudoku::Grid grid_;
  std::string alphabet_;
  std::vector<sudoku::detail::PencilMarks> marks_;  // one for each node of the path
};

namespace sudoku {

/// A picture of `filled`, with the clues of `puzzle` marked as given and the rest as placed.
/// Throws std::invalid_argument if the two differ in shape.
Picture draw(const Grid& puzzle, const Grid& filled);

}  // namespace sudoku
}  // namespace backtrack
