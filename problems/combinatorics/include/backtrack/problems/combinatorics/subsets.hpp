#pragma once

#include <backtrack/printing.hpp>
#include <backtrack/problems/combinatorics/keep.hpp>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// All subsets of the items, in the lexicographic order of their positions: {}, {a}, {a, b}, {b}.
/// A choice is the position of the next item, and every node is a solution.
template <std::copyable T,
          combinatorics::detail::PrefixPredicate<T> Keep = combinatorics::detail::KeepAll>
class Subsets {
 public:
  static constexpr bool solutionsExtend = true;

  explicit Subsets(std::vector<T> items, Keep keep = {})
      : items_(std::move(items)), keep_(std::move(keep)) {}

  const std::vector<T>& state() const { return chosen_; }
  bool isSolution() const { return true; }
  auto choices() const { return std::views::iota(firstFree_[chosen_.size()], items_.size()); }
  bool isSafe(std::size_t /*position*/) const { return true; }

  bool apply(std::size_t position) {
    chosen_.push_back(items_[position]);
    firstFree_[chosen_.size()] = position + 1;
    return combinatorics::detail::keeps(keep_, chosen_);
  }

  void undo(std::size_t /*position*/) { chosen_.pop_back(); }

  std::string describe(std::size_t position) const { return printing::concat<T>(items_[position]); }

 private:
  std::vector<T> items_;
  std::vector<T> chosen_;
  std::vector<std::size_t> firstFree_ = std::vector<std::size_t>(items_.size() + 1);  // by depth
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
