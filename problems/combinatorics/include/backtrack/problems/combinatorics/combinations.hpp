#pragma once

#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/combinatorics/keep.hpp>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// The ways to take `k` of the items, in the lexicographic order of their positions.
/// A choice is the position of the next item.
template <std::copyable T,
          combinatorics::detail::PrefixPredicate<T> Keep = combinatorics::detail::KeepAll>
class Combinations {
 public:
  Combinations(std::vector<T> items, std::size_t k, Keep keep = {})
      : items_(std::move(items)), missing_(k), keep_(std::move(keep)) {}

  const std::vector<T>& state() const { return chosen_; }
  bool isSolution() const { return missing_ == 0; }

  /// A later position would leave too few items for the rest.
  auto choices() const {
    const std::size_t end = missing_ > items_.size() ? 0 : items_.size() - missing_ + 1;
    return std::views::iota(firstFree_[chosen_.size()], end);
  }
  bool isSafe(std::size_t /*position*/) const { return true; }

  bool apply(std::size_t position) {
    chosen_.push_back(items_[position]);
    firstFree_[chosen_.size()] = position + 1;
    --missing_;
    return combinatorics::detail::keeps(keep_, chosen_);
  }

  void undo(std::size_t /*position*/) {
    chosen_.pop_back();
    ++missing_;
  }

  std::string describe(std::size_t position) const { return printing::concat<T>(items_[position]); }

 private:
  std::vector<T> items_;
  std::vector<T> chosen_;
  std::vector<std::size_t> firstFree_ = std::vector<std::size_t>(items_.size() + 1);  // by depth
  std::size_t missing_;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
