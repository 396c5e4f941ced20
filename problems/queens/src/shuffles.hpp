// The shuffles of 16-bit lanes that the counting kernel needs. Highway 1.0 has no lookup for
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

// AVX2 can pack a whole vector only in words of 32 bits. It would have to store each half of a
// vector of 16-bit lanes by itself, often at an odd address, which is slow. So there a word in
// memory holds two rows of one node.
constexpr std::size_t rowsPerWord = HWY_TARGET == HWY_AVX2 ? 2 : 1;

/// Either a vector for each of some rows, or those rows as they lie in memory.
struct Group {
  Vector vectors[rowsPerWord];  // NOLINT(modernize-avoid-c-arrays): std::array drops attributes
};

/// Turns either form into the other.
HWY_INLINE Group transposed(const Group& group) {
#if HWY_TARGET == HWY_AVX2
  const auto [even, odd] = group.vectors;
  return {{hn::OddEven(Vector{_mm256_slli_epi32(odd.raw, 16)}, even),
           hn::OddEven(odd, Vector{_mm256_srli_epi32(even.raw, 16)})}};
#else
  return group;
#endif
}

// A Lookup gives each lane the entry at its index, in any number of tables.
// A Packer stores the nodes of a mask side by side, for any number of groups. It may write a whole
// group.

#if HWY_TARGET == HWY_SCALAR

struct Lookup {
  static void setEntry(Table& table, unsigned at, std::uint16_t value) { table[at] = value; }
  explicit Lookup(Vector indices) : index(hn::GetLane(indices)) {}
  Vector operator()(const Table& table) const { return hn::Set(Tag{}, table[index]); }
  std::size_t index;
};

struct Packer {
  explicit Packer(Mask /*keep*/) {}
  void operator()(const Group& group, std::uint16_t* to) const {
    *to = hn::GetLane(group.vectors[0]);
  }
};

#elif HWY_TARGET <= HWY_AVX3

struct Lookup {
  static void setEntry(Table& table, unsigned at, std::uint16_t value) { table[at] = value; }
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
  void operator()(const Group& group, std::uint16_t* to) const {
    hn::StoreU(Vector{_mm512_permutexvar_epi16(order.raw, group.vectors[0].raw)}, Tag{}, to);
  }
  Vector order;
};

#else

/// It shuffles bytes. A table has the low bytes of its entries first, and then the high ones.
struct Lookup {
  static void setEntry(Table& table, unsigned at, std::uint16_t value) {
    auto* const bytes = reinterpret_cast<unsigned char*>(table.data());
    bytes[at] = static_cast<unsigned char>(value);
    bytes[table.size() + at] = static_cast<unsigned char>(value >> 8);
  }
  // A byte with its top bit set looks up 0.
  explicit Lookup(Vector indices)
      : low(hn::Or(indices, hn::Set(Tag{}, 0x8000))),
        high(hn::Or(hn::ShiftLeft<8>(indices), hn::Set(Tag{}, 0x0080))) {}
  Vector operator()(const Table& table) const {
    return hn::Or(hn::TableLookupBytesOr0(hn::LoadDup128(Tag{}, table.data()), low),
                  hn::TableLookupBytesOr0(hn::LoadDup128(Tag{}, table.data() + 8), high));
  }
  Vector low;
  Vector high;
};

/// For each mask of eight nodes, the indices that bring those to the front: of words of 32 bits
/// for AVX2, and otherwise of pairs of bytes.
alignas(32) constexpr auto orderOfMask = [] {
  std::array<std::array<std::uint16_t, lanes>, 256> orders{};
  for (unsigned mask = 0; mask < orders.size(); ++mask) {
    for (unsigned rest = mask, place = 0; rest != 0; rest &= rest - 1, ++place) {
      const int node = std::countr_zero(rest);
      orders[mask][rowsPerWord * place] =
          static_cast<std::uint16_t>(rowsPerWord == 2 ? node : 0x0100 + 0x0202 * node);
    }
  }
  return orders;
}();

#if HWY_TARGET == HWY_AVX2

struct Packer {
  explicit Packer(Mask keep) {
    const unsigned even = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_slli_epi32(keep.raw, 16)));
    const unsigned odd = _mm256_movemask_ps(_mm256_castsi256_ps(keep.raw));
    orders = {
        {hn::Load(Tag{}, orderOfMask[even].data()), hn::Load(Tag{}, orderOfMask[odd].data())}};
    evenNodes = std::popcount(even);
  }
  void operator()(const Group& group, std::uint16_t* to) const {
    for (std::size_t half = 0; half < 2; ++half) {
      const Vector packed{
          _mm256_permutevar8x32_epi32(group.vectors[half].raw, orders.vectors[half].raw)};
      hn::StoreU(packed, Tag{}, to + half * rowsPerWord * evenNodes);
    }
  }
  Group orders;
  std::size_t evenNodes;
};

#else

struct Packer {
  explicit Packer(Mask keep) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag{}, keep, bits.data());
    order = hn::Load(Tag{}, orderOfMask[bits[0]].data());
  }
  void operator()(const Group& group, std::uint16_t* to) const {
    hn::StoreU(hn::TableLookupBytes(group.vectors[0], order), Tag{}, to);
  }
  Vector order;
};

#endif
#endif

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
