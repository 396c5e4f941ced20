#include "shape.hpp"

#include <array>

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "boxes.hpp"

namespace backtrack::sudoku::detail {
namespace {

// From the first column up to, but not with, the last.
struct Span {
  size_t left;
  size_t right;
};

bool isOfSheet(const Line* row) { return row->spacing == Spacing::fields; }

template <std::predicate<const Line*> Test>
bool mostOf(const Rows& rows, Test test) {
  return 2 * count_if(rows, test) > std::ssize(rows);
}

// Of equally common widths, that of a 9x9 wins.
size_t commonestWidth(const Rows& rows) {
  const auto merit = [&](const Line* row) {
    const size_t width = row->width();
    return std::pair(width >= smallestSide ? count(rows, width, &Line::width) : 0,
                     width == classicSide);
  };
  return std::ranges::max(rows, {}, merit)->width();
}

// The columns that hold a clue or a written blank, without a first column of labels.
Span findContent(const Rows& rows, const Shape& shape) {
  Span content{shape.width, 0};
  Words labels;
  for (const Line* row : rows) {
    if (row->isGap() || (row->width() != shape.width && !shape.isRagged)) continue;
    if (labels.size() + 1 < shape.width) labels.emplace_back(row->cells[0]);
    for (size_t column = 0; column < row->width(); ++column) {
      if (shape.isSheet && row->cells[column].empty()) continue;
      content = {std::min(content.left, column), std::max(content.right, column + 1)};
    }
  }
  return {std::min(countsUp(labels) ? 1 : content.left, content.right), content.right};
}

// How many cells a row has from `left` on, without the margin to the right of the grid.
size_t cellsFrom(size_t left, const Line& row, const Shape& shape) {
  size_t end = row.width();
  while (end > left + shape.side && end <= shape.width && row.cells[end - 1].empty()) --end;
  return end - std::min(end, left);
}

// For rows that make no valid grid.
Likeness likenessOf(size_t rows, size_t side) {
  if (2 * rows >= side) return Likeness::damaged;
  return rows > 1 ? Likeness::foreign : Likeness::scrap;
}

}  // namespace

bool Shape::hasRow(const Line& line) const {
  const bool isSheetRow = isSheet && isOfSheet(&line);
  if (line.kind == Kind::row) return isSheetRow || isNear(line.width(), width);
  const bool isShortRow = isRagged && (isSheetRow || line.width() == 1);
  const bool isAlike = line.width() == width && isSheetRow == isSheet;
  return line.kind == Kind::doubtful && (isShortRow || isAlike);
}

Shape measure(const Rows& rows) {
  const auto endsEmpty = [](const Line* row) { return row->cells.back().empty(); };
  const auto hasEmpty = [](const Line* row) { return row->countEmpty() > 0; };
  const auto fieldsIn = [](const Line* row) { return isOfSheet(row) ? row->width() : 0; };
  const size_t widest = std::ranges::max(rows, {}, fieldsIn)->width();
  const size_t narrower = rows.size() - count(rows, widest, &Line::width);
  // One narrow row is more likely damaged.
  const bool isRagged = none_of(rows, endsEmpty) && mostOf(rows, hasEmpty) && narrower > 1;
  const size_t width = isRagged ? widest : commonestWidth(rows);
  return {width, width, mostOf(rows, isOfSheet), isRagged};
}

std::vector<size_t> sidesFor(const Rows& rows, const Shape& shape, size_t forced) {
  const Span content = findContent(rows, shape);
  const size_t least = content.right - content.left;
  const size_t most = shape.width + (shape.isRagged ? 1 : 0);
  const auto isWrittenBlank = [](Text cell) { return !cell.empty() && isUsualBlank(cell[0]); };
  const size_t spannedByBlanks = any_of(rows[0]->cells, isWrittenBlank) ? least : 0;
  const size_t withoutMargins = !shape.isSheet || isCommonSide(most) ? most : 0;
  constexpr auto byPopularity = std::to_array<size_t>({9, 16, 25, 12, 6, 4, 8, 10, 14, 15, 20});
  std::vector<size_t> sides{forced, spannedByBlanks, withoutMargins};
  sides.insert(sides.end(), byPopularity.begin(), byPopularity.end());
  sides.push_back(shape.width);
  std::erase_if(sides, [&](size_t side) { return side < least || side > most || !usualBox(side); });
  return sides;
}

bool countsUp(Words cells) {
  std::erase(cells, "");
  if (cells.size() < smallestSide || cells[0].size() != 1) return false;
  const char first = cells[0][0];
  for (size_t index = 1; index < cells.size(); ++index) {
    const std::string letter{static_cast<char>(first + index)};
    if (cells[index] != letter && numberIn(cells[index]) != first - '0' + index) return false;
  }
  return isOneOf(first, "01Aa");
}

bool looksLike(const Line& line, const Line& row) {
  if (line.kind != Kind::blank || row.isGap() || count(row.cells, line.mark()) == 0) return false;
  return line.mark().empty() || (line.width() == row.width() && line.bars == row.bars);
}

bool looksLikeAny(Splitter& lines, size_t place, const Places& rows) {
  return any_of(rows, [&](size_t row) { return looksLike(lines[place], lines[row]); });
}

bool showBlank(Splitter& lines, const Places& rows) {
  return any_of(rows, [&](size_t row) {
    return !lines[row].isGap() && any_of(lines[row].cells, isBlankCell);
  });
}

size_t countBlankRows(Splitter& lines, const Places& rows) {
  return count_if(rows, [&](size_t row) { return lines[row].isGap(); });
}

Line joinRows(Splitter& lines, const Shape& shape, const Places& places) {
  const size_t side = shape.side;
  Rows rows;
  for (const size_t place : places) rows.push_back(&lines[place]);
  Line grid{.number = rows[0]->number, .key = rows[0]->key, .record = rows[0]->record};
  grid.likeness = likenessOf(rows.size(), side);
  const auto fail = [&](const Line* row, Text what, Text amount) {
    grid.fault = concat(what, " has ", amount, " instead of ", side);
    grid.number = row->number;
    return grid;
  };

  const bool hasMargins = shape.width > side;
  const Span content = hasMargins ? findContent(rows, shape) : Span{0, side};
  const size_t left = hasMargins ? std::min(content.left, shape.width - side) : 0;
  grid.cells.reserve(side * side);
  for (size_t index = 0; index < std::min(rows.size(), side); ++index) {
    const Line& row = *rows[index];
    const size_t cells = cellsFrom(left, row, shape);
    const bool fits = row.isGap() || cells == side || (cells < side && shape.isRagged);
    if (!fits) return fail(&row, concat("row ", index + 1), counted(cells, "cell"));
    for (size_t column = 0; column < side; ++column) {
      grid.cells.push_back(column < cells ? row.cells[left + column] : "");
    }
    grid.spacing = std::max(grid.spacing, row.spacing);
    grid.rowNumbers.push_back(row.number);
  }
  if (rows.size() != side) {
    const std::string name = concat("the grid that starts on line ", grid.number);
    return fail(rows.back(), name, counted(rows.size(), "row"));
  }
  if (left > 0 && content.right < left + side && !shape.isRagged)
    grid.fault = "cannot tell the grid's blank columns from the empty columns around it";
  grid.drawnBox = findDrawnBox(lines, places, left);
  return grid;
}

}  // namespace backtrack::sudoku::detail
