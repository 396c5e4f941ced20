#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace backtrack::queens::detail {

/// The rows of a board that still need a queen, in the order in which to fill them. As many
/// columns as rows must be without a queen.
struct OpenRows {
  /// The kernel counts this many rows in a few milliseconds.
  static constexpr std::size_t most = 14;

  std::size_t size = 0;
  std::array<int, most> row{};
  std::array<std::uint32_t, most> free{};
};

std::uint64_t countCompletions(const OpenRows& rows);

}  // namespace backtrack::queens::detail
