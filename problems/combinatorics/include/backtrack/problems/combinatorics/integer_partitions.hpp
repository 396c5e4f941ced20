#pragma once

#include <algorithm>
#include <backtrack/problems/combinatorics/keep.hpp>
#include <ranges>
#include <stdexcept>
#include <vector>

namespace backtrack {

/// The ways to write `n` as a sum of positive parts, each with its largest part first, in
/// lexicographic order: 1 1 1, 2 1, 3. A choice is the next part.
///
/// After a 1 only ones can follow. Most nodes would lie in those chains, so where there is no
/// `keep` to see each prefix, one choice adds them all.
template <combinatorics::detail::PrefixPredicate<int> Keep = combinatorics::detail::KeepAll>
class IntegerPartitions {
 public:
  explicit IntegerPartitions(int n, Keep keep = {}) : rest_(n), keep_(std::move(keep)) {
    if (n < 0) throw std::invalid_argument("a negative number has no partitions");
  }

  const std::vector<int>& state() const { return parts_; }
  bool isSolution() const { return rest_ == 0; }

  /// Unsigned, so that the end fits even after the greatest int.
  auto choices() const {
    const unsigned largest = parts_.empty() ? rest_ : std::min(rest_, parts_.back());
    return std::views::iota(1U, largest + 1);
  }
  bool isSafe(unsigned /*part*/) const { return true; }

  bool apply(unsigned part) {
    for (auto times = stepsIn(part); times > 0; --times) {
      rest_ -= parts_.emplace_back(static_cast<int>(part));
    }
    return combinatorics::detail::keeps(keep_, parts_);
  }

  void undo(unsigned part) {
    do {
      rest_ += static_cast<int>(part);
      parts_.pop_back();
    } while (addsAll(part) && !parts_.empty() && parts_.back() == 1);
  }

  std::size_t stepsIn(unsigned part) const { return addsAll(part) ? rest_ : 1; }

 private:
  static bool addsAll(unsigned part) {
    return part == 1 && std::same_as<Keep, combinatorics::detail::KeepAll>;
  }

  std::vector<int> parts_;
  int rest_;
  [[no_unique_address]] Keep keep_;
};

}  // namespace backtrack
