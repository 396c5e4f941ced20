#include "finder.hpp"

#include <utility>

namespace backtrack::sudoku::detail {
namespace {

bool mayLieInsideGrid(LineKind kind) {
  return kind == LineKind::empty || kind == LineKind::rule || kind == LineKind::blankRow;
}

bool mayBeRow(LineKind kind) { return kind == LineKind::row || kind == LineKind::blankRow; }

// An empty line after every row of a grid is spacing, and must not pass for a blank row. Python's
// csv module can write so on Windows.
void noticeDoubleSpacing(Window& window) {
  if (window.undoesSpacing()) return;
  std::size_t index = 0;
  while (window.is(index, LineKind::empty) || window.is(index, LineKind::rule)) ++index;
  const std::size_t first = index;
  const std::size_t width = window[first].width();
  if (!mayBeRow(window[first].kind) || judgeSixteen(window[first]) == Sixteen::puzzle) return;
  std::size_t spacing = Window::reach;
  for (std::size_t rows = 1; rows < std::clamp<std::size_t>(width, 4, 7); ++rows) {
    const std::size_t gap = ++index;
    while (window.is(index, LineKind::empty)) ++index;
    spacing = std::min(spacing, index - gap);
    if (spacing == 0 || !(mayBeRow(window[index].kind) || window.is(index, LineKind::rule))) return;
  }
  window.undoSpacing(first, spacing);
}

std::string describeLength(std::size_t cells, std::size_t requiredSide) {
  std::size_t side = requiredSide;
  const auto distance = [&](std::size_t n) {
    return std::max(n * n, cells) - std::min(n * n, cells);
  };
  if (side == 0) {
    side = 9;
    for (const std::size_t other : {4, 6, 12, 16, 25}) {
      if (distance(other) <= other / 2) side = other;
    }
  }
  return "the puzzle has " + std::to_string(cells) + (cells == 1 ? " cell" : " cells") +
         ", but a " + describeShape(side, side) + " grid has " + std::to_string(side * side);
}

// The side of a spreadsheet's grid, which may be narrower than the sheet.
std::size_t sideOfSheet(std::size_t width, std::size_t content, const Paragraph& paragraph) {
  const bool isFamiliar = width == 4 || width == 6 || width == 9 || width == 16 || width == 25;
  if (usualBox(width) && paragraph.rows == width) return width;
  if (isFamiliar && (content != 9 || paragraph.total == width)) return width;
  for (const std::size_t side : {9, 16, 25, 12, 6, 4}) {
    if (content <= side && side <= width && paragraph.rows != content) return side;
    if (content == side) return side;
  }
  return paragraph.rows == content ? content : width;
}

}  // namespace

std::optional<Draft> PuzzleFinder::step() {
  Window& window = *window_;
  noticeDoubleSpacing(window);
  std::size_t first = 0;
  for (; mayLieInsideGrid(window[first].kind); ++first) {
    if (auto draft = takeBlankGrid(first)) return draft;
    if (first > 2 * largestSide) {
      do {
        window.drop(1);
      } while (window.is(first, LineKind::empty) || window.is(first, LineKind::rule));
      return std::nullopt;
    }
  }
  const Line& line = window[first];
  if (line.kind == LineKind::row) return takeRows(first);
  if (line.kind == LineKind::puzzle) return takeLine(first);
  std::optional<Draft> draft;
  if (line.kind == LineKind::placeholder) {
    draft =
        faultyDraft(line.number, "the word '" + line.cells[0] + "' stands in place of a puzzle");
  }
  pass(line.kind == LineKind::end ? first : first + 1, Previous::text);
  return draft;
}

void PuzzleFinder::pass(std::size_t count, Previous what) {
  window_->drop(count);
  previous_ = what;
}

Draft PuzzleFinder::takeLine(std::size_t index) {
  Line line = std::move((*window_)[index]);
  window_->drop(index + 1);
  notePuzzleLine();
  const bool endsInDelimiter = line.cells.back().empty() && sideHolding(line.width() - 1) != 0;
  if (endsInDelimiter && std::ranges::count(line.cells, "") == 1) line.cells.pop_back();
  const std::size_t side = sideHolding(line.width());
  const std::size_t required = forcedSide(*options_);
  if (side == 0 || (required != 0 && side != required)) {
    return faultyDraft(line.number, describeLength(line.width(), required));
  }
  return {.side = side,
          .cells = std::move(line.cells),
          .rowLines = std::vector<std::size_t>(side, line.number),
          .spaced = line.spacing != Spacing::none};
}

// A grid with no clue at all: as many blank rows as each has cells, set apart from other rows.
std::optional<Draft> PuzzleFinder::takeBlankGrid(std::size_t first) {
  Window& window = *window_;
  const std::size_t side = window[first].width();
  const bool startsRun =
      first == 0 ? previous_ < Previous::grid : !window.is(first - 1, LineKind::blankRow);
  if (!window.is(first, LineKind::blankRow) || !startsRun || !usualBox(side)) return std::nullopt;
  if (forcedSide(*options_) != 0 && side != forcedSide(*options_)) return std::nullopt;
  const Paragraph paragraph = measureParagraph(window, first, side);
  if (paragraph.rows > 0 || paragraph.total != side) return std::nullopt;
  Draft draft{.side = side,
              .cells = std::vector<std::string>(side * side),
              .rowLines = std::vector<std::size_t>(side, window[first].number)};
  std::size_t end = first;
  while (window.is(end, LineKind::blankRow) || window.is(end, LineKind::rule)) ++end;
  pass(end, Previous::grid);
  return draft;
}

// The rows of the first paragraph, and of the next ones while there are too few to judge by.
Sample PuzzleFinder::sampleRows(std::size_t first) {
  Sample sample;
  std::size_t widest = 0;
  for (std::size_t index = first; sample.size() < std::clamp<std::size_t>(widest + 1, 7, 16);
       ++index) {
    const Line& line = (*window_)[index];
    const bool isBreak = line.kind == LineKind::empty || line.kind == LineKind::comment;
    if (line.kind == LineKind::row) {
      sample.push_back(&line);
      widest = std::max(widest, line.width());
    } else if (isBreak ? sample.size() >= std::min<std::size_t>(widest, 7) && sample.size() >= 3
                       : !mayLieInsideGrid(line.kind)) {
      // One line of text may be a damaged row.
      if (line.kind != LineKind::title || sample.size() > 2) break;
      if (!window_->is(index + 1, LineKind::row)) break;
    }
  }
  return sample;
}

// "A B C ..." or "1 2 3 ..." above a grid that is whole without it.
bool PuzzleFinder::isHeader(std::size_t first) {
  const Line& line = (*window_)[first];
  std::vector<std::string> labels = line.cells;
  std::erase(labels, "");
  if (!countsUp(labels)) return false;
  const Paragraph below = measureParagraph(*window_, first + 1, labels.size());
  if (below.rows == 0) return false;
  if (below.rows == labels.size() || below.span == labels.size()) return true;
  const std::vector<std::string>& last = (*window_)[below.end - 1].cells;
  const auto isLetterCell = [](const std::string& cell) { return ordinalOf(cell) > 100U; };
  const bool lettersOverDigits =
      isLetterCell(labels[0]) && std::ranges::none_of(last, isLetterCell);
  return (lettersOverDigits || labels[0] == "0") && labels.size() <= 10;
}

Block PuzzleFinder::measure(std::size_t first, const Sample& sample) {
  Block block{.first = first,
              .side = commonestWidth(sample),
              .followsGrid = previous_ >= Previous::grid,
              .followsText = previous_ != Previous::nothing,
              .endToEnd = previous_ == Previous::gridEndToEnd};
  std::vector<std::string> firstCells;
  std::size_t widest = 0;
  for (const Line* line : sample) {
    if (firstCells.size() + 1 < block.side) firstCells.push_back(line->cells[0]);
    widest = std::max(widest, line->width());
  }
  block.ragged = isRagged(sample, widest);
  const Paragraph paragraph = measureParagraph(*window_, first, block.ragged ? widest : block.side);
  block.labelled = countsUp(firstCells) && paragraph.rows + 1 == block.side && block.side != 9 &&
                   usualBox(paragraph.rows);
  if (block.labelled) {
    --block.side;
  } else if (block.ragged) {
    block.side = widest == 8 && paragraph.total == 9 ? 9 : widest;  // the last column may be blank
  } else if (sample[0]->spacing == Spacing::fields) {
    const std::size_t content = contentWidth(sample, block.side);
    const std::size_t required = forcedSide(*options_);
    const bool requiredFits = required != 0 && content <= required && required <= block.side;
    block.side = requiredFits ? required : sideOfSheet(block.side, content, paragraph);
  }
  return block;
}

Draft PuzzleFinder::takeUnsupported(const Block& block) {
  const std::size_t number = (*window_)[block.first].number;
  const std::size_t required = forcedSide(*options_);
  std::size_t end = block.first;
  if (usualBox(block.side)) {
    end = gatherRows(*window_, block).end;
  } else {
    while (window_->is(end, LineKind::row) || window_->is(end, LineKind::rule) ||
           window_->is(end, LineKind::blankRow)) {
      ++end;
    }
  }
  pass(end, Previous::grid);
  const std::string cause = "the rows have " + std::to_string(block.side) + " cells, ";
  if (required == 0) return faultyDraft(number, cause + "which fits no grid from 4x4 to 25x25");
  return faultyDraft(number, cause + "but the options call for " + std::to_string(required));
}

// Whether the first line belongs with the rows below it.
PuzzleFinder::Role PuzzleFinder::roleOfFirstLine(const Block& block, const Sample& sample) {
  if (block.ragged) return Role::row;
  Window& window = *window_;
  const Line& line = window[block.first];
  const std::size_t width = commonestWidth(sample);
  const bool noTwoAgree =
      countWhere(sample, [&](const Line* row) { return row->width() == width; }) == 1;
  const std::size_t paragraph = measureParagraph(window, block.first, width).total;
  const std::size_t rowsBelow = measureParagraph(window, block.first + 1, block.side).rows;
  const bool standsAlone = noTwoAgree && paragraph <= 1;
  const bool notNeededBelow = rowsBelow == 0 || rowsBelow == block.side;
  const bool differs = line.width() != width;

  // Where puzzles are numbered, the one before has a number too.
  const bool continuesLines = previous_ == Previous::unnumberedLine && block.first == 0;
  if (line.mayBeTitle && continuesLines && line.width() <= 7 &&
      measureParagraph(window, 1, block.side).total < 3) {
    return Role::wholeEntry;
  }
  if (line.mayBeTitle && (standsAlone || line.width() < 3 ||
                          (differs && (notNeededBelow || rowsBelow > block.side + 1)))) {
    // A number that heads nothing is what is left of a puzzle. A date may be a footer.
    const bool headsNothing = window.is(block.first + 1, LineKind::end);
    return headsNothing && line.width() >= 3 && line.width() <= 7 ? Role::wholeEntry : Role::title;
  }
  const bool differsWidely = 3 * line.width() > 4 * width || 3 * line.width() < 2 * width;
  if (differsWidely && notNeededBelow) return Role::wholeEntry;
  // Lines of assorted lengths are one-line puzzles cut short, and not the rows of one grid.
  const bool assorted = noTwoAgree && line.width() != 9 && paragraph == sample.size();
  const bool amongPuzzles =
      4 * paragraph <= width && width > 16 && window.is(block.first + paragraph, LineKind::puzzle);
  return assorted || amongPuzzles || (standsAlone && width != 9) ? Role::wholeEntry : Role::row;
}

// Lines of about 16 cells are rows of a 16x16 or whole 4x4 puzzles. They vote.
Sixteen PuzzleFinder::judgeSixteens(std::size_t first, const Sample& sample) {
  const std::size_t width = commonestWidth(sample);
  if (width < 14 || width > 18 || forcedSide(*options_) != 0) return Sixteen::row;
  const auto votes = [&](Sixteen kind) {
    return countWhere(sample, [&](const Line* row) { return judgeSixteen(*row) == kind; });
  };
  const std::size_t forRows = votes(Sixteen::row);
  const std::size_t forPuzzles = votes(Sixteen::puzzle);
  const Paragraph paragraph = measureParagraph(*window_, first, width);
  const bool isBoxed = !sample[0]->bars.empty() && paragraph.rows > 1 && forPuzzles == 0;
  const bool fillsGrid = paragraph.total == width;
  if (isBoxed || (fillsGrid && width != 16)) return Sixteen::row;
  if (fillsGrid && forRows + forPuzzles == 0) return Sixteen::either;
  return forRows > forPuzzles && (forRows > 1 || fillsGrid) ? Sixteen::row : Sixteen::puzzle;
}

// Whether the lines from `start` on are the rows of a valid grid.
bool PuzzleFinder::isSound(std::size_t start, const Block& block) {
  Rows rows;
  for (std::size_t index = start; index < start + block.side; ++index) {
    if (!mayBeRow((*window_)[index].kind)) return false;
    rows.lines.push_back((*window_)[index]);
  }
  Entry entry;
  decodeDraft(draftFromRows(std::move(rows), block), *options_, entry);
  return entry.error.empty();
}

bool PuzzleFinder::startsSoundGrids(std::size_t start, const Block& block) {
  constexpr std::size_t witnesses = 8;
  const std::size_t end = start + witnesses * block.side;
  for (; start < end && mayBeRow((*window_)[start].kind); start += block.side) {
    if (!isSound(start, block)) return false;
  }
  return true;
}

// With nothing between the grids, a missing or extra row shows only in clashes. A bad grid ends a
// row early or late if that, and only that, makes the grids after it valid.
void PuzzleFinder::realign(Rows& rows, const Block& block) {
  if (rows.end < block.side || isSound(rows.end - block.side, block)) return;
  if (startsSoundGrids(rows.end, block)) return;
  const bool lacksRow = startsSoundGrids(rows.end - 1, block);
  if (lacksRow == startsSoundGrids(rows.end + 1, block)) return;
  if (lacksRow) {
    rows.lines.pop_back();
    --rows.end;
  } else {
    rows.lines.push_back((*window_)[rows.end++]);
  }
}

std::optional<Draft> PuzzleFinder::takeRows(std::size_t first) {
  Window& window = *window_;
  const Line& line = window[first];
  const std::size_t required = forcedSide(*options_);
  // Where the line alone shows that it is a 4x4, there is no need to wait for the next.
  if (required == 4 && line.width() >= 14 && line.width() <= 18) return takeLine(first);
  if (required == 0 && line.width() == 16 && judgeSixteen(line) == Sixteen::puzzle) {
    return takeLine(first);
  }

  const Sample sample = sampleRows(first);
  Block block = measure(first, sample);
  const Role role = isHeader(first) ? Role::title : roleOfFirstLine(block, sample);
  if (role == Role::title) {
    pass(first + 1, Previous::number);
    return std::nullopt;
  }
  const Sixteen verdict = judgeSixteens(first, sample);
  if (role == Role::wholeEntry || verdict == Sixteen::puzzle) return takeLine(first);
  if (!usualBox(block.side) || (required != 0 && block.side != required)) {
    return takeUnsupported(block);
  }
  Rows rows = gatherRows(window, block);
  if (rows.endToEnd) realign(rows, block);
  if (verdict == Sixteen::either) {
    rows.doubt = "these lines may be one 16x16 grid (--box 4x4) or sixteen 4x4 puzzles (--box 2x2)";
  }
  pass(rows.end, rows.endToEnd ? Previous::gridEndToEnd : Previous::grid);
  return draftFromRows(std::move(rows), block);
}

}  // namespace backtrack::sudoku::detail
