#pragma once

#include <algorithm>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <bit>

namespace backtrack::cover::merging {

using Items = std::vector<std::uint32_t>;

/// What is left of an instance once some options are chosen, less the secondary items that cannot
/// cause a conflict. Each item numbers its own colours from 1. An option has its primary items
/// first.
struct Reduced {
  Reduced(const Instance& instance, std::span<const std::size_t> options);

  std::size_t items() const { return primary.size(); }
  std::size_t options() const { return original.size(); }
  std::span<const Entry> option(std::size_t index) const {
    return std::span(entries).subspan(starts[index], starts[index + 1] - starts[index]);
  }

  /// How many bits it takes to tell the states of an item apart.
  int weight(std::uint32_t item) const { return 32 - std::countl_zero(std::max(colors[item], 1U)); }

  std::vector<std::size_t> chosen;
  std::vector<bool> primary;          // and not covered yet
  std::vector<std::uint32_t> colors;  // how many each item has
  std::vector<std::size_t> original;  // each option's index in the instance
  std::vector<Entry> entries;
  std::vector<std::size_t> starts{0};
};

}  // namespace backtrack::cover::merging
