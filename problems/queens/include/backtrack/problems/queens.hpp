#pragma once

// N-Queens: place n queens on an n by n board so that none attacks another.
//
// Each row must hold exactly one queen, so the search goes row by row and chooses a column. Two
// queens then attack each other only if they share a column, a value of r + c (a diagonal like /)
// or a value of r - c (a diagonal like \). A tracker remembers which of those are taken.

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/queens/board.hpp>
#include <boost/dynamic_bitset.hpp>
#include <concepts>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {
namespace queens {

namespace detail {
/// The same as `!a && !b && !c`, with one branch to mispredict in place of three.
constexpr bool noneOf(bool a, bool b, bool c) {
  return (static_cast<int>(a) | static_cast<int>(b) | static_cast<int>(c)) == 0;
}
}  // namespace detail

template <class T>
concept Tracker = std::constructible_from<T, int> && requires(T& tracker, int row, int column) {
  { std::as_const(tracker).candidates(row) } -> std::ranges::input_range;
  { std::as_const(tracker).isFree(row, column) } -> std::same_as<bool>;
  tracker.place(row, column);
  tracker.remove(row, column);
};

/// One bit for each column and diagonal, so that every operation takes constant time.
class BitsetTracker {
 public:
  explicit BitsetTracker(int n) : n_(n), columns_(n), sums_(2UL * n), differences_(2UL * n) {}

  auto candidates(int /*row*/) const { return std::views::iota(0, n_); }

  bool isFree(int row, int column) const {
    // r - c can be negative; adding n makes it an index.
    return detail::noneOf(columns_[column], sums_[row + column], differences_[row - column + n_]);
  }

  void place(int row, int column) { flip(row, column); }
  void remove(int row, int column) { flip(row, column); }

 private:
  void flip(int row, int column) {
    columns_.flip(column);
    sums_.flip(row + column);
    differences_.flip(row - column + n_);
  }

  int n_;
  boost::dynamic_bitset<> columns_;
  boost::dynamic_bitset<> sums_;
  boost::dynamic_bitset<> differences_;
};

}  // namespace queens

/// The state is the column of each row's queen. <backtrack/problems/queens/ladder.hpp> has other
/// trackers, slower and faster.
template <queens::Tracker Tracker>
class BasicQueens {
 public:
  explicit BasicQueens(int n) : n_(queens::detail::validSize(n)), tracker_(n) {}

  const std::vector<int>& state() const { return columns_; }
  auto choices() const { return tracker_.candidates(row_); }
  bool isSafe(int column) const { return tracker_.isFree(row_, column); }
  bool isSolution() const { return row_ == n_; }

  auto apply(int column) {
    columns_.push_back(column);
    return tracker_.place(row_++, column);
  }

  void undo(int column) {
    tracker_.remove(--row_, column);
    columns_.pop_back();
  }

  // Optional: what traces and the step-through page show.
  Remark describe(int column) const { return queens::detail::describe(n_, {row_, column}); }
  Remark whyUnsafe(int column) const { return queens::detail::attacker(n_, columns_, column); }

  Picture draw() const {
    Picture picture = queens::draw(n_, columns_);
    if constexpr (requires { tracker_.drawOn(picture, row_); }) tracker_.drawOn(picture, row_);
    return picture;
  }

  Consequences consequences() const {
    if constexpr (requires { tracker_.consequences(columns_); }) {
      return tracker_.consequences(columns_);
    } else {
      return {};
    }
  }

  int size() const { return n_; }

 private:
  int n_;
  int row_ = 0;
  std::vector<int> columns_;
  Tracker tracker_;
};

using Queens = BasicQueens<queens::BitsetTracker>;

/// Every solution, as rows like ".Q..".
inline std::vector<std::vector<std::string>> solveNQueens(int n) {
  std::vector<std::vector<std::string>> boards;
  for (const auto& columns : solutions(Queens{n})) boards.push_back(queens::toRows(columns));
  return boards;
}

}  // namespace backtrack
