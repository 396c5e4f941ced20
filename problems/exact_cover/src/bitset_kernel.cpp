// One step of exact cover on bitsets. Taking an option is one AND for each word of live options,
// and an item's live options are counted with one AND and one count of bits for each word. It is
// compiled for each kind of processor, because plain x86-64 has no instruction to count bits.

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "bitset_tables.hpp"

#include "vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bitset_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace backtrack::cover::detail::HWY_NAMESPACE {

using Tables = Bitsets::Tables;
using Word = Bitsets::Word;

// An item's key is its options and then its number, so the least key is the item to branch on.
constexpr int itemBits = 8;
constexpr std::uint64_t noKey = 0xFFFFFFFF;

#if HWY_TARGET == HWY_AVX3_DL
namespace hn = hwy::HWY_NAMESPACE;

/// Counts eight items at once. Without an instruction for it, that is slower than one at a time.
HWY_INLINE std::uint64_t leastKey(const Tables& tables, std::span<const Word> live,
                                  const Bitsets::ItemSet& uncovered) {
  const hn::ScalableTag<std::uint64_t> tag;
  const auto* groups = reinterpret_cast<const std::uint8_t*>(uncovered.data());
  auto least = hn::Set(tag, noKey);
  for (std::size_t item = 0; item < tables.primaries; item += Tables::widestVector) {
    if (groups[item / 8] == 0) continue;
    auto options = hn::Zero(tag);
    for (const Word word : live) {
      const auto holders = hn::LoadU(tag, &tables.holders[word.index * tables.stride + item]);
      options = hn::Add(options, hn::PopulationCount(hn::And(holders, hn::Set(tag, word.bits))));
    }
    static constexpr std::array<std::uint64_t, 8> lanes{0, 1, 2, 3, 4, 5, 6, 7};
    const auto items = hn::Add(hn::LoadU(tag, lanes.data()), hn::Set(tag, item));
    const auto key = hn::Or(hn::ShiftLeft<itemBits>(options), items);
    least = hn::IfThenElse(hn::LoadMaskBits(tag, &groups[item / 8]), hn::Min(least, key), least);
  }
  return hn::GetLane(hn::MinOfLanes(tag, least));
}
#else
HWY_INLINE std::uint64_t leastKey(const Tables& tables, std::span<const Word> live,
                                  const Bitsets::ItemSet& uncovered) {
  std::uint64_t least = noKey;
  for (std::size_t first = 0; first < tables.primaries; first += 64) {
    for (std::uint64_t rest = uncovered[first / 64]; rest != 0; rest &= rest - 1) {
      const std::size_t item = first + std::countr_zero(rest);
      std::uint64_t options = 0;
      for (const Word word : live) {
        options += std::popcount(word.bits & tables.holders[word.index * tables.stride + item]);
      }
      if (options == 0) return item;
      least = std::min(least, options << itemBits | item);
    }
  }
  return least;
}
#endif

/// Writes the `count` live options of an item. `scratch` has room for a word more than `live`.
HWY_INLINE void listOptions(const Tables& tables, std::span<const Word> live, std::size_t item,
                            std::uint32_t count, Word* scratch, std::uint32_t* offers) {
  Word* found = scratch;
  for (const Word word : live) {
    *found = {word.bits & tables.holders[word.index * tables.stride + item], word.index};
    found += found->bits != 0 ? 1 : 0;
  }
  for (std::uint32_t at = 0; at < count; ++at) {
    offers[at] = static_cast<std::uint32_t>(scratch->index * 64 + std::countr_zero(scratch->bits));
    scratch->bits &= scratch->bits - 1;
    scratch += scratch->bits == 0 ? 1 : 0;
  }
}

std::uint32_t narrow(const Tables& tables, Word* words, Bitsets::Level* parent, std::size_t option,
                     std::uint32_t* offers) {
  const std::uint64_t* compatible = &tables.compatible[option * tables.words];
  Word* const next = words + parent->end;
  std::size_t size = 0;
  for (const Word word : std::span(words + parent->begin, next)) {
    next[size] = {word.bits & compatible[word.index], word.index};
    size += next[size].bits != 0 ? 1 : 0;
  }
  const std::span<const Word> live(next, size);

  Bitsets::Level& child = parent[1];
  child.begin = parent->end;
  child.end = parent->end + size;
  for (std::size_t at = 0; at < child.uncovered.size(); ++at) {
    child.uncovered[at] = parent->uncovered[at] & ~tables.covers[option][at];
  }

  const std::uint64_t key = leastKey(tables, live, child.uncovered);
  const auto count = static_cast<std::uint32_t>(key >> itemBits);
  if (count == 0 || key == noKey) return 0;
  listOptions(tables, live, key % (1U << itemBits), count, next + size, offers);
  return count;
}

}  // namespace backtrack::cover::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::cover::detail {

Bitsets::Kernel chooseBitsetKernel() { return BACKTRACK_DISPATCH(narrow); }

}  // namespace backtrack::cover::detail
#endif
