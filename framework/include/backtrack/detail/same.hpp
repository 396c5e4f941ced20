#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <memory>
#include <ranges>
#include <type_traits>

namespace backtrack::detail {

/// Equality that also serves plain structs with no `==`, and containers of them.
template <class T>
bool same(const T& left, const T& right) {
  if constexpr (std::ranges::random_access_range<const T>) {
    using Element = std::ranges::range_value_t<const T>;
    return std::ranges::equal(left, right, same<Element>);
  } else if constexpr (std::equality_comparable<T>) {
    return left == right;
  } else {
    static_assert(std::has_unique_object_representations_v<T>,
                  "checked() compares states and choices: add `bool operator==(const T&) const = "
                  "default;` to this type");
    return std::memcmp(std::addressof(left), std::addressof(right), sizeof(T)) == 0;
  }
}

}  // namespace backtrack::detail
