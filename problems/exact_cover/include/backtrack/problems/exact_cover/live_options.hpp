#pragma once

// Three ways to keep the options that are still compatible with those chosen. All branch on the
// uncovered primary item with the fewest options, the earliest on a tie, and offer its options in
// input order. So they give the same tree, and a checkpoint does not depend on which is used.

#include <backtrack/problems/exact_cover/instance.hpp>
#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace backtrack::cover {
enum class Representation { automatic, lanes, bitsets, sparseSets };
}

namespace backtrack::cover::detail {

/// So that no vector load spans two cache lines.
template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// The instance in flat arrays, with the primary items numbered first and without the entries of
/// options that can never be chosen. In each option, the items with the most options come first.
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

/// A few words for each primary item, with a bit for each of its options. The fastest while items
/// and their options are few.
class Lanes {
 public:
  struct Tables;

  /// `take` may write this many more offers than it reports.
  static constexpr std::uint32_t spareOffers = 4;

  /// Fills the level after `parent`, as `take` does.
  using Kernel = std::uint32_t (*)(const Tables&, std::uint32_t* parent, std::size_t option,
                                   std::uint32_t* offers);

  explicit Lanes(const Matrix& matrix);

  /// The words that a step reads. The table holds as many for each option.
  static std::size_t width(const Matrix& matrix);
  static bool fit(const Matrix& matrix);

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

/// One bit for each option. The fastest where a step removes many of them.
class Bitsets {
 public:
  struct Tables;

  /// The options from 64 * index on. A list of these leaves out the words of zeros.
  struct Word {
    std::uint64_t bits;
    std::size_t index;
  };

  /// The least key of the uncovered items that have a column in the table.
  using Kernel = std::uint64_t (*)(const Tables&, std::span<const Word> live,
                                   const std::uint64_t* uncovered);

  explicit Bitsets(const Matrix& matrix);

  /// Levels below this depth overwrite their parent's words, which `putBack` then works out again.
  /// That keeps memory in proportion to the input.
  static std::size_t deepestCopy(const Matrix& matrix);

  std::uint32_t start(std::uint32_t* offers);
  std::uint32_t take(std::uint32_t option, std::uint32_t* offers);
  void putBack(std::span<const std::size_t> options);

 private:
  struct Level {
    std::size_t begin = 0;  // of its live options in `words_`
    std::size_t end = 0;
    std::uint32_t option = 0;  // that led to it
  };

  std::span<const Word> live() const;
  void flipCovered(std::size_t option);
  void narrow(std::size_t depth);
  std::uint32_t offer(std::uint32_t* offers);
  std::uint32_t offerColumn(std::uint64_t key, std::uint32_t* offers);
  std::uint32_t offerListed(std::uint64_t key, std::uint32_t* offers);

  std::shared_ptr<const Tables> tables_;
  Kernel kernel_;
  std::vector<Word> words_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::size_t deepestCopy_;
  std::vector<std::uint64_t> uncovered_;  // a bit for each primary item, by its set
  std::vector<std::uint64_t> scratch_;    // a bit for each option; zeros between steps
};

/// Each item's live options at the front of an array, as in Knuth's SSXCC. Hiding one swaps it
/// behind them, so putting it back only has to lengthen the front again.
class SparseSets {
 public:
  explicit SparseSets(std::shared_ptr<const Matrix> matrix);

  std::uint32_t start(std::uint32_t* offers);
  std::uint32_t take(std::uint32_t option, std::uint32_t* offers);
  void putBack(std::span<const std::size_t> options);

  /// The options that are hidden after a `take`, in order, and how many of them it found hidden.
  std::span<const std::uint32_t> hidden() const { return hidden_; }
  std::size_t alreadyHidden() const { return alreadyHidden_; }

  /// How many items and options all steps have read, apart from those that they hid.
  std::size_t reads() const { return reads_; }

 private:
  struct Item {
    std::uint32_t start = 0;  // in `members_`
    std::uint32_t size = 0;
    std::uint32_t uses = 0;   // by chosen options
    std::uint32_t color = 0;  // that they give it
  };
  struct Member {
    std::uint32_t option;
    std::uint32_t entry;
  };
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;
  };
  /// The hiding of the options that clash with one entry, with the lengths of two lists before it.
  struct Hiding {
    Entry entry;
    std::uint32_t hidden;
    std::uint32_t candidates;
  };
  /// A node, with the lengths of two lists before any of its children.
  struct Level {
    std::uint64_t branch;  // the key of the item branched on
    std::uint32_t hidings;
    std::uint32_t candidates;
  };

  void cover(std::uint32_t option);
  void uncover(std::uint32_t option);
  bool hide(std::uint32_t option, std::uint64_t branch);
  bool hideClashes(Entry entry);
  void unhideFrom(std::size_t hiding);
  std::uint64_t leastCandidate();
  std::uint64_t leastKey(std::uint32_t sizeFloor);
  std::uint32_t offer(std::uint64_t key, std::uint32_t* offers);

  std::shared_ptr<const Matrix> matrix_;
  std::vector<Item> items_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> placeOf_;  // each entry, in `members_`
  std::vector<Link> uncovered_;         // a ring of the primary items, with its head after them
  std::vector<std::uint32_t> hidden_;
  std::vector<std::uint32_t> candidates_;  // items whose keys fell below their level's `branch`
  std::vector<Hiding> hidings_;
  std::vector<Level> levels_;
  std::size_t alreadyHidden_ = 0;
  std::size_t reads_ = 0;
};

using LiveOptions = std::variant<Lanes, Bitsets, SparseSets>;

/// For `automatic`, the one that promises the quickest search.
LiveOptions makeLiveOptions(const std::shared_ptr<const Matrix>& matrix,
                            Representation representation);

}  // namespace backtrack::cover::detail
