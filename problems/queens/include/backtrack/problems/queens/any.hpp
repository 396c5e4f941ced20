#pragma once

// One solution of a large board.

#include <backtrack/limits.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

namespace backtrack::queens {

/// A solution from a closed form, in O(n); there is none for 2 and 3.
std::optional<std::vector<int>> construct(int n);

/// A random completion of a position, by FewestFirst with restarts, and by learning where that
/// gets nowhere. If there is none, the status `exhausted` proves it.
Result<std::optional<std::vector<int>>> findAny(int n, const Rules& rules, std::uint64_t seed,
                                                const Limits& limits = {});

/// Branches on the row or column with the fewest free squares, from a random square on.
/// A step takes time in proportion to the rows without a queen.
class FewestFirst {
 public:
  FewestFirst(int n, const Rules& rules, std::uint64_t seed);

  /// The column of each row's queen, or -1.
  const std::vector<int>& state() const { return queens_; }

  auto choices() const {
    const Branch branch = chooseBranch();
    return std::views::iota(0, branch.squares) |
           std::views::transform([this, branch](int step) { return squareAt(branch, step); });
  }

  bool isSafe(Square square) const { return !isAttacked(square) && !isBlocked(square); }
  void apply(Square square);
  void undo(Square square);
  bool isSolution() const { return open_ == 0; }

  Remark describe(Square square) const { return detail::describe(n_, square); }

 private:
  /// The rows, or the columns. The first `open_` of `order` have no queen.
  struct Lines {
    explicit Lines(int n);
    void swapPlaces(int one, int other);

    std::vector<int> order;
    std::vector<int> placeOf;
    std::vector<int> freeSquares;
    std::vector<int> formerPlace;  // of each line with a queen, for undo
  };

  struct Branch {
    bool onRow;
    int line;
    int squares;
    int offset;
  };

  bool isAttacked(Square square) const {
    return (sums_[square.row + square.column] | differences_[square.row - square.column + n_]) != 0;
  }
  bool isBlocked(Square square) const;
  Branch chooseBranch() const;
  Square squareAt(const Branch& branch, int step) const;
  void recount(Square queen, int change);

  int n_;
  int open_;
  std::uint64_t seed_;
  std::vector<int> queens_;
  Lines rows_;
  Lines columns_;
  std::vector<std::uint8_t> sums_;
  std::vector<std::uint8_t> differences_;
  std::vector<std::vector<int>> blocked_;  // the sorted columns of each row
};

}  // namespace backtrack::queens
