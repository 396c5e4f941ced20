// Lines up the rows of one grid: labels, margins, widths and the shape of the boxes.

#include "block.hpp"

namespace backtrack::sudoku::detail {
namespace {

bool isWritten(const std::string& cell) { return !cell.empty(); }

void dropFirstCells(Line& line, std::size_t count) {
  count = std::min(count, line.width());
  line.cells.erase(line.cells.begin(), line.cells.begin() + static_cast<std::ptrdiff_t>(count));
  std::erase_if(line.bars, [&](std::size_t bar) { return bar <= count; });
  for (std::size_t& bar : line.bars) bar -= count;
}

// Removes the columns that are empty in every row and not needed. False, if that leaves a choice.
bool stripMargins(std::vector<Line>& lines, std::size_t side) {
  std::vector<std::size_t> widths;
  std::size_t left = Window::reach;
  std::size_t contentEnd = 0;
  for (const Line& line : lines) {
    if (line.spacing != Spacing::fields) continue;
    widths.push_back(line.width());
    for (std::size_t column = 0; column < line.width(); ++column) {
      if (!isWritten(line.cells[column])) continue;
      left = std::min(left, column);
      contentEnd = std::max(contentEnd, column + 1);
    }
  }
  if (contentEnd == 0) return true;
  std::ranges::sort(widths);
  const std::size_t width = widths[widths.size() / 2];
  if (width <= side || contentEnd > width || contentEnd - left > side) return true;

  const std::size_t leastMargin = std::max(contentEnd, side) - side;
  const std::size_t mostMargin = std::min(left, width - side);
  for (Line& line : lines) {
    if (line.spacing != Spacing::fields) continue;
    const bool endsEarly = line.width() < width && line.width() >= mostMargin + side;
    if (line.width() == width || endsEarly) line.cells.resize(mostMargin + side);
    dropFirstCells(line, mostMargin);
  }
  return leastMargin == mostMargin;
}

// The distance between the marks, if they cut the side into equal parts of two or more.
std::size_t evenSpacing(const std::vector<std::size_t>& marks, std::size_t side) {
  if (marks.empty() || marks[0] < 2 || (marks.size() + 1) * marks[0] != side) return 0;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    if (marks[index] != (index + 1) * marks[0]) return 0;
  }
  return marks[0];
}

std::string describeWidth(std::size_t row, std::size_t width, std::size_t side) {
  return "row " + std::to_string(row + 1) + " has " + std::to_string(width) +
         (width == 1 ? " cell" : " cells") + " instead of " + std::to_string(side);
}

}  // namespace

Draft draftFromRows(Rows rows, const Block& block) {
  const std::size_t side = block.side;
  std::vector<Line>& lines = rows.lines;
  for (Line& line : lines) {
    if (block.labelled) dropFirstCells(line, 1);
    if (block.ragged && line.width() < side) line.cells.resize(side);
  }
  const bool marginsAreClear = stripMargins(lines, side);

  Draft draft{.side = side};
  std::size_t boxColumns = 0;
  for (std::size_t row = 0; row < std::min(lines.size(), side); ++row) {
    Line& line = lines[row];
    if (line.kind == LineKind::blankRow) line.cells.resize(side);
    if (line.width() != side) {
      return faultyDraft(line.number, describeWidth(row, line.width(), side));
    }
    if (boxColumns == 0) boxColumns = evenSpacing(line.bars, side);
    draft.spaced = draft.spaced || line.spacing != Spacing::none;
    draft.rowLines.push_back(line.number);
    draft.cells.insert(draft.cells.end(), line.cells.begin(), line.cells.end());
  }
  if (lines.size() != side) {
    return faultyDraft(lines.back().number,
                       "the grid that starts on line " + std::to_string(lines[0].number) + " has " +
                           std::to_string(lines.size()) + (lines.size() == 1 ? " row" : " rows") +
                           " instead of " + std::to_string(side));
  }
  if (!rows.doubt.empty()) return faultyDraft(lines[0].number, rows.doubt);
  if (!marginsAreClear) {
    return faultyDraft(lines[0].number,
                       "cannot tell the grid's blank columns from the empty columns around it");
  }

  // A square side has square boxes unless both the bars and the rules say otherwise.
  const std::size_t boxRows = evenSpacing(rows.gaps, side);
  const bool isSquare = usualBox(side)->rows == usualBox(side)->columns;
  if (boxColumns != 0 && (!isSquare || boxRows * boxColumns == side)) {
    draft.drawnBox = Box{side / boxColumns, boxColumns};
  } else if (boxRows != 0 && !isSquare) {
    draft.drawnBox = Box{boxRows, side / boxRows};
  }
  return draft;
}

}  // namespace backtrack::sudoku::detail
