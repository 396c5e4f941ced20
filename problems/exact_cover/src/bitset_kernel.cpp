// Finds the item to branch on in bitsets. An item's live options are counted with one AND and one
// count of bits for each word. It is compiled for each kind of processor, because plain x86-64 has
// no instruction to count bits.

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "bitset_tables.hpp"
#include "item_key.hpp"
#include "vector_targets.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::cover::detail::HWY_NAMESPACE {

using Tables = Bitsets::Tables;
using Word = Bitsets::Word;

// Highway gives later targets lower numbers.
#if HWY_TARGET <= HWY_AVX3_DL
namespace hn = hwy::HWY_NAMESPACE;

/// Counts eight items at once. Without an instruction for it, that is slower than one at a time.
std::uint64_t leastKey(const Tables& tables, std::span<const Word> live,
                       const std::uint64_t* uncovered) {
  const hn::CappedTag<std::uint64_t, Tables::widestVector> tag;
  auto least = hn::Set(tag, noKey);
  for (std::size_t column = 0; column < tables.primaryColumns; column += hn::Lanes(tag)) {
    // LoadMaskBits may read eight bytes.
    const std::array<std::uint8_t, 8> open{
        static_cast<std::uint8_t>(uncovered[column / 64] >> column % 64)};
    if (open[0] == 0) continue;
    auto options = hn::Zero(tag);
    for (const Word word : live) {
      const auto holders = hn::LoadU(tag, tables.row(word.index) + column);
      options = hn::Add(options, hn::PopulationCount(hn::And(holders, hn::Set(tag, word.bits))));
    }
    const auto keys = hn::Or(hn::ShiftLeft<32>(options), hn::LoadU(tag, &tables.primaryAt[column]));
    const auto counted =
        hn::And(hn::LoadMaskBits(tag, open.data()),
                hn::FirstN(tag, std::min(hn::Lanes(tag), tables.primaryColumns - column)));
    least = hn::IfThenElse(counted, hn::Min(least, keys), least);
  }
  return hn::GetLane(hn::MinOfLanes(tag, least));
}
#else
std::uint64_t leastKey(const Tables& tables, std::span<const Word> live,
                       const std::uint64_t* uncovered) {
  std::uint64_t least = noKey;
  for (std::size_t first = 0; first < tables.primaryColumns; first += 64) {
    for (std::uint64_t rest = uncovered[first / 64]; rest != 0; rest &= rest - 1) {
      const std::size_t column = first + std::countr_zero(rest);
      if (column >= tables.primaryColumns) break;
      std::uint64_t options = 0;
      for (const Word word : live)
        options += std::popcount(word.bits & tables.row(word.index)[column]);
      least = std::min(least, keyOf(options, tables.primaryAt[column]));
      if (options == 0) return least;
    }
  }
  return least;
}
#endif

}  // namespace backtrack::cover::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::cover::detail {

Bitsets::Kernel chooseBitsetKernel() { return BACKTRACK_DISPATCH(leastKey); }

}  // namespace backtrack::cover::detail
#endif
