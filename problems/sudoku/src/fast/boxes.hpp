// Boxes: one 16-bit number for each box of the grid, all worked on at once.
//
// The sixteen lanes (see Lanes in board.hpp) take one AVX2 vector, two SSE or NEON vectors, or
// sixteen of Highway's one-lane fallback. This file hides which, so the rules are written once and
// give the same bits everywhere.

// Highway compiles this file once for each target, so its guard toggles.
#if defined(BACKTRACK_SUDOKU_BOXES) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_SUDOKU_BOXES
#undef BACKTRACK_SUDOKU_BOXES
#else
#define BACKTRACK_SUDOKU_BOXES
#endif

#include <hwy/highway.h>

#include <array>
#include <backtrack/problems/sudoku/detail/board.hpp>
#include <cstddef>
#include <cstdint>

// Inlining the sixteen parts of the fallback would take a quarter of all the kernels' compile time.
#undef BACKTRACK_BOXES_INLINE
#if HWY_TARGET == HWY_SCALAR
#define BACKTRACK_BOXES_INLINE HWY_NOINLINE inline
#else
#define BACKTRACK_BOXES_INLINE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace backtrack::sudoku::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint16_t, 16> tag;
constexpr std::size_t lanesPerPart = hn::MaxLanes(tag);
constexpr std::size_t partCount = 16 / lanesPerPart;
using Part = hn::Vec<decltype(tag)>;

// Only code written here is compiled for the target. On Arm, GCC refuses to build a Part from a
// constructor that it generates or that comes from the standard library.
struct Boxes {
  Boxes() {}  // NOLINT(modernize-use-equals-default)

  Part parts[partCount];  // NOLINT(modernize-avoid-c-arrays)
};

BACKTRACK_BOXES_INLINE Boxes everywhere(unsigned number) {
  Boxes result;
  for (Part& part : result.parts) part = hn::Set(tag, static_cast<std::uint16_t>(number));
  return result;
}

BACKTRACK_BOXES_INLINE Boxes load(const Lanes& lanes) {
  Boxes result;
  for (std::size_t i = 0; i < partCount; ++i) {
    result.parts[i] = hn::LoadU(tag, &lanes[i * lanesPerPart]);
  }
  return result;
}

HWY_INLINE void store(Boxes a, Lanes& lanes) {
  for (std::size_t i = 0; i < partCount; ++i) hn::StoreU(a.parts[i], tag, &lanes[i * lanesPerPart]);
}

BACKTRACK_BOXES_INLINE Boxes operator&(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::And(a.parts[i], b.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes operator|(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::Or(a.parts[i], b.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes operator^(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::Xor(a.parts[i], b.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes operator+(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::Add(a.parts[i], b.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes operator-(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::Sub(a.parts[i], b.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes without(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::AndNot(b.parts[i], a.parts[i]);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes lesser(Boxes a, Boxes b) {
  for (std::size_t i = 0; i < partCount; ++i) a.parts[i] = hn::Min(a.parts[i], b.parts[i]);
  return a;
}

template <int Bits>
BACKTRACK_BOXES_INLINE Boxes shiftLeft(Boxes a) {
  for (Part& part : a.parts) part = hn::ShiftLeft<Bits>(part);
  return a;
}

BACKTRACK_BOXES_INLINE Boxes countBits(Boxes a) {
  for (Part& part : a.parts) part = hn::PopulationCount(part);
  return a;
}

HWY_INLINE auto areDisjoint(Part a, Part b) {
#if HWY_TARGET <= HWY_AVX3
  return hn::Mask256<std::uint16_t>{_mm256_testn_epi16_mask(a.raw, b.raw)};  // one instruction
#else
  return hn::Eq(hn::And(a, b), hn::Zero(tag));
#endif
}

/// `chosen` in the lanes where `a` and `b` share no bit, and `otherwise` in the rest.
BACKTRACK_BOXES_INLINE Boxes ifDisjoint(Boxes a, Boxes b, Boxes chosen, Boxes otherwise) {
  for (std::size_t i = 0; i < partCount; ++i) {
    const auto disjoint = areDisjoint(a.parts[i], b.parts[i]);
    chosen.parts[i] = hn::IfThenElse(disjoint, chosen.parts[i], otherwise.parts[i]);
  }
  return chosen;
}

/// The same, with zero in the rest.
BACKTRACK_BOXES_INLINE Boxes ifDisjoint(Boxes a, Boxes b, Boxes chosen) {
  for (std::size_t i = 0; i < partCount; ++i) {
    chosen.parts[i] = hn::IfThenElseZero(areDisjoint(a.parts[i], b.parts[i]), chosen.parts[i]);
  }
  return chosen;
}

/// The same, where `otherwise` is a part of `chosen`. Before AVX-512, that saves a slow blend.
BACKTRACK_BOXES_INLINE Boxes widenIfDisjoint(Boxes a, Boxes b, Boxes chosen, Boxes otherwise) {
  return HWY_TARGET <= HWY_AVX3 ? ifDisjoint(a, b, chosen, otherwise)
                                : otherwise | ifDisjoint(a, b, chosen);
}

HWY_INLINE bool allZero(Boxes a) {
  Part any = a.parts[0];
  for (const Part& part : a.parts) any = hn::Or(any, part);
  return hn::AllTrue(tag, hn::Eq(any, hn::Zero(tag)));
}

HWY_INLINE std::uint16_t leastLane(Boxes a) {
#if HWY_TARGET <= HWY_AVX2
  const hn::Half<decltype(tag)> half;
  const auto least = hn::Min(hn::LowerHalf(half, a.parts[0]), hn::UpperHalf(half, a.parts[0]));
  return static_cast<std::uint16_t>(_mm_cvtsi128_si32(_mm_minpos_epu16(least.raw)));
#else
  Part least = a.parts[0];
  for (const Part& part : a.parts) least = hn::Min(least, part);
  return hn::GetLane(hn::MinOfLanes(tag, least));
#endif
}

/// Gives each box the number of the box to its right, wrapping round.
BACKTRACK_BOXES_INLINE Boxes fromRight(Boxes a) {
  Boxes result;
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 16; ++i) result.parts[i] = a.parts[i % 4 == 3 ? i - 2 : i + 1];
#else
  const hn::Repartition<std::uint8_t, decltype(tag)> bytes;
  alignas(16) static constexpr std::array<std::uint8_t, 16> sources{2,  3,  4,  5,  0, 1, 2,  3,
                                                                    10, 11, 12, 13, 8, 9, 10, 11};
  const auto order = hn::BitCast(tag, hn::LoadDup128(bytes, sources.data()));
  for (std::size_t i = 0; i < partCount; ++i) {
    result.parts[i] = hn::TableLookupBytes(a.parts[i], order);
  }
#endif
  return result;
}

/// Gives each box the number of the box below it, wrapping round.
BACKTRACK_BOXES_INLINE Boxes fromBelow(Boxes a) {
  Boxes result;
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 16; ++i) result.parts[i] = a.parts[i >= 12 ? i - 8 : i + 4];
#elif HWY_MAX_BYTES == 16
  result.parts[0] = hn::CombineShiftRightBytes<8>(tag, a.parts[1], a.parts[0]);
  result.parts[1] = a.parts[0];
#else
  const hn::Repartition<std::uint32_t, decltype(tag)> pairs;
  static constexpr std::array<std::int32_t, 8> sources{2, 3, 4, 5, 0, 1, 2, 3};
  const auto order = hn::SetTableIndices(pairs, sources.data());
  result.parts[0] = hn::BitCast(tag, hn::TableLookupLanes(hn::BitCast(pairs, a.parts[0]), order));
#endif
  return result;
}

}  // namespace backtrack::sudoku::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
