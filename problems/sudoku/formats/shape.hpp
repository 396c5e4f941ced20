#pragma once

// Finds which columns of some rows are a grid's, and joins the rows.

#include "splitter.hpp"

namespace backtrack::sudoku::detail {

using Places = std::vector<size_t>;  // of lines, counted from the first that is not yet used
using Rows = std::vector<const Line*>;

/// The grid that is being looked for.
struct Shape {
  size_t side = 0;
  size_t width = 0;  // of its lines, with any labels and margins
  bool isSheet = false;
  bool isRagged = false;  // its rows leave out their last empty cells

  bool hasRow(const Line& line) const {
    const bool isOfSheet = isSheet && line.spacing == Spacing::fields;
    if (line.kind == Kind::row) return isOfSheet || isNear(line.width(), width);
    const bool isShortRow = isRagged && (isOfSheet || line.width() == 1);
    const bool isAlike = line.width() == width && isOfSheet == isSheet;
    return line.kind == Kind::doubtful && (isShortRow || isAlike);
  }
};

/// The width is the commonest. In a sheet where no row ends in an empty cell, it is the greatest.
inline Shape measure(const Rows& rows) {
  const auto alike = [&](size_t n) { return n >= 4 ? count(rows, n, &Line::width) : 0; };
  const auto merit = [&](auto* row) { return std::pair(alike(row->width()), row->width() == 9); };
  const auto isOfSheet = [](const Line* row) { return row->spacing == Spacing::fields; };
  const auto endsEmpty = [](const Line* row) { return row->cells.back().empty(); };
  const auto hasEmpty = [](const Line* row) { return row->countEmpty() > 0; };
  const auto fieldsIn = [&](const Line* row) { return isOfSheet(row) ? row->width() : 0; };
  const size_t widest = std::ranges::max(rows, {}, fieldsIn)->width();
  const bool isTrimmed = none_of(rows, endsEmpty) && 2 * count_if(rows, hasEmpty) > ssize(rows);
  const bool isRagged = isTrimmed && count(rows, widest, &Line::width) + 2 <= std::ssize(rows);
  const size_t width = isRagged ? widest : std::ranges::max(rows, {}, merit)->width();
  return {width, width, 2 * count_if(rows, isOfSheet) > std::ssize(rows), isRagged};
}

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do.
inline bool countsUp(Words cells) {
  std::erase(cells, "");
  if (cells.size() < 4 || cells[0].size() != 1 || !isOneOf(cells[0][0], "01Aa")) return false;
  for (size_t index = 1; index < cells.size(); ++index) {
    const std::string letter{static_cast<char>(cells[0][0] + index)};
    if (cells[index] != letter && numberIn(cells[index]) != cells[0][0] - '0' + index) return false;
  }
  return true;
}

/// The first column that holds a clue or a written blank, and the one past the last.
inline std::pair<size_t, size_t> findContent(const Rows& rows, const Shape& shape) {
  size_t left = shape.width;
  size_t right = 0;
  Words labels;
  for (const Line* row : rows) {
    if (row->isGap() || (row->width() != shape.width && !shape.isRagged)) continue;
    if (labels.size() + 1 < shape.width) labels.emplace_back(row->cells[0]);
    for (size_t column = 0; column < row->width(); ++column) {
      if (shape.isSheet && row->cells[column].empty()) continue;
      left = std::min(left, column);
      right = std::max(right, column + 1);
    }
  }
  return {std::min(countsUp(labels) ? 1 : left, right), right};
}

/// Labels and margins make lines wider than their grid. These are the sides that they have room
/// for, from the likeliest: the one that written blanks span, the width itself, the common ones.
inline Places sidesFor(const Rows& rows, const Shape& shape, size_t forced) {
  const auto [left, right] = findContent(rows, shape);
  const size_t least = right - left;
  const size_t most = shape.width + (shape.isRagged ? 1 : 0);
  const auto isWrittenBlank = [](Text cell) { return !cell.empty() && isUsualBlank(cell[0]); };
  const size_t spanned = any_of(rows[0]->cells, isWrittenBlank) ? least : 0;
  const size_t own = !shape.isSheet || count(Places{4, 6, 9, 12, 16, 25}, most) > 0 ? most : 0;
  Places sides{forced, spanned, own, 9, 16, 25, 12, 6, 4, 8, 10, 14, 15, 20, shape.width};
  std::erase_if(sides, [&](size_t side) { return side < least || side > most || !usualBox(side); });
  return sides;
}

/// The distance between the marks, if from `start` on they cut the side into equal parts.
inline size_t evenSpacing(Places marks, size_t start, size_t side) {
  std::erase(marks, start);
  const size_t part = side / (marks.size() + 1);
  for (size_t index = 0; index < marks.size(); ++index) {
    if (marks[index] != start + (index + 1) * part) return 0;
  }
  return !marks.empty() && part >= 2 && (marks.size() + 1) * part == side ? part : 0;
}

/// The box that bars and rules show. A square side has square boxes unless both say otherwise.
inline optional<Box> findBox(Splitter& lines, const Places& places, size_t left) {
  const size_t side = places.size();
  size_t columns = 0;
  Places dividers;
  for (size_t row = 0; row < side; ++row) {
    if (columns == 0) columns = evenSpacing(lines[places[row]].bars, left, side);
    // In a 6x6, one stray empty line would pass for the edge of a band.
    const bool isWide = row > 0 && places[row] - places[row - 1] > places[1] - places[0];
    const auto isRule = [&](size_t place) { return lines[place].kind > Kind::comment; };
    const auto gap = std::views::iota(isWide ? places[row - 1] + 1 : places[row], places[row]);
    if (isWide && (side > 6 || any_of(gap, isRule))) dividers.push_back(row);
  }
  const size_t rows = evenSpacing(dividers, 0, side);
  const bool isSquare = usualBox(side)->rows == usualBox(side)->columns;
  if (columns != 0 && (!isSquare || rows * columns == side)) return Box{side / columns, columns};
  return rows != 0 && !isSquare ? optional(Box{rows, side / rows}) : nullopt;
}

/// The rows as one puzzle, without their labels and margins.
inline Line joinRows(Splitter& lines, const Shape& shape, const Places& places) {
  const size_t side = shape.side;
  Rows rows;
  for (const size_t place : places) rows.push_back(&lines[place]);
  Line grid{.number = rows[0]->number, .key = rows[0]->key, .record = rows[0]->record};
  if (2 * rows.size() < side) grid.likeness = rows.size() > 1 ? Likeness::foreign : Likeness::scrap;
  const auto fail = [&](const Line* row, Text what, Text amount) {
    grid.fault = concat(what, " has ", amount, " instead of ", side);
    grid.number = row->number;
    return grid;
  };

  const auto [first, last] = shape.width > side ? findContent(rows, shape) : std::pair(npos, npos);
  const size_t left = shape.width > side ? std::min(first, shape.width - side) : 0;
  grid.cells.reserve(side * side);
  for (const Line* row : rows | std::views::take(side)) {
    size_t end = row->width();
    while (end > left + side && end <= shape.width && row->cells[end - 1].empty()) --end;
    const size_t width = end - std::min(end, left);
    const bool fits = row->isGap() || width == side || (width < side && shape.isRagged);
    if (!fits) return fail(row, concat("row ", grid.width() / side + 1), counted(width, "cell"));
    for (size_t column = left; column < left + side; ++column) {
      grid.cells.push_back(column < end ? row->cells[column] : "");
    }
    grid.spacing = std::max(grid.spacing, row->spacing);
    grid.rowNumbers.push_back(row->number);
  }
  const auto name = [&] { return concat("the grid that starts on line ", grid.number); };
  if (rows.size() != side) return fail(rows.back(), name(), counted(rows.size(), "row"));
  if (left > 0 && last < left + side && !shape.isRagged)
    grid.fault = "cannot tell the grid's blank columns from the empty columns around it";
  grid.drawnBox = findBox(lines, places, left);
  return grid;
}

}  // namespace backtrack::sudoku::detail
