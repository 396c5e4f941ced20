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
#include <bit>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>
#include <type_traits>
#include <utility>

#include "vector_targets.hpp"

#include "shuffles.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {

constexpr std::size_t batch = 512;

/// Each of its sixteen shifts has other top four bits, which make a table's index of a single bit.
constexpr std::uint16_t deBruijn = 0x09AF;

/// The bits of `squares` that lie in `columns`, side by side.
std::uint16_t narrow(std::uint32_t squares, std::uint32_t columns) {
  unsigned narrowed = 0;
  for (squares &= columns; squares != 0; squares &= squares - 1) {
    narrowed |= 1U << std::popcount(columns & ((squares & -squares) - 1));
  }
  return static_cast<std::uint16_t>(narrowed);
}

/// For each distance, the squares that a queen in each column attacks in a row that far away.
using Attacks = std::array<Table, 32>;

Attacks attacksAmong(std::uint32_t columns) {
  Attacks attacks{};
  for (unsigned rest = columns, factor = deBruijn; rest != 0; rest &= rest - 1, factor <<= 1) {
    const std::uint32_t queen = rest & -rest;
    for (std::size_t distance = 1; distance < attacks.size(); ++distance) {
      attacks[distance][factor >> 12 & 15] =
          narrow(queen | queen << distance | queen >> distance, columns);
    }
  }
  return attacks;
}

/// The buffers for nodes with K open rows, and with fewer.
template <std::size_t K>
class Buffers {
 public:
  std::uint64_t count(const OpenRows& rows) {
    if constexpr (K > 2) {
      if (rows.size < K) return next_.count(rows);
    }
    const std::uint32_t columns =
        std::reduce(rows.free.data(), rows.free.data() + K, 0U, std::bit_or{});
    prepare(rows, attacksAmong(columns));
    for (std::size_t row = 0; row < K; ++row) free_[row][0] = narrow(rows.free[row], columns);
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
    hn::StoreU(zero, tag, &free_[0][end]);  // lanes past the end have no square to try

    for (std::size_t at = parents; at < end; at += lanes) {
      const Vector untried = hn::LoadU(tag, &free_[0][at]);
      const Vector queen = hn::And(untried, hn::Sub(zero, untried));
      const Lookup lookUp(hn::ShiftRight<12>(hn::Mul(queen, hn::Set(tag, deBruijn))));
      const Packer packParent(hn::Ne(untried, queen));
      packParent(hn::Xor(untried, queen), &free_[0][parents]);

      Vector child[K];       // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
      Vector least = queen;  // zero where some row has no square
      Vector unused = zero;
      Vector covered = zero;  // by the child's rows after its first
#pragma GCC unroll 16
      for (std::size_t row = 1; row < K; ++row) {
        const Vector parent = hn::LoadU(tag, &free_[row][at]);
        packParent(parent, &free_[row][parents]);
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
    for (std::size_t row = 0; row < K; ++row) packer(rows[row], &free_[row][at]);
    return hn::CountTrue(Tag{}, keep);
  }

  struct NoBuffers {};

  // Less than a batch waits when a pass above adds at most one more. A store writes a whole vector.
  std::array<std::array<std::uint16_t, 2 * batch + lanes>, K> free_;
  std::array<Table, K> attacks_;  // from the first row
  std::size_t size_;
  std::conditional_t<(K > 2), Buffers<K - 1>, NoBuffers> next_;
};

std::uint64_t countInLanes(const OpenRows& rows) {
  // A quarter of a megabyte is too much for the stack of a thread on some systems.
  static thread_local const auto buffers = std::make_unique<Buffers<OpenRows::most>>();
  return buffers->count(rows);
}

}  // namespace backtrack::queens::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::queens::detail {

std::uint64_t countCompletions(const OpenRows& rows) {
  if (rows.size < 2) return rows.size == 0 ? 1 : std::popcount(rows.free[0]);
  return BACKTRACK_DISPATCH(countInLanes)(rows);
}

}  // namespace backtrack::queens::detail
#endif
