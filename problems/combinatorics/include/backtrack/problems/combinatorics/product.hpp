#pragma once

#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/combinatorics/keep.hpp>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// The ways to take one item from each list, in the lexicographic order of their positions.
/// A choice is a position in the next list.
template <std::copyable T,
          combinatorics::detail::PrefixPredicate<T> Keep = combinatorics::detail::KeepAll>
class Product {
 public:
  explicit Product(std::vector<std::vector<T>> lists, Keep keep = {})
      : lists_(std::move(lists)), keep_(std::move(keep)) {
    // An empty list dooms every prefix, so fail at the root.
    if (std::ranges::any_of(lists_, std::ranges::empty)) lists_.front().clear();
  }

  const std::vector<T>& state() const { return chosen_; }
  bool isSolution() const { return chosen_.size() == lists_.size(); }
  auto choices() const { return std::views::iota(std::size_t{0}, nextList().size()); }
  bool isSafe(std::size_t /*position*/) const { return true; }

  bool apply(std::size_t position) {
    chosen_.push_back(nextList()[position]);
    return combinatorics::detail::keeps(keep_, chosen_);
  }

  void undo(std::size_t /*position*/) { chosen_.pop_back(); }

  std::string describe(std::size_t position) const {
    return printing::concat<T>(nextList()[position]);
  }

 private:
  const std::vector<T>& nextList() const { return lists_[chosen_.size()]; }

  std::vector<std::vector<T>> lists_;
  std::vector<T> chosen_;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
