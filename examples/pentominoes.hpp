#pragma once

// Tiling with pentominoes as an exact-cover instance.

#include <algorithm>
#include <backtrack/problems/exact_cover/instance.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

using Cells = std::vector<std::pair<int, int>>;

/// The different images of a shape, given as rows with `/` between them, under turning and
/// flipping.
inline std::set<Cells> imagesOf(std::string_view shape) {
  Cells cells;
  for (int row = 0, column = 0; const char symbol : shape) {
    if (symbol == '#') cells.emplace_back(row, column);
    row += symbol == '/' ? 1 : 0;
    column = symbol == '/' ? 0 : column + 1;
  }
  std::set<Cells> images;
  for (int image = 0; image < 8; ++image) {
    for (auto& cell : cells) cell = {cell.second, image == 4 ? cell.first : -cell.first};
    std::ranges::sort(cells);
    const auto [top, left] = cells.front();
    for (auto& cell : cells) cell = {cell.first - top, cell.second - left};
    images.insert(cells);
  }
  return images;
}

/// The items are the cells, row by row from r1c1, and then the pieces.
inline backtrack::cover::Instance tiling(int rows, int columns) {
  const std::map<std::string, std::string_view> pieces{
      {"F", ".##/##./.#."}, {"I", "#####"},       {"L", "####/#..."}, {"N", "###./..##"},
      {"P", "###/##."},     {"T", "###/.#./.#."}, {"U", "#.#/###"},   {"V", "###/#../#.."},
      {"W", "##./.##/..#"}, {"X", ".#./###/.#."}, {"Y", "####/.#.."}, {"Z", "##./.#./.##"}};
  backtrack::cover::Instance instance;
  const auto nameOf = [&](int cell) {
    return "r" + std::to_string(cell / columns + 1) + "c" + std::to_string(cell % columns + 1);
  };
  for (int cell = 0; cell < rows * columns; ++cell) instance.addPrimary(nameOf(cell));
  for (const auto& [name, shape] : pieces) {
    instance.addPrimary(name);
    for (const Cells& image : imagesOf(shape)) {
      for (int corner = 0; corner < rows * columns; ++corner) {
        std::vector<std::string> option{name};
        for (const auto& [down, across] : image) {
          const int row = corner / columns + down;
          const int column = corner % columns + across;
          if (row < rows && column >= 0 && column < columns)
            option.push_back(nameOf(row * columns + column));
        }
        if (option.size() == 6) instance.addOption(option);
      }
    }
  }
  return instance;
}
