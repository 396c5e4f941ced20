#pragma once

#include <backtrack/picture.hpp>
#include <backtrack/problems/sudoku/detail/board.hpp>
#include <backtrack/problems/sudoku/grid.hpp>
#include <backtrack/set_bits.hpp>
#include <boost/align/aligned_allocator_adaptor.hpp>
#include <cstddef>
#include <vector>

namespace backtrack {

/// Sudoku tuned for 9 by 9. It has the same solutions as `Sudoku`, though not in the same order.
///
/// The constructor and `apply` fill in all that is forced, so every node below the root is a guess
/// and an easy puzzle is solved at the root, without allocating.
class FastSudoku {
 public:
  /// A digit, counted from 0, for the cell that the current node guesses at.
  using Choice = int;

  /// Throws std::invalid_argument as sudoku::validate does, and for any box but 3 by 3.
  explicit FastSudoku(const sudoku::Grid& puzzle);

  /// The cells that are known so far. A dead end shows what was known before it.
  sudoku::Grid state() const;
  auto choices() const { return setBits(board().guessDigits); }
  bool isSafe(Choice /*digit*/) const { return true; }

  bool apply(Choice digit) {
    if (depth_ == boards_.size()) boards_.resize(2 * depth_ + firstBoards);
    const sudoku::detail::Board& parent = board();
    return sudoku::detail::guessDigit(parent, digit, boards_[depth_++]);
  }

  void undo(Choice /*digit*/) { --depth_; }
  bool isSolution() const { return board().solved; }

  Remark describe(Choice digit) const;

 private:
  static constexpr std::size_t firstBoards = 3;  // most puzzles need no more

  // The C library's aligned allocation is slow enough to show in a batch of easy puzzles.
  using Allocator =
      boost::alignment::aligned_allocator_adaptor<std::allocator<sudoku::detail::Board>>;

  const sudoku::detail::Board& board() const { return depth_ == 0 ? root_ : boards_[depth_ - 1]; }

  sudoku::detail::Board root_;
  std::vector<sudoku::detail::Board, Allocator> boards_;  // the first depth_ are the path
  std::size_t depth_ = 0;
};

}  // namespace backtrack
