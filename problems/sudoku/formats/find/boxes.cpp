#include "boxes.hpp"

#include "../sizes.hpp"

namespace backtrack::sudoku::detail {
namespace {

// The distance between the marks, if from `start` on they cut the side into equal parts; or 0.
size_t evenSpacing(std::vector<size_t> marks, size_t start, size_t side) {
  std::erase(marks, start);
  const size_t part = side / (marks.size() + 1);
  for (size_t index = 0; index < marks.size(); ++index) {
    if (marks[index] != start + (index + 1) * part) return 0;
  }
  return !marks.empty() && part >= 2 && (marks.size() + 1) * part == side ? part : 0;
}

size_t columnsBetweenBars(Splitter& lines, const Places& rows, size_t left) {
  for (const size_t row : rows) {
    if (const size_t columns = evenSpacing(lines[row].bars, left, rows.size())) return columns;
  }
  return 0;
}

size_t rowsBetweenRules(Splitter& lines, const Places& rows) {
  // Up to a 6x6, one stray empty line would pass for the edge of a band.
  const bool needsDrawnRules = rows.size() <= 6;
  std::vector<size_t> edges;
  for (size_t row = 1; row < rows.size(); ++row) {
    if (rows[row] - rows[row - 1] <= rows[1] - rows[0]) continue;
    bool isDrawn = false;
    for (size_t place = rows[row - 1] + 1; place < rows[row]; ++place) {
      isDrawn = isDrawn || lines[place].kind > Kind::comment;
    }
    if (isDrawn || !needsDrawnRules) edges.push_back(row);
  }
  return evenSpacing(edges, 0, rows.size());
}

}  // namespace

optional<Box> findDrawnBox(Splitter& lines, const Places& rows, size_t left) {
  const size_t side = rows.size();
  const size_t wide = columnsBetweenBars(lines, rows, left);
  const size_t tall = rowsBetweenRules(lines, rows);
  const bool isSquare = usualBox(side)->rows == usualBox(side)->columns;
  if (wide != 0 && (!isSquare || tall * wide == side)) return Box{side / wide, wide};
  return tall != 0 && !isSquare ? optional(Box{tall, side / tall}) : nullopt;
}

}  // namespace backtrack::sudoku::detail
