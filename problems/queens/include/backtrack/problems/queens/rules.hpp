#pragma once

#include <backtrack/problems/queens/board.hpp>
#include <vector>

namespace backtrack::queens {

/// Which of a board's solutions are wanted.
struct Rules {
  std::vector<Square> placed{};   ///< These squares hold a queen.
  std::vector<Square> blocked{};  ///< These hold none.
  bool unique = false;  ///< Only the smallest of each class under rotation and reflection.

  bool hasPosition() const { return !placed.empty() || !blocked.empty(); }
};

/// The rules with their squares sorted and without repeats. Throws std::invalid_argument for a
/// square off the board, queens that attack each other, a queen on a blocked square, or `unique`
/// with a position, which has no symmetry to remove.
Rules validated(int n, Rules rules);

/// A board with its placed queens and blocked squares marked.
Picture draw(int n, const std::vector<int>& columns, const Rules& rules);

namespace detail {
/// Adds the placed queens with their lines, and the blocked squares.
void drawRules(Picture& picture, const Rules& rules);
}  // namespace detail

/// Whether no rotation or reflection of this solution comes before it.
bool isSmallestOfItsClass(const std::vector<int>& columns);

}  // namespace backtrack::queens
