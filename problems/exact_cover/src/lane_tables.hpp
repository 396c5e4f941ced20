#pragma once

#include <backtrack/problems/exact_cover/live_options.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::cover::detail {

/// The primary items stand side by side in groups, padded with covered ones. A group has as many
/// rows of words as its largest item needs, and an item's lane runs down them. The lowest bit of a
/// lane says that the item is uncovered, and the rest are its options, in input order.
struct Lanes::Tables {
  static constexpr std::size_t groupSize = 16;  // the words of the widest vector
  static constexpr std::size_t wordBits = 32;

  explicit Tables(const Matrix& matrix);

  /// The first word of an item's lane. Each further one is `groupSize` on.
  std::size_t laneOf(std::size_t item) const {
    return groupStarts[item / groupSize] + item % groupSize;
  }

  std::size_t options;
  int itemBits;                          // enough for the number of any item
  std::vector<std::size_t> groupStarts;  // and the end of the last group
  std::size_t width;
  /// The lanes before any option is taken.
  std::vector<std::uint32_t> root;
  /// At [option * width + word], the bits that stay when the option is taken. A last row keeps all.
  AlignedVector<std::uint32_t> kept;
  /// At [word * wordBits + bit], the option that the bit stands for.
  std::vector<std::uint32_t> optionAt;
};

/// The kernel for this processor.
Lanes::Kernel chooseLaneKernel(const Lanes::Tables& tables);

}  // namespace backtrack::cover::detail
