#pragma once

#include <array>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::cover::detail {

constexpr std::size_t wordsFor(std::size_t bits) { return (bits + 63) / 64; }
constexpr std::uint64_t bitOf(std::size_t index) { return std::uint64_t{1} << (index % 64); }

/// Lists that lie end to end in one array.
template <std::copyable T>
struct Lists {
  std::span<const T> operator[](std::size_t list) const {
    return {values.data() + starts[list], values.data() + starts[list + 1]};
  }
  void endList() { starts.push_back(values.size()); }

  std::vector<T> values;
  std::vector<std::size_t> starts{0};
};

/// There is a set of options for each item, and for each colour of an item. The largest sets have a
/// column of bits, as many as fit in memory in proportion to the input. The others are only listed.
struct Bitsets::Tables {
  static constexpr std::size_t widestVector = 8;
  static constexpr std::size_t wordsPerEntry = 8;

  /// One pass over the live options applies this many columns.
  using Pass = std::array<std::uint32_t, 4>;

  /// An entry without a column clashes with the options of its item's set that are not in its
  /// colour's.
  struct ListedEntry {
    std::uint32_t item;
    std::uint32_t color;
  };

  explicit Tables(const Matrix& matrix);

  const std::uint64_t* row(std::size_t word) const { return &bits[word * stride]; }

  std::size_t words;
  std::size_t stride;
  /// At [word * stride + column], the options that clash with the column's item or colour.
  AlignedVector<std::uint64_t> bits;
  Lists<std::uint32_t> members;         // of each set
  std::vector<std::uint32_t> columnOf;  // each set, or `zeros`
  std::uint32_t zeros;                  // a column of no options

  /// The primary items: first those with a column, by column, and then the listed ones.
  AlignedVector<std::uint64_t> primaryAt;
  std::size_t primaries;
  std::size_t primaryColumns = 0;

  // Of each option.
  Lists<Pass> passes;
  Lists<ListedEntry> listed;
  Lists<Word> covers;  // its places in `primaryAt`
};

/// The kernel for this processor.
Bitsets::Kernel chooseBitsetKernel();

}  // namespace backtrack::cover::detail
