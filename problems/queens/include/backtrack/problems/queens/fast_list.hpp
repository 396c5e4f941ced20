#pragma once

#include <backtrack/problems/queens/ladder.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace backtrack {

/// Lists the solutions of `Queens` in the same order, sooner, for n up to 64. The first rows are
/// searched with bitmasks; then one choice fills the last ten, in every way that is a solution.
class FastQueens {
 public:
  static constexpr int tailRows = 10;

  /// The columns of one row or of the last rows, in six bits each with the last row lowest.
  using Choice = std::uint64_t;

  explicit FastQueens(int n)
      : n_(queens::detail::validSize(n)), tailStart_(std::max(n - tailRows, 0)), tracker_(n) {}

  const std::vector<int>& state() const { return columns_; }
  std::vector<Choice> choices() const;
  bool isSafe(Choice /*choice*/) const { return true; }
  bool isSolution() const { return row() == n_; }

  void apply(Choice choice) {
    if (row() < tailStart_) tracker_.place(row(), static_cast<int>(choice));
    for (std::size_t left = stepsIn(choice); left-- > 0;) {
      columns_.push_back(static_cast<int>((choice >> (6 * left)) % 64));
    }
  }

  void undo(Choice /*choice*/) { columns_.resize(std::min(row() - 1, tailStart_)); }

  std::size_t stepsIn(Choice /*choice*/) const { return row() < tailStart_ ? 1 : n_ - row(); }

  std::string describe(Choice choice) const;
  Consequences consequences() const;
  Picture draw() const { return queens::draw(n_, columns_); }

 private:
  int row() const { return static_cast<int>(columns_.size()); }

  int n_;
  int tailStart_;
  std::vector<int> columns_;
  queens::BitmaskTracker tracker_;
};

}  // namespace backtrack
