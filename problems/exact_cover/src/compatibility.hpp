#pragma once

#include <algorithm>
#include <backtrack/problems/exact_cover/live_options.hpp>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace backtrack::cover::detail {

/// A row of words for each option, all ones but for the options that cannot stand beside it, and a
/// last row of ones. `flip(row, option)` flips the bits that stand for an option.
template <std::unsigned_integral Word, std::invocable<std::span<Word>, std::uint32_t> Flip>
AlignedVector<Word> compatibilityTable(const Matrix& matrix, std::size_t words, Flip flip) {
  struct Use {
    std::uint32_t color;
    std::uint32_t option;
  };
  std::vector<std::vector<Use>> usesOf(matrix.optionsWith.size());
  for (std::uint32_t option = 0; option < matrix.options(); ++option) {
    for (const auto [item, color] : matrix.option(option)) usesOf[item].push_back({color, option});
  }

  AlignedVector<Word> table((matrix.options() + 1) * words, ~Word{0});
  std::vector<Word> clashing(words);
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

/// About how many entries sparse sets would update in one step.
inline double sparseUpdates(const Matrix& matrix) {
  double meetings = 0;
  for (const double options : matrix.optionsWith) meetings += options * options;
  const double options = std::max(1U, matrix.options());
  return meetings / options * static_cast<double>(matrix.entries.size()) / options;
}

}  // namespace backtrack::cover::detail
