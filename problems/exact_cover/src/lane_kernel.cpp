// One step of exact cover with a vector lane for each primary item, and in it a bit for each of the
// item's live options. Taking an option is one AND for each vector, and one count of bits then
// gives the options of all its items.

#include <bit>

#include "lane_tables.hpp"
#include "vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lane_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace backtrack::cover::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::uint32_t takeInLanes(const Lanes::Tables& tables, std::uint32_t* parent, std::size_t option,
                          std::uint32_t* offers) {
  using Tables = Lanes::Tables;
  constexpr std::uint32_t one = 1U << Tables::itemBits;
  const hn::CappedTag<std::uint32_t, Tables::widestVector> tag;
  const std::size_t lanes = tables.lanes;
  const std::uint32_t* const kept = tables.kept.data() + option * lanes;
  std::uint32_t* const child = parent + lanes;

  // An item's key is its options and then its number. Taking one off the count, for the bit that
  // says `uncovered`, makes the key of a covered item wrap round to be the greatest.
  auto items = hn::Iota(tag, -one);
  auto least = hn::Set(tag, ~0U);
  for (std::size_t at = 0; at < lanes; at += hn::Lanes(tag)) {
    const auto live = hn::And(hn::LoadU(tag, parent + at), hn::LoadU(tag, kept + at));
    hn::StoreU(live, tag, child + at);
    const auto counts = hn::ShiftLeft<Tables::itemBits>(hn::PopulationCount(live));
    least = hn::Min(least, hn::Add(counts, items));
    items = hn::Add(items, hn::Set(tag, static_cast<std::uint32_t>(hn::Lanes(tag))));
  }
  const std::uint32_t key = hn::GetLane(hn::MinOfLanes(tag, least));
  const std::uint32_t count = key / one;
  if (count == 0 || count >= Tables::laneBits) return 0;

  // Writing a few too many is cheaper than mispredicting the end of the loop.
  const std::uint32_t* const optionAt = &tables.optionAt[key % one * Tables::laneBits];
  std::uint32_t bits = child[key % one];
  std::uint32_t at = 0;
  do {
    for (std::uint32_t i = 0; i < Lanes::spareOffers; ++i, bits &= bits - 1) {
      offers[at++] = optionAt[std::countr_zero(bits | Tables::uncovered)];
    }
  } while (at < count);
  return count;
}

}  // namespace backtrack::cover::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::cover::detail {

Lanes::Kernel chooseLaneKernel() { return BACKTRACK_DISPATCH(takeInLanes); }

}  // namespace backtrack::cover::detail
#endif
