// One step of exact cover with a vector lane for each primary item, and in it a bit for each of the
// item's live options. Taking an option is one AND for each vector, and one count of bits then
// gives the options of all its items.

#include <bit>

#include "lane_tables.hpp"
#include "vector_targets.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::cover::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Writes the `count` live options of the lane that starts at `word`.
template <bool OneRow>
HWY_INLINE void listOptions(const Lanes::Tables& tables, const std::uint32_t* lanes,
                            std::size_t word, std::uint32_t count, std::uint32_t* offers) {
  const std::uint32_t* const end = offers + count;
  for (std::uint32_t bits = lanes[word] & ~1U;; bits = lanes[word += Lanes::Tables::groupSize]) {
    const std::uint32_t* const optionAt = &tables.optionAt[word * Lanes::Tables::wordBits];
    std::uint32_t* const next = offers + std::popcount(bits);
    // Writing a few too many is cheaper than mispredicting the end of the loop.
    do {
      for (std::uint32_t i = 0; i < Lanes::spareOffers; ++i, bits &= bits - 1) {
        *offers++ = optionAt[std::countr_zero(bits)];
      }
    } while (bits != 0);
    if (OneRow || next == end) return;
    offers = next;
  }
}

/// With `OneRow`, every group has a single row, and the loops over rows are compiled away.
template <bool OneRow>
std::uint32_t takeInLanes(const Lanes::Tables& tables, std::uint32_t* parent, std::size_t option,
                          std::uint32_t* offers) {
  const hn::CappedTag<std::uint32_t, Lanes::Tables::groupSize> tag;
  const std::size_t width = tables.width;
  const int itemBits = tables.itemBits;
  const std::uint32_t one = 1U << itemBits;
  const std::uint32_t* const kept = tables.kept.data() + option * width;
  std::uint32_t* const child = parent + width;

  // An item's key is its options and then its number. Taking one off the count, for the bit that
  // says "uncovered", makes the key of a covered item wrap round to be the greatest.
  auto items = hn::Iota(tag, -one);
  auto least = hn::Set(tag, ~0U);
  const std::size_t* group = tables.groupStarts.data();
  for (std::size_t begin = 0; begin < width;) {
    const std::size_t end = OneRow ? begin + Lanes::Tables::groupSize : *++group;
    for (std::size_t lane = 0; lane < Lanes::Tables::groupSize; lane += hn::Lanes(tag)) {
      auto counts = hn::Zero(tag);
      std::size_t at = begin + lane;
      do {
        const auto live = hn::And(hn::LoadU(tag, parent + at), hn::LoadU(tag, kept + at));
        hn::StoreU(live, tag, child + at);
        counts = hn::Add(counts, hn::PopulationCount(live));
      } while (!OneRow && (at += Lanes::Tables::groupSize) < end);
      least = hn::Min(least, hn::Add(hn::ShiftLeftSame(counts, itemBits), items));
      items = hn::Add(items, hn::Set(tag, static_cast<std::uint32_t>(hn::Lanes(tag))));
    }
    begin = end;
  }
  const std::uint32_t key = hn::GetLane(hn::MinOfLanes(tag, least));
  if (key < one || key >= -one) return 0;
  const std::size_t item = key & (one - 1);
  listOptions<OneRow>(tables, child, OneRow ? item : tables.laneOf(item), key >> itemBits, offers);
  return key >> itemBits;
}

}  // namespace backtrack::cover::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::cover::detail {

Lanes::Kernel chooseLaneKernel(const Lanes::Tables& tables) {
  const bool oneRow = tables.width == (tables.groupStarts.size() - 1) * Lanes::Tables::groupSize;
  return oneRow ? BACKTRACK_DISPATCH(takeInLanes<true>) : BACKTRACK_DISPATCH(takeInLanes<false>);
}

}  // namespace backtrack::cover::detail
#endif
