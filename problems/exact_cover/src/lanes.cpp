#include <algorithm>
#include <bit>
#include <stdexcept>

#include "lane_tables.hpp"

namespace backtrack::cover::detail {
namespace {

constexpr std::size_t groupSize = Lanes::Tables::groupSize;
constexpr std::size_t wordBits = Lanes::Tables::wordBits;

std::vector<std::size_t> groupStartsOf(const Matrix& matrix) {
  std::vector<std::size_t> starts{0};
  for (std::size_t first = 0; first < matrix.primaries; first += groupSize) {
    const auto group =
        std::span(matrix.optionsWith).subspan(first, std::min(groupSize, matrix.primaries - first));
    starts.push_back(starts.back() + (std::ranges::max(group) / wordBits + 1) * groupSize);
  }
  return starts;
}

/// A row of words for each option, all ones but for the options that cannot stand beside it, and a
/// last row of ones. `flip(row, option)` flips the bits that stand for an option.
template <std::invocable<std::span<std::uint32_t>, std::uint32_t> Flip>
AlignedVector<std::uint32_t> compatibilityTable(const Matrix& matrix, std::size_t words,
                                                Flip flip) {
  struct Use {
    std::uint32_t color;
    std::uint32_t option;
  };
  std::vector<std::vector<Use>> usesOf(matrix.optionsWith.size());
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    for (const auto [item, color] : matrix.option(option)) usesOf[item].push_back({color, option});
  }

  AlignedVector<std::uint32_t> table((matrix.options() + 1) * words, ~0U);
  std::vector<std::uint32_t> clashing(words);
  const auto flipAll = [&](const auto& uses) {
    for (const Use use : uses) flip(std::span(clashing), use.option);
  };
  for (auto& uses : usesOf) {
    std::ranges::sort(uses, {}, &Use::color);
    flipAll(uses);
    for (auto next = uses.begin(); next != uses.end();) {
      // The options that give the item one colour do not clash with each other.
      const auto group = std::ranges::equal_range(uses, next->color, {}, &Use::color);
      if (next->color != 0) flipAll(group);
      for (const Use use : group) {
        for (std::size_t at = 0; at < words; ++at) table[use.option * words + at] &= ~clashing[at];
      }
      if (next->color != 0) flipAll(group);
      next = group.end();
    }
    flipAll(uses);
  }
  return table;
}

}  // namespace

Lanes::Tables::Tables(const Matrix& matrix)
    : options(matrix.options()),
      itemBits(static_cast<int>(std::bit_width(matrix.primaries + groupSize))),
      groupStarts(groupStartsOf(matrix)),
      width(groupStarts.back()),
      root(width),
      optionAt(width * wordBits + 1) {
  std::vector<std::size_t> bitOf(matrix.entries.size());
  const auto forEachPrimary = [&](std::uint32_t option, auto visit) {
    for (auto entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      const std::uint32_t item = matrix.entries[entry].item;
      if (item < matrix.primaries) visit(item, bitOf[entry]);
    }
  };
  const auto flip = [&](std::span<std::uint32_t> row, std::uint32_t option) {
    forEachPrimary(option,
                   [&](auto, std::size_t bit) { row[bit / wordBits] ^= 1U << bit % wordBits; });
  };

  for (std::uint32_t item = 0; item < matrix.primaries; ++item) root[laneOf(item)] = 1;
  std::vector<std::size_t> used(matrix.primaries);
  for (std::uint32_t option = 0; option < options; ++option) {
    forEachPrimary(option, [&](std::uint32_t item, std::size_t& bit) {
      const std::size_t place = ++used[item];
      bit = (laneOf(item) + place / wordBits * groupSize) * wordBits + place % wordBits;
      optionAt[bit] = option;
    });
    flip(root, option);
  }
  kept = compatibilityTable(matrix, width, flip);
  for (std::uint32_t option = 0; option < options; ++option) {
    forEachPrimary(option, [&](auto item, auto) { kept[option * width + laneOf(item)] = 0; });
  }
}

std::size_t Lanes::width(const Matrix& matrix) { return groupStartsOf(matrix).back(); }

/// Within this size, the kernel's keys also fit in 32 bits.
bool Lanes::fit(const Matrix& matrix) {
  constexpr std::size_t mostWords = 1 << 28;
  return (matrix.options() + 1) * width(matrix) <= mostWords;
}

Lanes::Lanes(const Matrix& matrix) {
  if (!fit(matrix)) throw std::invalid_argument("lanes would need a table of more than 1 GiB");
  tables_ = std::make_shared<const Tables>(matrix);
  kernel_ = chooseLaneKernel(*tables_);
  width_ = tables_->width;
  lanes_.resize((std::min(matrix.primaries, matrix.options()) + 2) * width_);
  std::ranges::copy(tables_->root, lanes_.begin());
}

std::uint32_t Lanes::start(std::uint32_t* offers) {
  return take(static_cast<std::uint32_t>(tables_->options), offers);
}

}  // namespace backtrack::cover::detail
