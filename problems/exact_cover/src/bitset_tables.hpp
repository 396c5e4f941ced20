#pragma once

#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::cover::detail {

struct Bitsets::Tables {
  /// Each row of `holders` is padded to a multiple of this many items.
  static constexpr std::size_t widestVector = 8;

  explicit Tables(const Matrix& matrix);

  std::size_t words;
  std::size_t primaries;
  std::size_t stride;
  /// At [option * words + word], the options that can stand beside it. A last row keeps them all.
  std::vector<std::uint64_t> compatible;
  /// At [word * stride + item], the options that hold the item.
  std::vector<std::uint64_t> holders;
};

struct Narrowed {
  std::uint32_t words;
  std::uint32_t offers;
};

/// Writes the live words that are left beside `option` directly after `live`, and the options of
/// the item to branch on to `offers`.
Narrowed narrow(const Bitsets::Tables& tables, std::span<Bitsets::Word> live, std::size_t option,
                std::size_t uncovered, std::uint32_t* offers);

}  // namespace backtrack::cover::detail
