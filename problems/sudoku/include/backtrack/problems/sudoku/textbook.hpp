#pragma once

#include <backtrack/picture.hpp>
#include <backtrack/problems/sudoku/grid.hpp>
#include <cstddef>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {
namespace sudoku::detail {
struct Layout;
}

/// Sudoku as the textbooks search it: each value in turn in the first empty cell, with no
/// propagation. It is here to be compared with `Sudoku`, and can take very long.
class TextbookSudoku {
 public:
  /// It takes the arguments of `Sudoku`, and throws as that does.
  explicit TextbookSudoku(sudoku::Grid puzzle, std::string alphabet = "");

  const sudoku::Grid& state() const { return grid_; }
  auto choices() const { return std::views::iota(1, static_cast<int>(grid_.box.side()) + 1); }
  bool isSafe(int value) const { return isCandidate(value) && !peerWith(value); }
  void apply(int value) { grid_.cells[blanks_[filled_++]] = static_cast<std::uint8_t>(value); }
  void undo(int /*value*/) { grid_.cells[blanks_[--filled_]] = 0; }
  bool isSolution() const { return filled_ == blanks_.size(); }

  Remark describe(int value) const;
  Remark whyUnsafe(int value) const;
  Consequences consequences() const;
  Picture draw() const;

 private:
  bool isCandidate(int value) const {
    return puzzle_.candidates.empty() || (puzzle_.candidates[blanks_[filled_]] >> value & 1) != 0;
  }
  /// A cell with that value in the row, the column or the box of the first empty cell.
  std::optional<std::size_t> peerWith(int value) const;

  sudoku::Grid puzzle_;
  sudoku::Grid grid_;
  std::string alphabet_;
  std::shared_ptr<const sudoku::detail::Layout> layout_;
  std::vector<std::size_t> blanks_;  // the puzzle's empty cells, in order
  std::size_t filled_ = 0;
};

}  // namespace backtrack
