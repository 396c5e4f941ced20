#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace backtrack::queens::detail {

/// The rows of a board that still need a queen. As many columns as rows must be without a queen.
struct OpenRows {
  /// This many rows are counted in a few milliseconds.
  static constexpr std::size_t most = 14;

  /// Those that have a free square.
  std::uint32_t columns() const {
    std::uint32_t all = 0;
    for (std::size_t at = 0; at < size; ++at) all |= free[at];
    return all;
  }

  std::size_t size = 0;
  std::array<int, most> row{};
  std::array<std::uint32_t, most> free{};
};

std::uint64_t countCompletions(const OpenRows& rows);

inline constexpr std::size_t mostRowsInLanes = 13;

/// The same for at most `mostRowsInLanes` rows, which are filled in the order given.
std::uint64_t countInOrder(const OpenRows& rows);

}  // namespace backtrack::queens::detail
