#pragma once

#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::cover::detail {

struct Bitsets::Tables {
  /// Each row of `holders` is padded to a multiple of this many items.
  static constexpr std::size_t widestVector = 8;
  static constexpr std::size_t mostPrimaries = 8 * sizeof(ItemSet);

  explicit Tables(const Matrix& matrix);

  std::size_t options;
  std::size_t words;
  std::size_t primaries;
  std::size_t stride;
  /// At [option * words + word], the options that can stand beside it. A last row keeps them all.
  AlignedVector<std::uint64_t> compatible;
  /// The primary items of each option, and a last empty set.
  std::vector<ItemSet> covers;
  /// At [word * stride + item], the options that hold the item.
  AlignedVector<std::uint64_t> holders;
};

/// The kernel for this processor.
Bitsets::Kernel chooseBitsetKernel();

}  // namespace backtrack::cover::detail
