#pragma once

// N-Queens by hand-written recursion, and the same algorithms as a user would write them as models.

#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdint>

namespace bench {

inline std::uint64_t bitmaskRecursion(std::uint32_t board, std::uint32_t columns = 0,
                                      std::uint32_t left = 0, std::uint32_t right = 0) {
  if (columns == board) return 1;
  std::uint64_t total = 0;
  for (std::uint32_t free = board & ~(columns | left | right); free != 0; free &= free - 1) {
    const std::uint32_t queen = free & -free;
    total += bitmaskRecursion(board, columns | queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return total;
}

struct BitmaskModel {
  std::uint32_t board;
  std::uint32_t columns = 0;
  std::uint64_t left = 0;  // rotated, so that no bit is lost and undo can rotate it back
  std::uint64_t right = 0;

  std::uint32_t state() const { return columns; }
  auto choices() const {
    return backtrack::setBits(board & ~static_cast<std::uint32_t>(columns | left | right));
  }
  bool isSafe(int /*column*/) const { return true; }
  bool isSolution() const { return columns == board; }

  void apply(int column) {
    const std::uint32_t queen = 1U << column;
    columns |= queen;
    left = std::rotl(left | queen, 1);
    right = std::rotr(right | queen, 1);
  }

  void undo(int column) {
    const std::uint32_t queen = 1U << column;
    columns ^= queen;
    left = std::rotr(left, 1) ^ queen;
    right = std::rotl(right, 1) ^ queen;
  }
};

/// For `copied`, so it has no undo and may lose the bits that leave the board.
struct BitmaskState {
  std::uint32_t board;
  std::uint32_t columns = 0;
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  std::uint32_t state() const { return columns; }
  auto choices() const { return backtrack::setBits(board & ~(columns | left | right)); }
  bool isSafe(int /*column*/) const { return true; }
  bool isSolution() const { return columns == board; }

  void apply(int column) {
    const std::uint32_t queen = 1U << column;
    columns |= queen;
    left = (left | queen) << 1;
    right = (right | queen) >> 1;
  }
};

struct ArrayRecursion {
  int n;
  std::array<int, 32> queens{};
  std::array<bool, 64> columns{};
  std::array<bool, 64> sums{};
  std::array<bool, 64> differences{};

  std::uint64_t count(int row = 0) {
    if (row == n) return 1;
    std::uint64_t total = 0;
    for (int column = 0; column < n; ++column) {
      if (columns[column] || sums[row + column] || differences[row - column + n]) continue;
      columns[column] = sums[row + column] = differences[row - column + n] = true;
      queens[row] = column;
      total += count(row + 1);
      columns[column] = sums[row + column] = differences[row - column + n] = false;
    }
    return total;
  }
};

struct ArrayModel {
  int n;
  int row = 0;
  std::array<int, 32> queens{};
  std::array<bool, 64> columns{};
  std::array<bool, 64> sums{};
  std::array<bool, 64> differences{};

  const auto& state() const { return queens; }
  auto choices() const { return std::views::iota(0, n); }
  bool isSolution() const { return row == n; }

  bool isSafe(int column) const {
    return !columns[column] && !sums[row + column] && !differences[row - column + n];
  }

  void apply(int column) {
    columns[column] = sums[row + column] = differences[row - column + n] = true;
    queens[row++] = column;
  }

  void undo(int column) {
    queens[--row] = 0;
    columns[column] = sums[row + column] = differences[row - column + n] = false;
  }
};

}  // namespace bench
