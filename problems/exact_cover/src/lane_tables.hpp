#pragma once

#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::cover::detail {

struct Lanes::Tables {
  /// The top bit of a lane. The bits below it are the item's options, in input order.
  static constexpr std::uint32_t uncovered = 1U << 31;
  static constexpr std::size_t laneBits = 32;
  static constexpr std::size_t widestVector = 16;
  static constexpr int itemBits = 9;

  explicit Tables(const Matrix& matrix);

  std::size_t options;
  std::size_t lanes;  // the primary items, padded with covered ones to whole vectors
  /// At [option * lanes + item], the bits that stay when the option is taken. A last row keeps all.
  AlignedVector<std::uint32_t> kept;
  /// At [item * laneBits + bit], the option that the bit stands for.
  std::vector<std::uint32_t> optionAt;
};

/// The kernel for this processor.
Lanes::Kernel chooseLaneKernel();

}  // namespace backtrack::cover::detail
