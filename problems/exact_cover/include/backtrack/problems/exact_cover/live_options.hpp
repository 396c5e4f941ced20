#pragma once

// Three ways to keep the options that are still compatible with those chosen. All branch on the
// uncovered primary item with the fewest options, the earliest on a tie, and offer its options in
// input order. So they give the same tree, and a checkpoint does not depend on which is used.

#include <array>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace backtrack::cover::detail {

/// So that no vector load spans two cache lines.
template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// The instance in flat arrays, with the primary items numbered first and without the entries of
/// options that can never be chosen.
struct Matrix {
  explicit Matrix(const Instance& instance);

  std::uint32_t options() const { return static_cast<std::uint32_t>(starts.size() - 1); }
  std::span<const Entry> option(std::uint32_t index) const {
    return {entries.data() + starts[index], entries.data() + starts[index + 1]};
  }

  std::uint32_t primaries = 0;
  std::vector<Entry> entries;
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> primariesIn;  // of each option
  std::vector<std::uint32_t> optionsWith;  // each item
};

// In each class `start` and `take` write the options of the next item to `offers`, and say how
// many they are: 0 if no item is left, or if one has no option.

/// A word for each primary item, with a bit for each of its options. The fastest, where they fit.
class Lanes {
 public:
  struct Tables;

  /// `take` may write this many more offers than it reports.
  static constexpr std::uint32_t spareOffers = 4;

  /// Fills the level after `parent`, as `take` does.
  using Kernel = std::uint32_t (*)(const Tables&, std::uint32_t* parent, std::size_t option,
                                   std::uint32_t* offers);

  explicit Lanes(const Matrix& matrix);
  static bool suit(const Matrix& matrix);

  std::uint32_t start(std::uint32_t* offers);
  std::uint32_t take(std::uint32_t option, std::uint32_t* offers) {
    return kernel_(*tables_, lanes_.data() + width_ * depth_++, option, offers);
  }
  void putBack(std::span<const std::size_t> options) { depth_ -= options.size(); }

 private:
  std::shared_ptr<const Tables> tables_;
  Kernel kernel_;
  AlignedVector<std::uint32_t> lanes_;
  std::size_t width_ = 0;
  std::size_t depth_ = 0;
};

/// One bit for each option. Fast, but its table grows with the square of the options.
class Bitsets {
 public:
  struct Tables;

  using ItemSet = std::array<std::uint64_t, 4>;

  struct Word {
    std::uint64_t bits;
    std::size_t index;
  };

  /// The live options at one depth. Words of zeros are dropped.
  struct Level {
    std::size_t begin = 0;  // in `words_`
    std::size_t end = 0;
    ItemSet uncovered{};
  };

  /// Fills the level after `parent`, as `take` does.
  using Kernel = std::uint32_t (*)(const Tables&, Word* words, Level* parent, std::size_t option,
                                   std::uint32_t* offers);

  explicit Bitsets(const Matrix& matrix);
  static bool suit(const Matrix& matrix);

  std::uint32_t start(std::uint32_t* offers);
  std::uint32_t take(std::uint32_t option, std::uint32_t* offers) {
    return kernel_(*tables_, words_.data(), &levels_[depth_++], option, offers);
  }
  void putBack(std::span<const std::size_t> options) { depth_ -= options.size(); }

 private:
  std::shared_ptr<const Tables> tables_;
  Kernel kernel_;
  std::vector<Word> words_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
};

/// Each item's live options at the front of an array, as in Knuth's SSXCC. Removing one swaps it
/// behind them, so putting it back only has to lengthen the front again.
class SparseSets {
 public:
  explicit SparseSets(std::shared_ptr<const Matrix> matrix);

  std::uint32_t start(std::uint32_t* offers);
  std::uint32_t take(std::uint32_t option, std::uint32_t* offers);
  void putBack(std::span<const std::size_t> options);

 private:
  struct Item {
    std::uint32_t start = 0;  // in `members_`
    std::uint32_t size = 0;
    std::uint32_t penalty = 0;  // keeps covered and secondary items from being branched on
    std::uint32_t uses = 0;     // by chosen options
  };
  struct Member {
    std::uint32_t option;
    std::uint32_t entry;
  };
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;
  };
  struct Level {
    std::uint64_t branch;  // the key of the item branched on
    std::size_t removed;   // the length of `removed_`
  };

  std::uint64_t keyOf(std::uint32_t item) const;
  std::uint64_t remove(std::uint32_t option);
  std::uint64_t removeConflicts(std::uint32_t option);
  void putBack(std::uint32_t option);
  std::uint64_t leastKey(std::uint64_t sizeFloor) const;
  std::uint32_t offer(std::uint64_t key, std::uint32_t* offers);

  std::shared_ptr<const Matrix> matrix_;
  std::vector<Item> items_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> placeOf_;  // each entry, in `members_`
  std::vector<Link> uncovered_;         // a ring of the primary items, with its head after them
  std::vector<std::uint32_t> removed_;
  std::vector<Level> levels_;
};

}  // namespace backtrack::cover::detail
