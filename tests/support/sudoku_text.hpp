#pragma once

// Makes texts for the Sudoku reader, and reads them.

#include <gmock/gmock.h>

#include <algorithm>
#include <backtrack/problems/sudoku/text.hpp>
#include <numeric>
#include <random>
#include <sstream>

namespace support::sudoku_text {

using backtrack::InputError;
using namespace backtrack::sudoku;
using Strings = std::vector<std::string>;

inline const std::string invalid = "invalid";

inline std::vector<Entry> entriesOf(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream input(text);
  Reader reader(input, options);
  std::vector<Entry> entries;
  for (Entry entry; reader.read(entry);) entries.push_back(entry);
  return entries;
}

inline Strings read(const std::string& text, const ReadOptions& options = {}) {
  Strings lines;
  for (const Entry& entry : entriesOf(text, options)) {
    lines.push_back(entry.error.empty() ? "" : invalid);
    if (entry.error.empty()) appendLine(lines.back(), entry.grid, entry.notation);
  }
  return lines;
}

inline std::string faultOf(const std::string& text, const ReadOptions& options = {}) {
  try {
    parse(text, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no fault";
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string joined(const Strings& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : separator) + part;
  return text;
}

// A solved grid under random names, of which about `percent` in a hundred cells are kept.
inline Grid randomGrid(Box box, unsigned percent, unsigned seed) {
  std::mt19937 random(seed);
  const std::size_t side = box.side();
  std::vector<std::uint8_t> names(side);
  std::iota(names.begin(), names.end(), 1);
  std::shuffle(names.begin(), names.end(), random);
  Grid grid{box};
  for (std::size_t cell = 0; cell < side * side; ++cell) {
    const std::size_t row = cell / side;
    const std::size_t shift = row % box.rows * box.columns + row / box.rows;
    grid.cells.push_back(random() % 100 < percent ? names[(cell + shift) % side] : 0);
  }
  return grid;
}

inline std::string lineOf(const Grid& grid) {
  std::string line;
  appendLine(line, grid, defaultNotation(grid.box));
  return line;
}

}  // namespace support::sudoku_text
