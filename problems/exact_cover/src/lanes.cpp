#include <algorithm>
#include <stdexcept>

#include "compatibility.hpp"
#include "lane_tables.hpp"

namespace backtrack::cover::detail {
namespace {

bool fitsInLanes(const Matrix& matrix) {
  const auto fits = [](std::size_t options) { return options < Lanes::Tables::laneBits; };
  return matrix.primaries <= 1U << Lanes::Tables::itemBits &&
         std::ranges::all_of(std::span(matrix.optionsWith).first(matrix.primaries), fits);
}

}  // namespace

Lanes::Tables::Tables(const Matrix& matrix)
    : options(matrix.options()),
      lanes((matrix.primaries + widestVector - 1) / widestVector * widestVector),
      optionAt(lanes * laneBits) {
  std::vector<std::uint32_t> bitOf(matrix.entries.size());
  std::vector<std::uint32_t> used(matrix.primaries);
  const auto forEachPrimary = [&](std::uint32_t option, auto visit) {
    for (auto entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      const std::uint32_t item = matrix.entries[entry].item;
      if (item < matrix.primaries) visit(item, bitOf[entry]);
    }
  };
  for (std::uint32_t option = 0; option < options; ++option) {
    forEachPrimary(option, [&](std::uint32_t item, std::uint32_t& bit) {
      bit = 1U << used[item];
      optionAt[item * laneBits + used[item]++] = option;
    });
  }
  kept = compatibilityTable<std::uint32_t>(matrix, lanes, [&](auto row, std::uint32_t option) {
    forEachPrimary(option, [&](std::uint32_t item, std::uint32_t bit) { row[item] ^= bit; });
  });
  for (std::uint32_t option = 0; option < options; ++option) {
    forEachPrimary(option, [&](std::uint32_t item, auto) { kept[option * lanes + item] = 0; });
  }
}

bool Lanes::suit(const Matrix& matrix) {
  constexpr std::size_t largestTable = 1 << 20;
  return fitsInLanes(matrix) && std::size_t{matrix.options()} * matrix.primaries <= largestTable &&
         matrix.primaries <= 128 + 8 * sparseUpdates(matrix);
}

Lanes::Lanes(const Matrix& matrix) : kernel_(chooseLaneKernel()) {
  if (!fitsInLanes(matrix)) {
    throw std::invalid_argument("lanes hold at most 512 primary items, with 31 options each");
  }
  tables_ = std::make_shared<const Tables>(matrix);
  width_ = tables_->lanes;
  lanes_.resize((matrix.primaries + 2) * width_);
  for (std::uint32_t item = 0; item < matrix.primaries; ++item) {
    lanes_[item] = Tables::uncovered | ((1U << matrix.optionsWith[item]) - 1);
  }
}

std::uint32_t Lanes::start(std::uint32_t* offers) {
  return take(static_cast<std::uint32_t>(tables_->options), offers);
}

}  // namespace backtrack::cover::detail
