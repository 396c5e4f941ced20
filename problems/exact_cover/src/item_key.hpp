#pragma once

// An item's key is its number of live options and then its own number, so the item with the least
// key is the one to branch on.

#include <cstdint>
#include <limits>

namespace backtrack::cover::detail {

constexpr std::uint64_t noKey = std::numeric_limits<std::uint64_t>::max();

constexpr std::uint64_t keyOf(std::uint64_t options, std::uint64_t item) {
  return options << 32 | item;
}
constexpr std::uint32_t optionsIn(std::uint64_t key) {
  return static_cast<std::uint32_t>(key >> 32);
}
constexpr std::uint32_t itemIn(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

}  // namespace backtrack::cover::detail
