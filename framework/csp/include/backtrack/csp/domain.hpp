#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// The values that a variable may still take, as a range in rising order. It owns its data, and
/// is small however wide it is.
class Domain {
 public:
  using Run = std::pair<int, int>;  ///< The first and the last of some consecutive values.

  class Iterator {
   public:
    using value_type = int;
    using reference = int;
    using pointer = void;
    using difference_type = std::int64_t;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    explicit Iterator(const Run* run) : run_(run) {}

    int operator*() const { return static_cast<int>(run_->first + step_); }
    bool operator==(const Iterator&) const = default;

    Iterator& operator++() {
      if (run_->first + step_++ == run_->second) *this = Iterator(run_ + 1);
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, std::next(*this)); }

   private:
    const Run* run_ = nullptr;
    std::int64_t step_ = 0;
  };

  using value_type = int;
  using const_iterator = Iterator;

  Domain() = default;
  explicit Domain(std::vector<Run> runs) : runs_(std::move(runs)) {}

  Iterator begin() const { return Iterator(runs_.data()); }
  Iterator end() const { return Iterator(runs_.data() + runs_.size()); }
  const std::vector<Run>& runs() const { return runs_; }

  bool empty() const { return runs_.empty(); }
  /// These two throw std::out_of_range if it is empty.
  int min() const { return runs_.at(0).first; }
  int max() const { return runs_.at(runs_.size() - 1).second; }

  std::size_t size() const {
    std::size_t values = 0;
    for (const auto& [first, last] : runs_) values += std::int64_t{last} - first + 1;
    return values;
  }

  bool contains(int value) const {
    const auto run = std::ranges::lower_bound(runs_, value, {}, &Run::second);
    return run != runs_.end() && run->first <= value;
  }

  /// The same without the values from `first` to `last`.
  Domain without(int first, int last) const {
    std::vector<Run> kept;
    for (const auto& [low, high] : runs_) {
      if (low < first) kept.emplace_back(low, std::min(high, first - 1));
      if (high > last) kept.emplace_back(last < low ? low : last + 1, high);
    }
    return Domain(std::move(kept));
  }

  bool operator==(const Domain&) const = default;
  // Older libc++ has no <=> for vectors.
  std::strong_ordering operator<=>(const Domain& other) const {
    if (runs_ == other.runs_) return std::strong_ordering::equal;
    return runs_ < other.runs_ ? std::strong_ordering::less : std::strong_ordering::greater;
  }

 private:
  std::vector<Run> runs_;
};

}  // namespace backtrack::csp
