#pragma once

// Tilings of a board in Knuth's text format, with names short enough for his programs.

#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/random.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace bench {

/// The cells of a tile, as rows and columns from the corner of its bounding box.
using Tile = std::vector<std::pair<int, int>>;

/// Any number of copies of each tile, as it lies.
inline std::string tilings(int rows, int columns, const std::vector<Tile>& tiles) {
  const auto name = [](int row, int column) {
    return backtrack::printing::concat("r", row, "c", column, " ");
  };
  std::string items;
  std::string options;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      items += name(row, column);
      const auto fits = [&](auto cell) {
        return row + cell.first < rows && column + cell.second < columns;
      };
      for (const Tile& tile : tiles) {
        if (!std::ranges::all_of(tile, fits)) continue;
        options += "\n";
        for (const auto& [down, across] : tile) options += name(row + down, column + across);
      }
    }
  }
  return items + options + "\n";
}

inline std::string dominoTilings(int rows, int columns) {
  return tilings(rows, columns, {{{0, 0}, {0, 1}}, {{0, 0}, {1, 0}}});
}

/// The straight tromino and the bent one, in every position.
inline std::string trominoTilings(int rows, int columns) {
  return tilings(rows, columns,
                 {{{0, 0}, {0, 1}, {0, 2}},
                  {{0, 0}, {1, 0}, {2, 0}},
                  {{0, 0}, {0, 1}, {1, 0}},
                  {{0, 0}, {0, 1}, {1, 1}},
                  {{0, 0}, {1, 0}, {1, 1}},
                  {{0, 1}, {1, 0}, {1, 1}}});
}

/// The same instance with its items and options in a random order. It has no secondary items.
inline std::string shuffledInstance(const std::string& text, std::uint64_t seed) {
  backtrack::Random random(seed);
  const auto shuffle = [&](const std::string& whole, char separator) {
    std::vector<std::string> parts;
    std::istringstream in(whole);
    for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
    random.shuffle(parts);
    std::string joined;
    for (const auto& part : parts) joined += part + separator;
    return joined;
  };
  const auto end = text.find('\n');
  const std::string items = shuffle(text.substr(0, end), ' ');
  return items + "\n" + shuffle(text.substr(end + 1), '\n');
}

}  // namespace bench
