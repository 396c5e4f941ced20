#pragma once

#include <backtrack/printing.hpp>
#include <backtrack/problems/combinatorics/keep.hpp>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack {

/// The ways to split the items into blocks. A choice is the block that the next item joins, or one
/// past the last for a new block, and the solutions come in the lexicographic order of the choices.
///
/// The prefix that `keep` sees is the blocks so far: a partition of the first few items.
template <std::copyable T, combinatorics::detail::PrefixPredicate<std::vector<T>> Keep =
                               combinatorics::detail::KeepAll>
class SetPartitions {
 public:
  explicit SetPartitions(std::vector<T> items, Keep keep = {})
      : items_(std::move(items)), keep_(std::move(keep)) {}

  const std::vector<std::vector<T>>& state() const { return blocks_; }
  bool isSolution() const { return placed_ == items_.size(); }
  auto choices() const { return std::views::iota(std::size_t{0}, blocks_.size() + 1); }
  bool isSafe(std::size_t /*block*/) const { return true; }

  bool apply(std::size_t block) {
    if (block == blocks_.size()) blocks_.emplace_back();
    blocks_[block].push_back(items_[placed_++]);
    return combinatorics::detail::keeps(keep_, blocks_);
  }

  void undo(std::size_t block) {
    --placed_;
    blocks_[block].pop_back();
    if (blocks_[block].empty()) blocks_.pop_back();
  }

  std::string describe(std::size_t block) const {
    return printing::concat<T>(items_[placed_]) + printing::concat(" into block ", block);
  }

 private:
  std::vector<T> items_;
  std::vector<std::vector<T>> blocks_;
  std::size_t placed_ = 0;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
