// One step of exact cover on bitsets. Taking an option is one AND for each word of live options.
// Then the live options of all primary items are counted, one item in each vector lane. A covered
// item has none, so the step is a dead end exactly if fewer items have some than are uncovered,
// and nothing needs to remember which items are covered.

#include <bit>

#include "bitset_tables.hpp"

#define HWY_WANT_AVX3_DL  // it counts bits in one instruction
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bitset_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace backtrack::cover::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Word = Bitsets::Word;

/// The least of (options - 1) * 65536 + item over the items that have options, and how many do.
struct Census {
  std::uint64_t least;
  std::size_t items;
};

HWY_INLINE Census takeCensus(const Bitsets::Tables& tables, std::span<const Word> live) {
  const hn::CappedTag<std::uint64_t, Bitsets::Tables::widestVector> tag;
  const hn::RebindToSigned<decltype(tag)> signedTag;  // AVX2 compares only signed words
  const std::size_t lanes = hn::Lanes(tag);
  auto least = hn::Set(signedTag, 0xFFFFFFFF);
  auto item = hn::Sub(hn::Iota(tag, 0), hn::Set(tag, 0x10000));
  std::size_t items = 0;
  for (std::size_t first = 0; first < tables.primaries; first += lanes) {
    auto options = hn::Zero(tag);
    for (const Word word : live) {
      const auto holders = hn::LoadU(tag, &tables.holders[word.index * tables.stride + first]);
      options = hn::Add(options, hn::PopulationCount(hn::And(holders, hn::Set(tag, word.bits))));
    }
    items += hn::CountTrue(tag, hn::Ne(options, hn::Zero(tag)));
    const auto key = hn::And(hn::Add(hn::ShiftLeft<16>(options), item), hn::Set(tag, 0xFFFFFFFF));
    least = hn::Min(least, hn::BitCast(signedTag, key));
    item = hn::Add(item, hn::Set(tag, lanes));
  }
  return {static_cast<std::uint64_t>(hn::GetLane(hn::MinOfLanes(signedTag, least))), items};
}

Narrowed narrowInLanes(const Bitsets::Tables& tables, std::span<Word> parent, std::size_t option,
                       std::size_t uncovered, std::uint32_t* offers) {
  if (uncovered == 0) return {0, 0};
  Word* const live = parent.data() + parent.size();
  const std::uint64_t* compatible = tables.compatible.data() + option * tables.words;
  std::uint32_t words = 0;
  for (const Word word : parent) {
    live[words] = {word.bits & compatible[word.index], word.index};
    words += live[words].bits != 0 ? 1 : 0;
  }

  const Census census = takeCensus(tables, {live, words});
  if (census.items < uncovered) return {words, 0};

  // The item's words are gathered in the room of the next level, which is free until then.
  Word* found = live + words;
  const std::uint64_t* holders = tables.holders.data() + census.least % 0x10000;
  for (std::uint32_t at = 0, kept = 0; at < words; ++at) {
    found[kept] = {live[at].bits & holders[live[at].index * tables.stride], live[at].index};
    kept += found[kept].bits != 0 ? 1 : 0;
  }
  const auto count = static_cast<std::uint32_t>(census.least / 0x10000 + 1);
  for (std::uint32_t at = 0; at < count; ++at) {
    offers[at] = static_cast<std::uint32_t>(found->index * 64 + std::countr_zero(found->bits));
    found->bits &= found->bits - 1;
    found += found->bits == 0 ? 1 : 0;
  }
  return {words, count};
}

}  // namespace backtrack::cover::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::cover::detail {

HWY_EXPORT(narrowInLanes);

Narrowed narrow(const Bitsets::Tables& tables, std::span<Bitsets::Word> live, std::size_t option,
                std::size_t uncovered, std::uint32_t* offers) {
  return HWY_DYNAMIC_DISPATCH(narrowInLanes)(tables, live, option, uncovered, offers);
}

}  // namespace backtrack::cover::detail
#endif
