#pragma once

#include <backtrack/problems/queens/ladder.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::queens {

/// Searches the left half of the first row. A full board then has one more choice, its reflection,
/// unless its first queen stands in the middle column, whose subtree holds both images already.
class Mirrored {
 public:
  static constexpr bool solutionsExtend = true;

  explicit Mirrored(int n) : n_(detail::validSize(n)), tracker_(n) {}

  const std::vector<int>& state() const { return columns_; }
  bool isSafe(int /*column*/) const { return true; }
  bool isSolution() const { return depth_ >= n_; }

  auto choices() const {
    if (isSolution()) return setBits(std::uint64_t{hasReflection() ? 1U : 0U});
    if (depth_ == 0) return setBits((std::uint64_t{1} << ((n_ + 1) / 2)) - 1);
    return tracker_.candidates(depth_);
  }

  void apply(int column) {
    if (depth_++ == n_) return reflect();
    tracker_.place(depth_ - 1, column);
    columns_.push_back(column);
  }

  void undo(int /*column*/) {
    if (--depth_ == n_) return reflect();
    columns_.pop_back();
  }

  /// A reflection is as deep as its original.
  std::size_t stepsIn(int /*column*/) const { return isSolution() ? 0 : 1; }

  Remark describe(int column) const {
    return isSolution() ? Remark{"the reflection"} : detail::describe(n_, {depth_, column});
  }

  Consequences consequences() const {
    if (depth_ == 0 && skipped() != 0) {
      return {{{"mirroring skips " + detail::columnsText(skipped()) +
                    " of row 0, as a solution there is the reflection of one on the left",
                detail::cellsOf(n_, 0, skipped())}}};
    }
    if (depth_ != n_ || n_ < 2)
      return depth_ < n_ ? tracker_.consequences(columns_) : Consequences{};
    return {{{hasReflection()
                  ? "its reflection is a solution too, and needs no search"
                  : "its first queen is in the middle, so the search finds its reflection"}}};
  }

  Picture draw() const {
    Picture picture = queens::draw(n_, columns_);
    // After the reflection, the search's own words are still those of the original.
    BitmaskTracker words(n_);
    for (int row = 0; const int column : columns_) words.place(row++, column);
    words.drawOn(picture, std::min(depth_, n_));
    if (isSolution()) return picture;
    for (const int column : setBits(skipped())) picture.cells[column].mark = Picture::Mark::blocked;
    return picture;
  }

 private:
  /// The right half of the first row.
  std::uint64_t skipped() const { return ((std::uint64_t{1} << (n_ / 2)) - 1) << ((n_ + 1) / 2); }

  bool hasReflection() const { return n_ > 0 && 2 * columns_[0] + 1 < n_; }

  void reflect() {
    for (int& column : columns_) column = n_ - 1 - column;
  }

  int n_;
  int depth_ = 0;
  std::vector<int> columns_;
  BitmaskTracker tracker_;
};

}  // namespace backtrack::queens
