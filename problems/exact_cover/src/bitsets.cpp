#include <algorithm>
#include <stdexcept>

#include "bitset_tables.hpp"

namespace backtrack::cover::detail {
namespace {

std::size_t wordsFor(const Matrix& matrix) { return std::max(1U, (matrix.options() + 63) / 64); }
std::uint64_t bitOf(std::size_t index) { return std::uint64_t{1} << (index % 64); }

}  // namespace

Bitsets::Tables::Tables(const Matrix& matrix)
    : options(matrix.options()),
      words(wordsFor(matrix)),
      primaries(matrix.primaries),
      stride((primaries + widestVector - 1) / widestVector * widestVector),
      compatible((matrix.options() + 1) * words, ~std::uint64_t{0}),
      covers(matrix.options() + 1),
      holders(words * stride) {
  struct Use {
    std::uint32_t color;
    std::uint32_t option;
  };
  std::vector<std::vector<Use>> usesOf(matrix.optionsWith.size());
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    for (const auto [item, color] : matrix.option(option)) {
      usesOf[item].push_back({color, option});
      if (item >= primaries) continue;
      holders[option / 64 * stride + item] |= bitOf(option);
      covers[option][item / 64] |= bitOf(item);
    }
  }

  std::vector<std::uint64_t> clashing(words);
  for (auto& uses : usesOf) {
    std::ranges::sort(uses, {}, &Use::color);
    for (const Use use : uses) clashing[use.option / 64] |= bitOf(use.option);
    for (auto next = uses.begin(); next != uses.end();) {
      // The options that give the item one colour do not clash with each other.
      const auto group = std::ranges::equal_range(uses, next->color, {}, &Use::color);
      const auto toggleGroup = [&] {
        for (const Use use : group) clashing[use.option / 64] ^= use.color ? bitOf(use.option) : 0;
      };
      toggleGroup();
      for (const Use use : group) {
        for (std::size_t word = 0; word < words; ++word) {
          compatible[use.option * words + word] &= ~clashing[word];
        }
      }
      toggleGroup();
      next = group.end();
    }
    for (const Use use : uses) clashing[use.option / 64] = 0;
  }
}

/// A step costs bitsets a word for each item and 64 options, several at a time, and costs sparse
/// sets an update for each entry of the options that it removes.
bool Bitsets::suit(const Matrix& matrix) {
  if (matrix.options() > 8192 || matrix.primaries > Tables::mostPrimaries) return false;
  double meetings = 0;
  for (const double options : matrix.optionsWith) meetings += options * options;
  const double options = std::max(1U, matrix.options());
  const double updates = meetings / options * static_cast<double>(matrix.entries.size()) / options;
  return static_cast<double>(wordsFor(matrix) * matrix.primaries) <= 512 + 8 * updates;
}

Bitsets::Bitsets(const Matrix& matrix) : levels_(matrix.primaries + 3) {
  if (matrix.primaries > Tables::mostPrimaries) {
    throw std::invalid_argument("bitsets hold at most 256 primary items");
  }
  tables_ = std::make_shared<const Tables>(matrix);
  kernel_ = chooseKernel(*tables_);
  words_.resize(levels_.size() * tables_->words + 1);
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    words_[option / 64] = {words_[option / 64].bits | bitOf(option), option / 64};
  }
  levels_[0].end = tables_->words;
  for (std::uint32_t item = 0; item < matrix.primaries; ++item)
    levels_[0].uncovered[item / 64] |= bitOf(item);
}

std::uint32_t Bitsets::start(std::uint32_t* offers) {
  return take(static_cast<std::uint32_t>(tables_->options), offers);
}

}  // namespace backtrack::cover::detail
