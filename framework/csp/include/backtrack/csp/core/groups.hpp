#pragma once

#include <algorithm>
#include <backtrack/csp/core/numbers.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace backtrack::csp::core {

/// A list for each key, end to end in one block. What is added can be read after the next `seal`.
template <class T>
class Groups {
 public:
  void add(std::size_t key, T item) { added_.emplace_back(static_cast<Index>(key), item); }

  void seal(std::size_t keys) {
    const std::vector<Index> oldStarts = std::exchange(starts_, std::vector<Index>(keys + 2));
    for (std::size_t key = 0; key + 2 < oldStarts.size(); ++key)
      starts_[key + 2] = oldStarts[key + 1] - oldStarts[key];
    for (const auto& [key, item] : added_) ++starts_[key + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    // Filling a list moves its start, which stands one place late, to that of the next.
    const std::vector<T> oldItems = std::exchange(items_, std::vector<T>(starts_.back()));
    for (std::size_t key = 0; key + 2 < oldStarts.size(); ++key) {
      for (Index place = oldStarts[key]; place < oldStarts[key + 1]; ++place)
        items_[starts_[key + 1]++] = oldItems[place];
    }
    for (const auto& [key, item] : std::exchange(added_, {})) items_[starts_[key + 1]++] = item;
  }

  std::span<const T> operator[](std::size_t key) const { return between(key, key + 1); }
  std::span<const T> between(std::size_t firstKey, std::size_t endKey) const {
    return {items_.data() + starts_[firstKey], items_.data() + starts_[endKey]};
  }

 private:
  std::vector<std::pair<Index, T>> added_;
  std::vector<Index> starts_;
  std::vector<T> items_;
};

}  // namespace backtrack::csp::core
