#include <algorithm>
#include <stdexcept>

#include "bitset_tables.hpp"
#include "compatibility.hpp"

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
      compatible(compatibilityTable<std::uint64_t>(
          matrix, words,
          [](auto row, std::uint32_t option) { row[option / 64] ^= bitOf(option); })),
      covers(matrix.options() + 1),
      holders(words * stride) {
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    for (const auto [item, color] : matrix.option(option)) {
      if (item >= primaries) continue;
      holders[option / 64 * stride + item] |= bitOf(option);
      covers[option][item / 64] |= bitOf(item);
    }
  }
}

/// A step costs bitsets a word for each item and 64 options, several at a time, and costs sparse
/// sets an update for each entry of the options that it removes.
bool Bitsets::suit(const Matrix& matrix) {
  if (matrix.options() > 8192 || matrix.primaries > Tables::mostPrimaries) return false;
  return static_cast<double>(wordsFor(matrix) * matrix.primaries) <=
         512 + 8 * sparseUpdates(matrix);
}

Bitsets::Bitsets(const Matrix& matrix)
    : kernel_(chooseBitsetKernel()), levels_(matrix.primaries + 3) {
  if (matrix.primaries > Tables::mostPrimaries) {
    throw std::invalid_argument("bitsets hold at most 256 primary items");
  }
  tables_ = std::make_shared<const Tables>(matrix);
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
