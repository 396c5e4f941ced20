#pragma once

// The predicate that prunes prefixes.

#include <algorithm>
#include <concepts>
#include <memory>
#include <span>
#include <vector>

namespace backtrack::combinatorics::detail {

struct KeepAll {
  template <class T>
  bool operator()(std::span<const T> /*prefix*/) const {
    return true;
  }
};

template <class F, class T>
concept PrefixPredicate = std::predicate<F&, std::span<const T>>;

template <class T, PrefixPredicate<T> Keep>
bool keeps(Keep& keep, const std::vector<T>& prefix) {
  if constexpr (std::same_as<Keep, KeepAll>) {
    return true;
  } else if constexpr (std::same_as<T, bool>) {
    // A vector<bool> packs its bits, so no span can show them.
    const auto unpacked = std::make_unique<bool[]>(prefix.size());  // NOLINT(*-avoid-c-arrays)
    std::ranges::copy(prefix, unpacked.get());
    return keep(std::span<const bool>(unpacked.get(), prefix.size()));
  } else {
    return keep(std::span<const T>(prefix));
  }
}

}  // namespace backtrack::combinatorics::detail
