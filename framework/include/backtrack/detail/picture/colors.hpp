#pragma once

#include <array>
#include <backtrack/picture.hpp>
#include <cstddef>
#include <map>
#include <vector>

namespace backtrack::detail {

inline constexpr std::array regionPalette{"#f6b8b8", "#b8d8f6", "#c9ecb4", "#f9dfa6",
                                          "#d9c2f0", "#b0ece2", "#f7c6e4", "#e4e89c",
                                          "#c4c8f4", "#f8c9a4", "#d6d6d6", "#a8dcb8"};

/// For each cell, its region's place in the palette. A region takes the first colour, from the one
/// of its own number, that no lower neighbour has. So few colours change from one step to the next.
inline std::vector<std::size_t> regionColors(const Picture& picture) {
  struct Region {
    std::vector<std::size_t> lowerNeighbours;
    std::size_t color = 0;
  };
  std::map<std::size_t, Region> regions;
  const std::size_t cells = picture.rows() * picture.columns;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const std::size_t own = picture.cells[cell].region;
    regions.try_emplace(own);
    const auto meet = [&](std::size_t other) {
      if (other != 0 && other < own) regions[own].lowerNeighbours.push_back(other);
      if (own != 0 && own < other) regions[other].lowerNeighbours.push_back(own);
    };
    if (cell % picture.columns > 0) meet(picture.cells[cell - 1].region);
    if (cell >= picture.columns) meet(picture.cells[cell - picture.columns].region);
  }

  constexpr std::size_t size = regionPalette.size();
  for (auto& [number, region] : regions) {
    std::array<bool, size> isTaken{};
    for (const std::size_t other : region.lowerNeighbours) isTaken[regions[other].color] = true;
    region.color = number % size;
    for (std::size_t tries = 0; tries < size && isTaken[region.color]; ++tries) {
      region.color = (region.color + 1) % size;
    }
  }

  std::vector<std::size_t> colors(cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    colors[cell] = regions[picture.cells[cell].region].color;
  }
  return colors;
}

}  // namespace backtrack::detail
