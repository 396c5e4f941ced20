#include <algorithm>
#include <backtrack/set_bits.hpp>
#include <bit>

#include "bitset_tables.hpp"
#include "item_key.hpp"

namespace backtrack::cover::detail {
namespace {

using Word = Bitsets::Word;

/// Copies words to `to`, which may be where they are, with only the bits of `mask(index)`.
template <std::invocable<std::size_t> Mask>
std::span<const Word> intersect(std::span<const Word> words, Word* to, Mask mask) {
  std::size_t size = 0;
  for (const Word word : words) {
    const std::uint64_t bits = word.bits & mask(word.index);
    to[size] = {bits, word.index};
    size += bits != 0 ? 1 : 0;
  }
  return {to, size};
}

}  // namespace

std::size_t Bitsets::deepestCopy(const Matrix& matrix) {
  const std::size_t affordable = 16 * matrix.entries.size() / wordsFor(matrix.options() + 1);
  return std::min<std::size_t>(matrix.primaries, affordable) + 2;
}

Bitsets::Bitsets(const Matrix& matrix)
    : tables_(std::make_shared<const Tables>(matrix)),
      kernel_(chooseBitsetKernel()),
      levels_(matrix.primaries + 1),
      deepestCopy_(deepestCopy(matrix)),
      uncovered_(wordsFor(matrix.primaries)),
      scratch_(tables_->words) {
  // The root, the copies, and room to list an item's options.
  words_.resize((deepestCopy_ + 2) * tables_->words);
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    words_[option / 64].index = option / 64;
    if (matrix.primariesIn[option] > 0) words_[option / 64].bits |= bitOf(option);
  }
  levels_[0].end = tables_->words;
  for (std::size_t item = 0; item < matrix.primaries; ++item) uncovered_[item / 64] |= bitOf(item);
}

inline std::span<const Word> Bitsets::live() const {
  return {words_.data() + levels_[depth_].begin, words_.data() + levels_[depth_].end};
}

inline void Bitsets::flipCovered(std::size_t option) {
  for (const Word word : tables_->covers[option]) uncovered_[word.index] ^= word.bits;
}

/// Fills a level with the live options of its parent that can stand beside its option.
inline void Bitsets::narrow(std::size_t depth) {
  const Tables& tables = *tables_;
  const Level& parent = levels_[depth - 1];
  Level& level = levels_[depth];
  level.begin = depth <= deepestCopy_ ? parent.end : parent.begin;
  Word* const to = &words_[level.begin];
  std::span<const Word> words(&words_[parent.begin], &words_[parent.end]);

  for (const Tables::Pass pass : tables.passes[level.option]) {
    words =
        intersect(words, to, [&, bits = tables.bits.data(), stride = tables.stride](auto index) {
          const std::uint64_t* row = bits + index * stride;
          return ~(row[pass[0]] | row[pass[1]] | row[pass[2]] | row[pass[3]]);
        });
  }
  for (const Tables::ListedEntry entry : tables.listed[level.option]) {
    const std::uint32_t column = tables.columnOf[entry.item];
    const auto flipListed = [&] {
      for (const auto option : tables.members[entry.color]) scratch_[option / 64] ^= bitOf(option);
      if (column != tables.zeros) return;
      for (const auto option : tables.members[entry.item]) scratch_[option / 64] ^= bitOf(option);
    };
    flipListed();
    words = intersect(words, to,
                      [&](auto index) { return ~(tables.row(index)[column] ^ scratch_[index]); });
    flipListed();
  }
  level.end = level.begin + words.size();
}

/// Offers the options of an item that has a column.
inline std::uint32_t Bitsets::offerColumn(std::uint64_t key, std::uint32_t* offers) {
  if (key == noKey || optionsIn(key) == 0) return 0;
  const std::uint64_t* column = &tables_->bits[tables_->columnOf[itemIn(key)]];
  Word* word = &words_[levels_[depth_].end];
  intersect(live(), word,
            [&, stride = tables_->stride](auto index) { return column[index * stride]; });
  for (std::uint32_t at = 0; at < optionsIn(key); ++at) {
    offers[at] = static_cast<std::uint32_t>(word->index * 64 + std::countr_zero(word->bits));
    word->bits &= word->bits - 1;
    word += word->bits == 0 ? 1 : 0;
  }
  return optionsIn(key);
}

/// Counts the options of the listed items, and offers the item with the least of their keys and
/// `key`.
std::uint32_t Bitsets::offerListed(std::uint64_t key, std::uint32_t* offers) {
  const Tables& tables = *tables_;
  const auto isLive = [&](auto option) { return (scratch_[option / 64] & bitOf(option)) != 0; };
  for (const Word word : live()) scratch_[word.index] = word.bits;
  for (std::size_t index = tables.primaryColumns / 64; index < uncovered_.size(); ++index) {
    for (const int bit : setBits(uncovered_[index])) {
      if (index * 64 + bit < tables.primaryColumns) continue;
      const std::uint64_t item = tables.primaryAt[index * 64 + bit];
      key = std::min(key, keyOf(std::ranges::count_if(tables.members[item], isLive), item));
    }
  }
  const bool listed = key != noKey && tables.columnOf[itemIn(key)] == tables.zeros;
  if (listed) std::ranges::copy_if(tables.members[itemIn(key)], offers, isLive);
  for (const Word word : live()) scratch_[word.index] = 0;
  return listed ? optionsIn(key) : offerColumn(key, offers);
}

inline std::uint32_t Bitsets::offer(std::uint32_t* offers) {
  const std::uint64_t key = kernel_(*tables_, live(), uncovered_.data());
  if (optionsIn(key) == 0) return 0;
  return tables_->primaryColumns < tables_->primaries ? offerListed(key, offers)
                                                      : offerColumn(key, offers);
}

std::uint32_t Bitsets::start(std::uint32_t* offers) { return offer(offers); }

std::uint32_t Bitsets::take(std::uint32_t option, std::uint32_t* offers) {
  levels_[++depth_].option = option;
  flipCovered(option);
  narrow(depth_);
  return offer(offers);
}

void Bitsets::putBack(std::span<const std::size_t> options) {
  for (const auto option : options) flipCovered(option);
  depth_ -= options.size();
  for (std::size_t depth = deepestCopy_; depth <= depth_; ++depth) narrow(depth);
}

}  // namespace backtrack::cover::detail
