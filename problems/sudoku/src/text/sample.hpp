#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "line.hpp"
#include "symbols.hpp"

// What the first rows of a grid reveal about it.
namespace backtrack::sudoku::detail {

using Sample = std::vector<const Line*>;

/// A cell's place among the numbers, or among the letters counting A as 101.
inline std::optional<std::size_t> ordinalOf(const std::string& cell) {
  if (cell.size() == 1 && isLetter(cell[0])) return 101 + toUpper(cell[0]) - 'A';
  return numberIn(cell);
}

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do.
inline bool countsUp(const std::vector<std::string>& cells) {
  const auto start = cells.size() < 4 ? std::nullopt : ordinalOf(cells[0]);
  if (!start || (*start > 1 && *start != 101)) return false;
  for (std::size_t index = 1; index < cells.size(); ++index) {
    if (ordinalOf(cells[index]) != *start + index) return false;
  }
  return true;
}

/// The commonest width among the first rows. A tie goes to a familiar side, then to the earlier.
inline std::size_t commonestWidth(const Sample& sample) {
  const std::size_t size = std::min<std::size_t>(sample.size(), 7);
  std::size_t best = 0;
  std::size_t bestScore = 0;
  for (std::size_t row = 0; row < size; ++row) {
    const std::size_t width = sample[row]->width();
    std::size_t score = width == 4 || width == 9 || width == 16 ? 1 : 0;
    for (std::size_t other = 0; other < size; ++other) {
      if (sample[other]->width() == width) score += 2;
    }
    if (score > bestScore) best = width;
    bestScore = std::max(bestScore, score);
  }
  return best;
}

/// Whether a spreadsheet has left out the empty cells at the ends of its rows.
inline bool isRagged(const Sample& sample, std::size_t widest) {
  const auto endsInContent = [](const Line* line) { return !line->cells.back().empty(); };
  const auto hasEmptyCell = [](const Line* line) {
    return line->spacing == Spacing::fields && std::ranges::count(line->cells, "") > 0;
  };
  const auto isShort = [&](const Line* line) { return line->width() < widest; };
  return std::ranges::all_of(sample, endsInContent) && countWhere(sample, isShort) >= 2 &&
         2 * countWhere(sample, hasEmptyCell) > sample.size();
}

/// The number of columns from the first that holds anything to the last.
inline std::size_t contentWidth(const Sample& sample, std::size_t width) {
  std::size_t begin = width;
  std::size_t end = 0;
  for (const Line* line : sample) {
    for (std::size_t column = 0; column < width && line->width() == width; ++column) {
      if (line->cells[column].empty()) continue;
      begin = std::min(begin, column);
      end = std::max(end, column + 1);
    }
  }
  return end - std::min(begin, end);
}

/// What a line of about 16 cells must be. A row of a 16x16 repeats no value, and a 4x4 has no
/// value above 4.
enum class Sixteen { row, puzzle, either };

inline Sixteen judgeSixteen(const Line& line) {
  std::bitset<128> seen;
  std::size_t repeats = 0;
  std::size_t large = 0;
  for (const std::string& cell : line.cells) {
    const auto ordinal = ordinalOf(cell);
    if (!ordinal || *ordinal == 0 || isBlankOrX(cell[0])) continue;
    if (seen[*ordinal]) ++repeats;
    if (*ordinal % 100 > 4) ++large;
    seen.set(*ordinal);
  }
  if (repeats > large) return Sixteen::puzzle;
  return large > 0 ? Sixteen::row : Sixteen::either;
}

}  // namespace backtrack::sudoku::detail
