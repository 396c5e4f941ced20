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
#include <utility>

#include "vector_targets.hpp"

#include "shuffles.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::queens::detail::HWY_NAMESPACE {

constexpr std::size_t batch = 512;

/// Each of its first 15 shifts has other top four bits, and never 0. So a product with a single bit
/// gives a table's index.
constexpr std::uint16_t deBruijn = 0x135E;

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

/// The waiting nodes that have the same number of open rows.
struct Buffer {
  // Less than a batch waits when a pass above adds at most one more. A store writes a whole vector.
  static constexpr std::size_t stride = rowsPerWord * (2 * batch + lanes);

  /// From a node's first word to the one that has that row.
  static constexpr std::size_t offsetOf(std::size_t row) { return row / rowsPerWord * stride; }

  std::size_t size() const { return (end - words.data()) / rowsPerWord; }
  void clear() { end = words.data(); }

  alignas(64) std::array<std::uint16_t, (mostRowsInLanes / rowsPerWord + 1) * stride> words;
  std::array<Table, mostRowsInLanes> attacks;  // from the first row to each other one
  std::uint16_t* end = words.data();           // past the last node's first word
};

/// The lowest free square of each node's first row.
struct Queens {
  HWY_INLINE explicit Queens(const std::uint16_t* nodes) {
    const Vector untried = loadRow(nodes, 0);
    squares = hn::And(untried, hn::Sub(hn::Zero(Tag{}), untried));
    indices = hn::ShiftRight<12>(hn::Mul(squares, hn::Set(Tag{}, deBruijn)));
  }

  Vector squares;
  Vector indices;  // in a table of attacks
};

/// What the queens leave of each node's other K rows. A child that dies gets an empty first row.
template <std::size_t K>
class Children {
 public:
  HWY_INLINE Children(const std::uint16_t* nodes, const Queens& queens, const Table* attacks) {
    const Vector one = hn::Set(Tag{}, 1);
    const Lookup lookUp(queens.indices);
    Vector unused = hn::Zero(Tag{});  // the parent's open columns
    Vector covered = queens.squares;  // those that the queen or a row after the first can take
    Vector least = one;               // 0 where such a row has no square
#pragma GCC unroll 16
    for (std::size_t row = 0; row < K; ++row) {
      const Vector parent = loadRow(nodes + Buffer::offsetOf(row + 1), row + 1);
      rows_[row] = hn::AndNot(lookUp(attacks[row + 1]), parent);
      unused = hn::Or(unused, parent);
      if (row > 0) covered = hn::Or(covered, rows_[row]);
      if (row > 0) least = hn::Min(least, rows_[row]);
    }
    if constexpr (K > 1) {
      // A column that no later row can take is forced on the first row; two cannot be.
      const Vector forced = hn::AndNot(covered, unused);
      const Vector lessOne = hn::Sub(forced, one);  // all bits if none is forced
      const auto alive = isGreater(least, hn::And(forced, lessOne));
      rows_[0] = hn::IfThenElseZero(alive, hn::And(rows_[0], hn::Max(forced, lessOne)));
    }
  }

  /// Stores those that survive, and returns their end. With one row left, they are only counted.
  HWY_INLINE std::uint16_t* store(std::uint16_t* to) const {
    const Packer pack(wordsFrom(0));
#pragma GCC unroll 16
    for (std::size_t row = 0; K > 1 && row < K; row += rowsPerWord)
      pack(wordsFrom(row), to + Buffer::offsetOf(row));
    return to + pack.size;
  }

 private:
  HWY_INLINE Words wordsFrom(std::size_t row) const {
    return wordsOf(rows_[row], rows_[std::min(row + 1, K - 1)]);
  }

  Vector rows_[K];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
};

/// Removes the square just tried, and stores the nodes that have another. Returns their end.
template <std::size_t K>
HWY_INLINE std::uint16_t* storeParents(const std::uint16_t* nodes, std::uint16_t* to) {
  const Vector oneInFirstRow = wordsOf(hn::Set(Tag{}, 1), hn::Zero(Tag{})).vectors[0];
  Words first = loadWords(nodes);
  for (Vector& words : first.vectors) words = hn::And(words, hn::Sub(words, oneInFirstRow));
  const Packer pack(first);
  pack(first, to);
#pragma GCC unroll 16
  for (std::size_t row = rowsPerWord; row < K; row += rowsPerWord)
    pack(loadWords(nodes + Buffer::offsetOf(row)), to + Buffer::offsetOf(row));
  return to + pack.size;
}

/// Takes one step with each of the last nodes of a buffer for K rows.
template <std::size_t K>
void pass(Buffer& buffer, Buffer& next) {
  constexpr std::size_t step = rowsPerWord * lanes;
  std::uint16_t* const end = buffer.end;
  // The lanes past the end get no square to try, and no child.
  for (const std::size_t row : {0, 1}) std::fill_n(end + Buffer::offsetOf(row), step, 0);

  // The batch begins with a whole vector, so that no load straddles two cache lines.
  const std::size_t vectors = (buffer.size() + lanes - 1) / lanes;
  std::uint16_t* parents = &buffer.words[step * (vectors - std::min(vectors, batch / lanes))];
  std::uint16_t* children = next.end;
  Queens queens(parents);
  for (const std::uint16_t* nodes = parents; nodes < end; nodes += step) {
    // Each step of the children's work waits for the last. The two lines between give the processor
    // something to do meanwhile.
    const Children<K - 1> made(nodes, queens, buffer.attacks.data());
    queens = Queens(nodes + step);
    parents = storeParents<K>(nodes, parents);
    children = made.store(children);
  }
  buffer.end = parents;
  next.end = children;
}

/// By the number of open rows.
using Buffers = std::array<Buffer, mostRowsInLanes + 1>;

constexpr auto passes = []<std::size_t... K>(std::index_sequence<K...>) {
  return std::array{pass<K + 2>...};
}(std::make_index_sequence<mostRowsInLanes - 1>{});

/// Makes passes while at least `least` nodes with k rows wait, and returns the solutions found.
/// Only whole batches fill the lanes, so the deeper buffers keep their remainders.
HWY_NOINLINE std::uint64_t drain(Buffers& buffers, std::size_t k, std::size_t least) {
  std::uint64_t solutions = 0;
  Buffer& next = buffers[k - 1];
  while (buffers[k].size() >= least) {
    passes[k - 2](buffers[k], next);
    if (k == 2) {
      solutions += next.size();
      next.clear();
    } else if (next.size() >= batch) {
      solutions += drain(buffers, k - 1, batch);
    }
  }
  return solutions;
}

std::uint64_t countInLanes(const OpenRows& rows) {
  // They are too large for the stack of a thread on some systems. Each call leaves them empty.
  static thread_local const auto buffers = std::make_unique<Buffers>();
  const Narrowing narrow(rows.columns());
  const auto [top, bottom] = std::ranges::minmax(std::span(rows.row).first(rows.size));
  std::array<Table, 32> attacksAt;  // by distance
  for (int distance = 1; distance <= bottom - top; ++distance)
    attacksAt[distance] = narrow.attacksAt(distance);

  Buffer& root = (*buffers)[rows.size];
  for (std::size_t first = 0; first < rows.size; ++first) {
    Buffer& buffer = (*buffers)[rows.size - first];
    for (std::size_t row = first + 1; row < rows.size; ++row)
      buffer.attacks[row - first] = attacksAt[std::abs(rows.row[row] - rows.row[first])];
    root.words[Buffer::offsetOf(first) + placeInWord(first)] = narrow(rows.free[first]);
  }
  root.end += rowsPerWord;

  std::uint64_t solutions = 0;
  for (std::size_t k = rows.size; k >= 2; --k) solutions += drain(*buffers, k, 1);
  return solutions;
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
