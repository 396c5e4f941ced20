#include "reduced.hpp"

#include <optional>
#include <unordered_map>

namespace backtrack::cover::merging {
namespace {

bool agree(std::uint32_t color, std::uint32_t other) { return color != 0 && color == other; }

std::vector<std::size_t> usableOptions(const Instance& instance,
                                       std::span<const std::size_t> chosen) {
  std::vector<std::optional<std::uint32_t>> colorOf(instance.itemCount());
  for (const auto option : chosen) {
    for (const auto [item, color] : instance.option(option)) colorOf[item] = color;
  }
  const auto fits = [&](Entry entry) {
    return !colorOf[entry.item] || agree(entry.color, *colorOf[entry.item]);
  };
  std::vector<std::size_t> usable;
  for (std::size_t option = 0; option < instance.optionCount(); ++option) {
    if (std::ranges::all_of(instance.option(option), fits) && instance.hasPrimaryItem(option)) {
      usable.push_back(option);
    }
  }
  return usable;
}

/// For each item, whether two of the options conflict in it.
std::vector<bool> contestedItems(const Instance& instance, std::span<const std::size_t> options) {
  std::vector<std::optional<std::uint32_t>> colorOf(instance.itemCount());
  std::vector<bool> contested(instance.itemCount());
  for (const auto option : options) {
    for (const auto [item, color] : instance.option(option)) {
      if (colorOf[item] && !agree(color, *colorOf[item])) contested[item] = true;
      colorOf[item] = color;
    }
  }
  return contested;
}

}  // namespace

Reduced::Reduced(const Instance& instance, std::span<const std::size_t> options)
    : chosen(options.begin(), options.end()),
      colors(instance.itemCount()),
      original(usableOptions(instance, chosen)) {
  for (std::size_t item = 0; item < colors.size(); ++item) {
    primary.push_back(instance.isPrimary(item));
  }
  for (const auto index : chosen) {
    for (const Entry entry : instance.option(index)) primary[entry.item] = false;
  }
  const auto contested = contestedItems(instance, original);
  std::unordered_map<std::uint64_t, std::uint32_t> numberOf;  // each pair of item and colour
  for (const auto index : original) {
    for (auto [item, color] : instance.option(index)) {
      if (!primary[item] && !contested[item]) continue;
      if (color != 0) {
        auto& number = numberOf[std::uint64_t{item} << 32 | color];
        if (number == 0) number = ++colors[item];
        color = number;
      }
      entries.push_back({item, color});
    }
    std::ranges::partition(std::span(entries).subspan(starts.back()),
                           [&](Entry entry) { return primary[entry.item]; });
    starts.push_back(entries.size());
  }
}

}  // namespace backtrack::cover::merging
