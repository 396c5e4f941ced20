#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace backtrack::permutations {

struct Options {
  std::optional<std::size_t> length{};  ///< Arrange only this many of the items.
  bool derangements = false;            ///< No position may hold an item equal to its first one.
};

namespace detail {

/// Items without `==` are all different.
template <class T>
bool equal(const T& one, const T& other) {
  if constexpr (std::equality_comparable<T>) {
    return one == other;
  } else {
    return false;
  }
}

/// For each item, the position of the first that equals it.
template <class T>
std::vector<std::size_t> kindsOf(const std::vector<T>& items) {
  std::vector<std::size_t> kinds;
  if constexpr (std::equality_comparable<T> && std::is_default_constructible_v<std::hash<T>>) {
    std::unordered_map<T, std::size_t> firsts;
    for (const T& item : items)
      kinds.push_back(firsts.try_emplace(item, kinds.size()).first->second);
  } else {
    for (const T& item : items) {
      std::size_t first = 0;
      while (first < kinds.size() && !equal<T>(items[first], item)) ++first;
      kinds.push_back(first);
    }
  }
  return kinds;
}

}  // namespace detail
}  // namespace backtrack::permutations
