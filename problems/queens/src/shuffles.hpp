// The two shuffles of 16-bit lanes that the counting kernel needs. Highway 1.0 has no lookup for
// such lanes, and its Compress works out the same order again for every vector.

// Highway compiles this file once for each target, so its guard toggles.
#if defined(BACKTRACK_QUEENS_SHUFFLES) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKTRACK_QUEENS_SHUFFLES
#undef BACKTRACK_QUEENS_SHUFFLES
#else
#define BACKTRACK_QUEENS_SHUFFLES
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint16_t>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
using Table = std::array<std::uint16_t, 16>;
constexpr std::size_t lanes = hn::MaxLanes(Tag{});

// A Lookup gives each lane the entry at its index, in any number of tables.
// A Packer stores the lanes of a mask side by side, for any number of vectors. It may write a whole
// vector.

#if HWY_TARGET == HWY_SCALAR

struct Lookup {
  explicit Lookup(Vector indices) : index(hn::GetLane(indices)) {}
  Vector operator()(const Table& table) const { return hn::Set(Tag{}, table[index]); }
  std::size_t index;
};

struct Packer {
  explicit Packer(Mask /*keep*/) {}
  void operator()(Vector values, std::uint16_t* to) const { *to = hn::GetLane(values); }
};

#elif HWY_TARGET <= HWY_AVX3

struct Lookup {
  explicit Lookup(Vector indices) : order(indices) {}
  Vector operator()(const Table& table) const {
    const auto entries = hn::LoadU(hn::Half<Tag>{}, table.data());
    return {_mm512_permutexvar_epi16(order.raw, _mm512_castsi256_si512(entries.raw))};
  }
  Vector order;
};

struct Packer {
  explicit Packer(Mask keep) {
    const Vector all = hn::Iota(Tag{}, 0);
#if HWY_TARGET <= HWY_AVX3_DL
    order = hn::Compress(all, keep);
#else  // Only lanes of 32 bits compress, so each half does by itself, and the second moves up.
    const auto half = [](int from, unsigned bits) {
      const auto wide = hn::Iota(hn::Full512<std::int32_t>{}, from).raw;
      return _mm512_castsi256_si512(
          _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32(static_cast<__mmask16>(bits), wide)));
    };
    const auto inFirst = static_cast<std::uint16_t>(std::popcount(keep.raw & 0xFFFF));
    order.raw = _mm512_mask_permutexvar_epi16(half(0, keep.raw), ~0U << inFirst,
                                              hn::Sub(all, hn::Set(Tag{}, inFirst)).raw,
                                              half(16, keep.raw >> 16));
#endif
  }
  void operator()(Vector values, std::uint16_t* to) const {
    hn::StoreU(Vector{_mm512_permutexvar_epi16(order.raw, values.raw)}, Tag{}, to);
  }
  Vector order;
};

#else  // These shuffle bytes, within blocks of eight lanes.

constexpr std::uint16_t bytesOfLane(int lane) {
  return static_cast<std::uint16_t>(0x0100 + 0x0202 * lane);
}

struct Lookup {
  explicit Lookup(Vector indices) {
    const Tag tag;
    const Vector lane = hn::And(indices, hn::Set(tag, 7));
    const Vector bytes = hn::Add(hn::Mul(lane, hn::Set(tag, 0x0202)), hn::Set(tag, 0x0100));
    const Vector isLow = hn::VecFromMask(tag, hn::Eq(lane, indices));
    low = hn::Or(bytes, hn::Not(isLow));  // a byte with its top bit set looks up 0
    high = hn::Or(bytes, isLow);
  }
  Vector operator()(const Table& table) const {
    return hn::Or(hn::TableLookupBytesOr0(hn::LoadDup128(Tag{}, table.data()), low),
                  hn::TableLookupBytesOr0(hn::LoadDup128(Tag{}, table.data() + 8), high));
  }
  Vector low;
  Vector high;
};

alignas(16) constexpr auto orderOfMask = [] {
  std::array<std::array<std::uint16_t, 8>, 256> orders{};
  for (unsigned mask = 0; mask < orders.size(); ++mask) {
    for (unsigned rest = mask, place = 0; rest != 0; rest &= rest - 1) {
      orders[mask][place++] = bytesOfLane(std::countr_zero(rest));
    }
  }
  return orders;
}();

struct Packer {
  using Block = hn::Full128<std::uint16_t>;

  explicit Packer(Mask keep) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag{}, keep, bits.data());
#if HWY_TARGET == HWY_AVX2
    order = hn::Combine(Tag{}, hn::Load(Block{}, orderOfMask[bits[1]].data()),
                        hn::Load(Block{}, orderOfMask[bits[0]].data()));
#else
    order = hn::Load(Block{}, orderOfMask[bits[0]].data());
#endif
    inFirstBlock = std::popcount(bits[0]);
  }
  void operator()(Vector values, std::uint16_t* to) const {
    const Vector packed = hn::TableLookupBytes(values, order);
#if HWY_TARGET == HWY_AVX2
    hn::StoreU(hn::LowerHalf(Block{}, packed), Block{}, to);
    hn::StoreU(hn::UpperHalf(Block{}, packed), Block{}, to + inFirstBlock);
#else
    hn::StoreU(packed, Block{}, to);
#endif
  }
  Vector order;
  std::size_t inFirstBlock;
};

#endif

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
