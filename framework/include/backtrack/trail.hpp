#pragma once

#include <backtrack/portability.hpp>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

namespace backtrack {

/// An array that can take its changes back: call `mark` in `apply` and `rollBack` in `undo`.
/// It records indices rather than addresses, so a copy of a model shares nothing with the original.
template <std::copyable T>
class Trail {
 public:
  Trail() = default;
  explicit Trail(std::vector<T> values) : values_(std::move(values)) {}
  Trail(std::size_t size, const T& value) : values_(size, value) {}

  typename std::vector<T>::const_reference operator[](std::size_t index) const {
    return values_[index];
  }
  const std::vector<T>& values() const { return values_; }
  std::size_t size() const { return values_.size(); }

  /// A change made before the first mark is permanent.
  void set(std::size_t index, T value) {
    if (!marks_.empty()) changes_.emplace_back(index, std::move(values_[index]));
    values_[index] = std::move(value);
  }

  void mark() { marks_.push_back(changes_.size()); }

  /// Takes back every change since the last mark, and drops that mark.
  void rollBack() {
    for (; changes_.size() > marks_.back(); changes_.pop_back()) {
      values_[changes_.back().first] = std::move(changes_.back().second);
    }
    marks_.pop_back();
  }

 private:
  std::vector<T> values_;
  std::vector<std::pair<std::size_t, T>> changes_;
  std::vector<std::size_t> marks_;
};

}  // namespace backtrack
