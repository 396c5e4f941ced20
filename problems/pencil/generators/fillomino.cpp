#include "generators.hpp"

namespace backtrack::pencil {
namespace {

using csp::Place;

/// A random region of empty cells round this one, as near that size as there is room for.
std::vector<Place> growFrom(Place start, std::size_t size, const csp::Rectangle<int>& sizes,
                            Random& random) {
  std::vector<Place> region;
  for (std::vector<Place> rim{start}; !rim.empty() && region.size() < size;) {
    std::swap(rim[random.below(rim.size())], rim.back());
    const Place cell = rim.back();
    rim.pop_back();
    if (sizes.valueOr(cell, 0) != blank || std::ranges::count(region, cell) > 0) continue;
    region.push_back(cell);
    for (const Place way : Place::directions) rim.push_back(cell + way);
  }
  return region;
}

void clearRegionAt(Place cell, csp::Rectangle<int>& sizes, std::vector<Place>& cleared) {
  const int size = std::exchange(sizes[cell], blank);
  cleared.push_back(cell);
  for (const Place way : Place::directions) {
    if (sizes.valueOr(cell + way, 0) == size) clearRegionAt(cell + way, sizes, cleared);
  }
}

}  // namespace

// Regions are laid one by one. Where two of one size touch, both are taken up again.
Sheet fillFillomino(int rows, int columns, Random& random, const Limits& /*limits*/) {
  constexpr std::uint64_t largest = 9;
  csp::Rectangle sizes(rows, columns,
                       std::vector<int>(static_cast<std::size_t>(rows) * columns, blank));
  std::vector<Place> empty = sizes.places();
  while (!empty.empty()) {
    std::swap(empty[random.below(empty.size())], empty.back());
    const Place start = empty.back();
    empty.pop_back();
    const std::vector<Place> region = growFrom(start, 1 + random.below(largest), sizes, random);
    const auto size = static_cast<int>(region.size());
    for (const Place cell : region) sizes[cell] = size;
    const auto touchesItsLike = [&](Place cell) {
      return std::ranges::any_of(Place::directions, [&](Place way) {
        return sizes.valueOr(cell + way, 0) == size && std::ranges::count(region, cell + way) == 0;
      });
    };
    if (std::ranges::any_of(region, touchesItsLike)) clearRegionAt(start, sizes, empty);
  }
  return {rows, columns, {sizes.begin(), sizes.end()}};
}

}  // namespace backtrack::pencil
