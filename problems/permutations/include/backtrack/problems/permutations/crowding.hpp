#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace backtrack::permutations::detail {

/// Sees when a derangement of repeated items cannot be finished, long before its last position.
/// The positions that started with one kind of item need as many unused items of other kinds, and
/// by Hall's marriage theorem nothing more is needed.
class Crowding {
 public:
  Crowding() = default;

  /// `kinds` is the kind of the item that each position started with.
  Crowding(const std::vector<std::size_t>& kinds, std::size_t length)
      : started_(kinds), pool_(kinds), load_(kinds.size()) {
    std::ranges::sort(pool_);
    for (std::size_t place = 0; place < kinds.size(); ++place)
      load_[kinds[place]] += place < length ? 2 : 1;
  }

  bool isWatching() const { return !load_.empty(); }

  /// Follows the item at `place` to the position `end`, and says whether the rest can be filled.
  bool take(std::size_t end, std::size_t place) {
    std::rotate(at(end), at(place), at(place + 1));
    --load_[pool_[end]];
    --load_[started_[end]];
    return std::ranges::max(load_) < pool_.size() - end;
  }

  /// After `take` has said no, the first position of a kind that cannot be moved aside.
  std::optional<std::size_t> crowdedKind(std::size_t end) const {
    const auto most = std::ranges::max_element(load_);
    if (*most < pool_.size() - end) return std::nullopt;
    return most - load_.begin();
  }

  void putBack(std::size_t end, std::size_t place) {
    ++load_[pool_[end]];
    ++load_[started_[end]];
    std::rotate(at(end), at(end + 1), at(place + 1));
  }

 private:
  std::vector<std::size_t>::iterator at(std::size_t place) {
    return pool_.begin() + static_cast<std::ptrdiff_t>(place);
  }

  std::vector<std::size_t> started_;
  std::vector<std::size_t> pool_;  // the kinds, in the order of the model's array
  std::vector<std::size_t> load_;  // of each kind: its unused items and its unfilled positions
};

}  // namespace backtrack::permutations::detail
