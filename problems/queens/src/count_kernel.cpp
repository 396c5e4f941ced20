// Counts the ways to fill a board's last rows, with one partial board in each vector lane.
//
// Scalar search spends most of its time on mispredicted branches, so this kernel has none for each
// node. A node is the mask of free squares of each of its k open rows, and nodes with the same k
// wait in one small buffer. A pass takes a batch from a buffer, puts a queen on the lowest free
// square of each node's first row, and packs the surviving children into the next buffer, and the
// parents with squares left to try back into their own. Deeper buffers are emptied first, so
// memory is constant. A child survives if each row still has a free square and each unused
// column still has one too.
//
// The masks have a bit only for each column that was open at the start, so they fit lanes of 16
// bits on any board. A diagonal is then no longer a shift, and comes from a table.

#include "count_kernel.hpp"

#include <algorithm>
#include <backtrack/set_bits.hpp>
#include <bit>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "vector_targets.hpp"

#include "shuffles.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {

constexpr std::size_t batch = 512;

/// Each of its sixteen shifts has other top four bits, which make a table's index of a single bit.
constexpr std::uint16_t deBruijn = 0x09AF;

/// Gives each open column a bit of a lane, and no other column any.
class Narrowing {
 public:
  explicit Narrowing(std::uint32_t columns) : columns_(columns) {
    for (unsigned bit = 1; const int column : setBits(columns))
      bits_[widest + column] = static_cast<std::uint16_t>(std::exchange(bit, 2 * bit));
  }

  std::uint16_t operator()(std::uint32_t squares) const {
    std::uint16_t narrowed = 0;
    for (const int column : setBits(squares)) narrowed |= bitOf(column);
    return narrowed;
  }

  /// The squares that a queen in each column attacks in a row that far away.
  Table attacksAt(int distance) const {
    Table table{};
    for (const int column : setBits(columns_)) {
      Lookup::setEntry(table, bitOf(column) * deBruijn >> 12 & 15,
                       bitOf(column - distance) | bitOf(column) | bitOf(column + distance));
    }
    return table;
  }

 private:
  static constexpr std::size_t widest = 32;

  std::uint16_t bitOf(int column) const { return bits_[widest + column]; }

  std::uint32_t columns_;
  std::array<std::uint16_t, 3 * widest> bits_{};  // with room for a diagonal to leave the board
};

using Attacks = std::array<Table, 32>;  // by distance

/// The buffers for nodes with K open rows, and with fewer.
template <std::size_t K>
class Buffers {
 public:
  std::uint64_t count(const OpenRows& rows) {
    if constexpr (K > 2) {
      if (rows.size < K) return next_.count(rows);
    }
    const Narrowing narrow(rows.columns());
    const auto [top, bottom] = std::ranges::minmax(std::span(rows.row).first(K));
    Attacks attacks;
    for (int distance = 1; distance <= bottom - top; ++distance)
      attacks[distance] = narrow.attacksAt(distance);
    prepare(rows, attacks);
    for (std::size_t row = 0; row < K; ++row)
      wordAt(row, 0)[row % rowsPerWord] = narrow(rows.free[row]);
    size_ = 1;
    return drain(1);
  }

 private:
  template <std::size_t>
  friend class Buffers;

  void prepare(const OpenRows& rows, const Attacks& attacks) {
    const std::size_t first = rows.size - K;
    for (std::size_t row = 1; row < K; ++row) {
      attacks_[row] = attacks[std::abs(rows.row[first + row] - rows.row[first])];
    }
    size_ = 0;
    if constexpr (K > 2) next_.prepare(rows, attacks);
  }

  /// Makes passes while at least `least` nodes wait. Only whole batches fill the lanes, so the
  /// remainders are left until the buffers above are empty.
  std::uint64_t drain(std::size_t least) {
    std::uint64_t solutions = 0;
    while (size_ >= least) {
      solutions += pass();
      if constexpr (K > 2) solutions += next_.drain(batch);
    }
    if constexpr (K > 2) solutions += least == 1 ? next_.drain(1) : 0;
    return solutions;
  }

  HWY_NOINLINE std::uint64_t pass() {
    const Tag tag;
    const Vector zero = hn::Zero(tag);
    const std::size_t end = size_;
    std::size_t parents = end - std::min(end, batch);
    std::size_t children = 0;  // on the last level, solutions
    if constexpr (K > 2) children = next_.size_;
    std::fill_n(wordAt(0, end), rowsPerWord * lanes,
                0);  // lanes past the end have no square to try

    for (std::size_t at = parents; at < end; at += lanes) {
      Group group = transposed(load(0, at));
      const Vector untried = group.vectors[0];
      const Vector queen = hn::And(untried, hn::Sub(zero, untried));
      const Lookup lookUp(hn::ShiftRight<12>(hn::Mul(queen, hn::Set(tag, deBruijn))));
      const Packer packParent(hn::Ne(untried, queen));
      group.vectors[0] = hn::Xor(untried, queen);
      packParent(transposed(group), wordAt(0, parents));

      Vector child[K];       // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
      Vector least = queen;  // zero where some row has no square
      Vector unused = zero;
      Vector covered = zero;  // by the child's rows after its first
#pragma GCC unroll 16
      for (std::size_t row = 1; row < K; ++row) {
        if (row % rowsPerWord == 0) {
          group = load(row, at);
          packParent(group, wordAt(row, parents));
          group = transposed(group);
        }
        const Vector parent = group.vectors[row % rowsPerWord];
        child[row] = hn::AndNot(lookUp(attacks_[row]), parent);
        unused = hn::Or(unused, parent);
        if (row > 1) covered = hn::Or(covered, child[row]);
        if (row > 1) least = hn::Min(least, child[row]);
      }
      parents += hn::CountTrue(tag, hn::Ne(untried, queen));
      if constexpr (K > 2) {
        // A column that no later row can take must go to the child's first row; two cannot.
        const Vector forced = hn::AndNot(hn::Or(queen, covered), unused);
        const Vector lowest = hn::And(forced, hn::Sub(zero, forced));
        const Vector allowed = hn::Or(forced, hn::VecFromMask(tag, hn::Eq(forced, zero)));
        child[1] = hn::IfThenElseZero(hn::Eq(forced, lowest), hn::And(child[1], allowed));
      }

      const auto alive = hn::Ne(hn::Min(least, child[1]), zero);
      if constexpr (K > 2) {
        children += next_.pack(&child[1], alive, children);
      } else {
        children += hn::CountTrue(tag, alive);
      }
    }

    size_ = parents;
    if constexpr (K > 2) next_.size_ = std::exchange(children, 0);
    return children;
  }

  /// Stores the lanes to keep from `at` on, and says how many they are.
  HWY_INLINE std::size_t pack(const Vector* rows, Mask keep, std::size_t at) {
    const Packer packer(keep);
#pragma GCC unroll 16
    for (std::size_t row = 0; row < K; row += rowsPerWord) {
      Group group{{rows[row]}};
      for (std::size_t part = 1; part < rowsPerWord; ++part)
        group.vectors[part] = row + part < K ? rows[row + part] : hn::Zero(Tag{});
      packer(transposed(group), wordAt(row, at));
    }
    return hn::CountTrue(Tag{}, keep);
  }

  HWY_INLINE Group load(std::size_t row, std::size_t at) {
    Group group{{hn::LoadU(Tag{}, wordAt(row, at))}};
    for (std::size_t part = 1; part < rowsPerWord; ++part)
      group.vectors[part] = hn::LoadU(Tag{}, wordAt(row, at) + part * lanes);
    return group;
  }

  HWY_INLINE std::uint16_t* wordAt(std::size_t row, std::size_t node) {
    return &free_[row / rowsPerWord][rowsPerWord * node];
  }

  struct NoBuffers {};

  // Less than a batch waits when a pass above adds at most one more. A store writes a whole vector.
  using Words = std::array<std::uint16_t, rowsPerWord * (2 * batch + lanes)>;
  std::array<Words, (K + rowsPerWord - 1) / rowsPerWord> free_;
  std::array<Table, K> attacks_;  // from the first row
  std::size_t size_;
  std::conditional_t<(K > 2), Buffers<K - 1>, NoBuffers> next_;
};

std::uint64_t countInLanes(const OpenRows& rows) {
  // A quarter of a megabyte is too much for the stack of a thread on some systems.
  static thread_local const auto buffers = std::make_unique<Buffers<mostRowsInLanes>>();
  return buffers->count(rows);
}

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::queens::detail {

std::uint64_t countInOrder(const OpenRows& rows) {
  if (rows.size < 2) return rows.size == 0 ? 1 : std::popcount(rows.free[0]);
  return BACKTRACK_DISPATCH(countInLanes)(rows);
}

}  // namespace backtrack::queens::detail
#endif
