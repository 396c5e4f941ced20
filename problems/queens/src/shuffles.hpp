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
using Table = std::array<std::uint16_t, 16>;
constexpr std::size_t lanes = hn::MaxLanes(Tag{});

// AVX2 can pack a whole vector only in words of 32 bits. It would have to store each half of a
// vector of 16-bit lanes by itself, often at an odd address, which is slow. So there a word in
// memory holds two rows of one node, with the first in its upper half.
constexpr std::size_t rowsPerWord = HWY_TARGET == HWY_AVX2 ? 2 : 1;

constexpr std::size_t placeInWord(std::size_t row) { return (row + 1) % rowsPerWord; }

/// A word for each of `lanes` nodes, as they lie in memory.
struct Words {
  Vector vectors[rowsPerWord];  // NOLINT(modernize-avoid-c-arrays): std::array drops attributes
};

HWY_INLINE Words loadWords(const std::uint16_t* from) {
  Words words{{hn::LoadU(Tag{}, from)}};
  for (std::size_t part = 1; part < rowsPerWord; ++part)
    words.vectors[part] = hn::LoadU(Tag{}, from + part * lanes);
  return words;
}

// `loadRow` gives one row of those words, and `wordsOf` makes words of rows. Each may put the nodes
// in an order of its own.

#if HWY_TARGET == HWY_AVX2

HWY_INLINE Vector loadRow(const std::uint16_t* words, std::size_t row) {
  const std::uint16_t* const first = words + placeInWord(row);
  return hn::OddEven(hn::LoadU(Tag{}, first + lanes - 1), hn::LoadU(Tag{}, first));
}

HWY_INLINE Words wordsOf(Vector first, Vector second) {
  return {{hn::InterleaveLower(Tag{}, second, first), hn::InterleaveUpper(Tag{}, second, first)}};
}

#else

HWY_INLINE Vector loadRow(const std::uint16_t* words, std::size_t /*row*/) {
  return hn::LoadU(Tag{}, words);
}

HWY_INLINE Words wordsOf(Vector first, Vector /*second*/) { return {{first}}; }

#endif

/// For lanes below 2^15. Most processors compare only signed numbers in one step.
HWY_INLINE hn::Mask<Tag> isGreater(Vector one, Vector other) {
  const hn::RebindToSigned<Tag> tag;
  return hn::RebindMask(Tag{}, hn::Gt(hn::BitCast(tag, one), hn::BitCast(tag, other)));
}

// A Lookup gives each lane the entry at its index, in any number of tables. Entry 0 must be 0.
//
// A Packer keeps the nodes whose first row, in the words that it is made from, is not 0. It stores
// any words of those nodes side by side, and may write as far as if all were kept. `size` is how
// many 16-bit numbers they take.

#if HWY_TARGET == HWY_SCALAR

struct Lookup {
  static void setEntry(Table& table, unsigned at, std::uint16_t value) { table[at] = value; }
  explicit Lookup(Vector indices) : index(hn::GetLane(indices)) {}
  Vector operator()(const Table& table) const { return hn::Set(Tag{}, table[index]); }
  std::size_t index;
};

struct Packer {
  explicit Packer(const Words& first) : size(hn::GetLane(first.vectors[0]) != 0 ? 1 : 0) {}
  void operator()(const Words& words, std::uint16_t* to) const {
    *to = hn::GetLane(words.vectors[0]);
  }
  std::size_t size;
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
  explicit Packer(const Words& first) {
    const auto keep = hn::Ne(first.vectors[0], hn::Zero(Tag{}));
    size = hn::CountTrue(Tag{}, keep);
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
  void operator()(const Words& words, std::uint16_t* to) const {
    hn::StoreU(Vector{_mm512_permutexvar_epi16(order.raw, words.vectors[0].raw)}, Tag{}, to);
  }
  Vector order;
  std::size_t size;
};

#else

/// It shuffles bytes. A table has the low bytes of its entries first, and then the high ones.
struct Lookup {
  static void setEntry(Table& table, unsigned at, std::uint16_t value) {
    auto* const bytes = reinterpret_cast<unsigned char*>(table.data());
    bytes[at] = static_cast<unsigned char>(value);
    bytes[table.size() + at] = static_cast<unsigned char>(value >> 8);
  }
  // The other byte of each lane looks up entry 0.
  explicit Lookup(Vector indices) : low(indices), high(hn::ShiftLeft<8>(indices)) {}
  Vector operator()(const Table& table) const {
    return hn::Or(hn::TableLookupBytes(hn::LoadDup128(Tag{}, table.data()), low),
                  hn::TableLookupBytes(hn::LoadDup128(Tag{}, table.data() + 8), high));
  }
  Vector low;
  Vector high;
};

/// For each mask of eight nodes, the indices that bring those to the front: of words for AVX2, and
/// otherwise of bytes.
alignas(16) constexpr auto orderOfMask = [] {
  constexpr std::size_t perNode = 2 / rowsPerWord;
  std::array<std::array<std::uint8_t, 8 * perNode>, 256> orders{};
  for (unsigned mask = 0; mask < orders.size(); ++mask) {
    for (unsigned at = 0, place = 0; at < 8 * perNode; ++at) {
      if ((mask >> at / perNode & 1) != 0) orders[mask][place++] = static_cast<std::uint8_t>(at);
    }
  }
  return orders;
}();

#if HWY_TARGET == HWY_AVX2

struct Packer {
  explicit Packer(const Words& first) {
    using WordTag = hn::Repartition<std::uint32_t, Tag>;
    for (std::size_t half = 0; half < 2; ++half) {
      const auto keep = isGreater(first.vectors[half], hn::Zero(Tag{}));
      const std::size_t bits =
          static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(keep.raw)));
      const auto order = hn::Load(hn::Rebind<std::uint8_t, WordTag>{}, orderOfMask[bits].data());
      orders.vectors[half] = hn::BitCast(Tag{}, hn::PromoteTo(WordTag{}, order));
      starts[half] = size;
      size += rowsPerWord * std::popcount(bits);
    }
  }
  void operator()(const Words& words, std::uint16_t* to) const {
    for (std::size_t half = 0; half < 2; ++half) {
      const Vector packed{
          _mm256_permutevar8x32_epi32(words.vectors[half].raw, orders.vectors[half].raw)};
      hn::StoreU(packed, Tag{}, to + starts[half]);
    }
  }
  Words orders;
  std::array<std::size_t, 2> starts;
  std::size_t size = 0;
};

#else

struct Packer {
  explicit Packer(const Words& first) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag{}, isGreater(first.vectors[0], hn::Zero(Tag{})), bits.data());
    order = hn::BitCast(
        Tag{}, hn::Load(hn::Repartition<std::uint8_t, Tag>{}, orderOfMask[bits[0]].data()));
    size = std::popcount(bits[0]);
  }
  void operator()(const Words& words, std::uint16_t* to) const {
    hn::StoreU(hn::TableLookupBytes(words.vectors[0], order), Tag{}, to);
  }
  Vector order;
  std::size_t size;
};

#endif
#endif

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
