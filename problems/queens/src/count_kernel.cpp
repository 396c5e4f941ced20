// Counts the ways to fill a board's last rows, with one partial board in each vector lane.
//
// Scalar search spends most of its time on mispredicted branches, so this kernel has none for each
// node. A node is the mask of free squares of each of its k open rows, and nodes with the same k
// wait in one small buffer. A pass takes a batch from a buffer, puts a queen on the lowest free
// square of each node's first row, and packs the surviving children into the next buffer, and the
// parents with squares left to try back into their own. Deeper buffers are emptied first, so
// memory is constant. A child survives if each row still has a free square and each unused
// column still has one too.

#include "count_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <type_traits>
#include <utility>

#include "vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "count_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint32_t>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t lanes = hn::MaxLanes(Tag{});
constexpr std::size_t batch = 256;

/// Moves the lanes of a mask to the front of any number of vectors.
#if HWY_TARGET <= HWY_AVX3
struct Packer {
  explicit Packer(hn::Mask<Tag> mask) : keep(mask) {}
  Vector operator()(Vector values) const { return hn::Compress(values, keep); }
  hn::Mask<Tag> keep;
};
#else
// Without an instruction for it, Highway 1.0's Compress rebuilds its table at every call.
constexpr auto lanesOfMask = [] {
  std::array<std::array<std::uint32_t, lanes>, 1U << lanes> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    for (std::uint32_t rest = mask, place = 0; rest != 0; rest &= rest - 1) {
      table[mask][place++] = std::countr_zero(rest);
    }
  }
  return table;
}();

struct Packer {
  explicit Packer(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag{}, mask, bits.data());
    order = hn::SetTableIndices(Tag{}, lanesOfMask[bits[0]].data());
  }
  Vector operator()(Vector values) const { return hn::TableLookupLanes(values, order); }
  decltype(hn::SetTableIndices(Tag{}, lanesOfMask[0].data())) order;
};
#endif

/// The buffers for nodes with K open rows, and with fewer.
template <std::size_t K>
class Buffers {
 public:
  std::uint64_t count(const OpenRows& rows) {
    if constexpr (K > 2) {
      if (rows.size < K) return next_.count(rows);
    }
    prepare(rows);
    for (std::size_t row = 0; row < K; ++row) free_[row][0] = rows.free[row];
    size_ = 1;
    return drain(1);
  }

 private:
  template <std::size_t>
  friend class Buffers;

  void prepare(const OpenRows& rows) {
    const std::size_t first = rows.size - K;
    for (std::size_t row = 1; row < K; ++row) {
      distance_[row].fill(std::abs(rows.row[first + row] - rows.row[first]));
    }
    size_ = 0;
    if constexpr (K > 2) next_.prepare(rows);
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
      Vector parent[K];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
      Vector child[K];   // NOLINT(modernize-avoid-c-arrays)
      parent[0] = hn::LoadU(tag, &free_[0][at]);
      const Vector queen = hn::And(parent[0], hn::Sub(zero, parent[0]));
      parent[0] = hn::Xor(parent[0], queen);

      Vector least = queen;  // zero where some row has no square
      Vector unused = zero;
      Vector covered = zero;  // by the child's rows after its first
#pragma GCC unroll 16
      for (std::size_t row = 1; row < K; ++row) {
        const Vector distance = hn::LoadU(tag, distance_[row].data());
        const Vector diagonals = hn::Or(hn::Shl(queen, distance), hn::Shr(queen, distance));
        parent[row] = hn::LoadU(tag, &free_[row][at]);
        child[row] = hn::AndNot(hn::Or(queen, diagonals), parent[row]);
        unused = hn::Or(unused, parent[row]);
        if (row > 1) covered = hn::Or(covered, child[row]);
        if (row > 1) least = hn::Min(least, child[row]);
      }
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
      parents += pack(parent, hn::Ne(parent[0], zero), parents);
    }

    size_ = parents;
    if constexpr (K > 2) next_.size_ = std::exchange(children, 0);
    return children;
  }

  /// Stores the lanes to keep from `at` on, and says how many they are.
  HWY_INLINE std::size_t pack(const Vector* rows, hn::Mask<Tag> keep, std::size_t at) {
    const Packer packer(keep);
#pragma GCC unroll 16
    for (std::size_t row = 0; row < K; ++row) hn::StoreU(packer(rows[row]), Tag{}, &free_[row][at]);
    return hn::CountTrue(Tag{}, keep);
  }

  struct NoBuffers {};

  // Less than a batch waits when a pass above adds at most one more. A store writes a whole vector.
  std::array<std::array<std::uint32_t, 2 * batch + lanes>, K> free_;
  std::array<std::array<std::uint32_t, lanes>, K> distance_;  // from the first row, in each lane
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
