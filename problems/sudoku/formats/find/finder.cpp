#include "finder.hpp"

#include "../decode.hpp"
#include "../sizes.hpp"
#include "../symbols.hpp"
#include "sixteen.hpp"
#include "uneven.hpp"
#include "wrapped.hpp"

namespace backtrack::sudoku::detail {
namespace {

// So many lines of one width are rows, though each alone may be a title.
constexpr size_t rowsBeyondDoubt = 3;

bool isOfMarks(const Line& line) {
  return line.kind == Kind::blank && all_of(line.mark(), isBlankMark);
}

bool isShortAndPlain(const Line& line) {
  const auto isPlain = [](Text cell) { return cell == "." || numberIn(cell); };
  return line.width() <= longestSerialNumber && all_of(line.cells, isPlain);
}

// Whether the line holds only blanks and different values, for a grid of its width.
bool isSoundRow(const Line& line) {
  return all_of(line.cells, [&](Text cell) {
    const bool isValue =
        numberIn(cell) && numberIn(cell) <= line.width() && count(line.cells, cell) == 1;
    return isValue || isBlankCell(cell);
  });
}

size_t countAlike(const Rows& rows, const Shape& shape) {
  return shape.isRagged ? rows.size() : count(rows, shape.width, &Line::width);
}

}  // namespace

Finder::Finder(Splitter& lines, const ReadOptions& options)
    : lines_(lines), options_(options), forced_(forcedSide(options)) {}

optional<Line> Finder::step() {
  constexpr size_t mostGapsInGrid = 2 * largestSide;
  if (isRestOfLine()) return pass(1, previous_);
  size_t first = 0;
  for (; lines_[first].isGap(); ++first) {
    if (auto grid = takeBlankGrid(first)) return grid;
    if (first > mostGapsInGrid) return pass(1, Previous::text);
  }
  if (lines_[first].mayHoldClues()) return takeRows(first);
  if (const auto marks = findMarks(first)) return takeStub(*marks);
  if (lines_[first].kind == Kind::puzzle) return takeLine(first);
  return pass(lines_.endsAt(first) ? first : first + 1, Previous::text);
}

std::nullopt_t Finder::pass(size_t used, Previous what) {
  lines_.drop(used);
  previous_ = what;
  return nullopt;
}

// A 9x9 on one line is answered at once, so one that was wrapped has been reported already.
bool Finder::isRestOfLine() {
  const Line& line = lines_[0];
  const bool isNext = cellsMissing_ > 0 && line.number == restLine_ && line.key.name.empty();
  return isNext && line.width() == cellsMissing_ && line.kind != Kind::title &&
         line.spacing == Spacing::none;
}

// Notes a puzzle that is no grid of rows.
void Finder::interrupt() {
  runs_.interrupt();
  blankRows_.interrupt();
}

Line Finder::takeLine(size_t place) {
  const size_t used = joinWrappedLines(lines_, place, options_);
  Line line = std::move(lines_[place]);
  const Previous what = line.width() == smallestCells ? Previous::smallLine : Previous::line;
  const bool mayBeWrapped = 2 * line.width() > classicCells && line.width() < classicCells &&
                            sideHolding(line.width()) == 0;
  cellsMissing_ = mayBeWrapped ? classicCells - line.width() : 0;
  restLine_ = line.number + 1;
  pass(place + used, line.key.column <= 1 ? what : previous_);
  interrupt();
  return line;
}

// Among the gaps that no grid takes, a few dashes may be what is left of a puzzle on one line.
optional<size_t> Finder::findMarks(size_t gaps) {
  for (size_t place = 0; place < gaps; ++place) {
    if (isOfMarks(lines_[place])) return place;
  }
  return nullopt;
}

// A line that is no row is a title, or the start of a puzzle. A later stage decides which.
optional<Line> Finder::takeStub(size_t place) {
  place = findMarks(place).value_or(place);
  Line line = std::move(lines_[place]);
  pass(place + 1, followsLine() && isShortAndPlain(line) ? previous_ : Previous::text);
  if (!line.key.name.empty() && !namesPuzzle(line.key.name)) return nullopt;
  line.role = Role::stub;
  return line;
}

// A grid with no clue: as many blank lines as each has cells, or an input of just 81 dashes.
optional<Line> Finder::takeBlankGrid(size_t first) {
  const Line& line = lines_[first];
  const size_t side = line.width();
  if (!isOfMarks(line)) return nullopt;
  if (side == classicCells && previous_ == Previous::nothing && lines_.endsAt(1))
    return takeLine(0);
  const bool goesOn =
      first > 0 ? lines_[first - 1].kind == Kind::blank : previous_ > Previous::line;
  if (goesOn) return nullopt;
  Places rows;
  size_t end = first;
  for (; lines_[end].kind == Kind::blank || lines_[end].kind == Kind::rule; ++end) {
    if (lines_[end].cells == line.cells) rows.push_back(end);
  }
  if (rows.size() != side || !usualBox(side) || lines_[end].mayHoldClues()) return nullopt;
  Line grid = joinRows(lines_, {side, side}, rows);
  pass(end, Previous::grid);
  interrupt();
  return grid;
}

optional<Line> Finder::takeRows(size_t first) {
  const Line& line = lines_[first];
  if (isNear(line.width(), smallestCells) && isSmallPuzzle(first)) return takeLine(first);
  if (isCutAtEnd(first)) return takeLine(first);
  const Rows rows = sampleRows(first, largestSide);
  Shape shape = measure(rows);
  if (line.kind == Kind::doubtful && !startsGrid(first, rows, shape)) return takeStub(first);
  const bool isLabels = countsUp({line.cells.begin(), line.cells.end()});
  if (isLabels && isHeading(first)) return pass(first + 1, Previous::text);
  if (line.kind == Kind::doubtful && !isSoundRow(line) && isHeading(first)) return takeStub(first);

  const auto grid = chooseSide(shape, rows, 0);
  if (!grid && standsAlone(first, rows, shape)) return takeLine(first);
  const bool isSupported = usualBox(shape.side) && (forced_ == 0 || forced_ == shape.side);
  return isSupported ? takeGrid(first, shape, grid) : takeUnsupported(first, shape);
}

Line Finder::takeUnsupported(size_t first, const Shape& shape) {
  Line grid = lines_[first];
  grid.likeness = Likeness::foreign;
  const auto cause = forced_ == 0 ? fitsNoGrid : concat("but the options call for ", forced_);
  grid.fault = concat("the rows have ", shape.side, " cells, ", cause);
  pass(cutAtGap(lines_, shape, first, true).back() + 1, Previous::brokenGrid);
  interrupt();
  return grid;
}

Line Finder::takeGrid(size_t first, const Shape& shape, const optional<Proposal>& proposal) {
  const Previous after = proposal ? previousAfter(*proposal) : Previous::grid;
  const Cut cut =
      runs_.cut(shape, proposal ? proposal->rows : cutAtGap(lines_, shape, first), after);
  const Places& rows = cut.rows;
  Line grid = joinRows(lines_, shape, rows);
  const optional<std::string> doubt = findDoubt(shape, cut, proposal);
  if (doubt) grid.fault = *doubt;
  if (rows.size() < shape.side && shape.isSheet && hasEmptyLineBeside(rows))
    grid.fault += "; if an empty line is a blank row, write its blanks as 0";
  // A line like a row beside a bad grid may be a part of it, and is no model of a margin.
  const bool hasMargin =
      lines_[0].kind == Kind::blank || lines_[rows.back() + 1].kind == Kind::blank;
  if (grid.fault.empty() && (!hasMargin || isValid(grid, options_))) {
    blankRows_.note(shape, rows);
  } else {
    blankRows_.interrupt();
  }
  pass(rows.back() + 1, rows.size() == shape.side && !doubt ? after : Previous::brokenGrid);
  return grid;
}

// Says what else the rows may be, if they are not certain to be one grid.
optional<std::string> Finder::findDoubt(const Shape& shape, const Cut& cut,
                                        const optional<Proposal>& proposal) {
  const Places& rows = cut.rows;
  const bool isAsProposed = proposal && rows == proposal->rows;
  if (isAsProposed && proposal->isAmbiguous)
    return "cannot tell the grid's blank rows from the blank lines around it";
  const auto showsNothing = [&](size_t row) {
    const Line& line = lines_[row];
    return line.width() == smallestCells && line.bars.empty() && leaningToRow(line) == 0;
  };
  if (rows.size() == smallestCells && forced_ == 0 && all_of(rows, showsNothing))
    return "these lines may be one 16x16 grid (--box 4x4) or sixteen 4x4 puzzles (--box 2x2)";
  if (cut.isDoubtful) {
    return "these rows may be one grid or parts of two, as a row near them is missing or extra; "
           "part the grids with a title";
  }
  if (const auto stray =
          isAsProposed || rows.size() != shape.side ? nullopt : findStrayBlankRow(lines_, rows)) {
    return concat(
        "line ", *stray,
        " may be a blank row, which is one too many, or a rule; remove it or another row");
  }
  const optional<size_t> line = isAsProposed ? blankRows_.findDoubt(shape, rows) : nullopt;
  if (!line) return nullopt;
  return concat("line ", *line, " may be a blank row, or stand beside a grid that lacks a row; ",
                "if it is a row, write its blanks as 0");
}

// The first rows: up to `most`, and none past the paragraph in which a grid of them would end.
Rows Finder::sampleRows(size_t first, size_t most) {
  Rows rows;
  for (size_t place = first, widest = smallestSide; rows.size() < std::min(widest, most); ++place) {
    const Line& line = lines_[place];
    const bool mayEnd = place - first >= widest && 2 * rows.size() > widest;
    if (line.kind > Kind::doubtful || (line.kind == Kind::empty && mayEnd)) break;
    if (!line.mayHoldClues()) continue;
    rows.push_back(&line);
    widest = std::max(widest, line.width());
  }
  return rows;
}

optional<Proposal> Finder::propose(const Shape& shape, size_t from) {
  return proposeGrid(lines_, shape, from, from == 0 ? previous_ : Previous::text);
}

// Takes the likeliest side that gives a clean grid, or else any grid, or else the likeliest.
optional<Proposal> Finder::chooseSide(Shape& shape, const Rows& sample, size_t from) {
  const std::vector<size_t> sides = sidesFor(sample, shape, forced_);
  if (!sides.empty() && (shape.isSheet || usualBox(shape.width))) shape.side = sides[0];
  optional<Proposal> best;
  for (const size_t side : sides) {
    auto grid = propose({side, shape.width, shape.isSheet, shape.isRagged}, from);
    if (!grid || (best && !grid->isClean)) continue;
    shape.side = side;
    best = std::move(grid);
    if (best->isClean) break;
  }
  return best;
}

// Whether a line of about sixteen cells is a 4x4, and not the first row of a 16x16.
bool Finder::isSmallPuzzle(size_t first) {
  const Line& line = lines_[first];
  if (forced_ != 0 || line.kind != Kind::row) return forced_ == smallestSide;
  const bool followsSuch = first == 0 && previous_ == Previous::smallLine && line.bars.empty();
  const int leaning = leaningToRow(line);
  if (line.width() == smallestCells && (leaning < 0 || (leaning == 0 && followsSuch))) return true;
  const Rows rows = sampleRows(first, smallestCells);
  const int vote = leaningToRows(rows);
  if (measure(rows).width != smallestCells || vote > 0) return false;
  const auto grid = vote < 0 ? nullopt : propose({smallestCells, smallestCells}, 0);
  return !grid || grid->touchesNext;
}

// No title ends an input, so a few cells there were cut short, if they are nearly enough for a row.
bool Finder::isCutAtEnd(size_t first) {
  const Line& line = lines_[first];
  return isShortAndPlain(line) && line.width() + 1 >= smallestSide &&
         previous_ != Previous::brokenGrid && lines_.endsAt(first + 1);
}

// Whether a doubtful line is a row. One clear row like it shows that, and so do several that are
// doubtful. If the line is sound, any one will do, though it be blank.
bool Finder::startsGrid(size_t first, const Rows& sample, const Shape& shape) {
  const Line& line = lines_[first];
  if (shape.width < smallestSide || !shape.hasRow(line)) return false;
  const auto isClear = [&](const Line* row) {
    return row->kind == Kind::row && shape.hasRow(*row);
  };
  size_t alike = countAlike(sample, shape);
  if (alike >= rowsBeyondDoubt || any_of(sample, isClear)) return true;
  if (!isSoundRow(line)) return false;
  for (size_t place = 0; lines_[place].kind <= Kind::doubtful && place < first + 2 * shape.width;
       ++place) {
    const bool isSheetsBlankRow = shape.isSheet && lines_[place].kind == Kind::empty;
    if (isSheetsBlankRow ||
        (lines_[place].kind == Kind::blank && lines_[place].width() == shape.width))
      ++alike;
  }
  return alike > 1;
}

// A first line that may be a heading is one if the grid is whole without it, and not with it.
bool Finder::isHeading(size_t first) {
  const Rows sample = sampleRows(first + 1, largestSide);
  if (sample.empty()) return false;
  Shape shape = measure(sample);
  const auto below = chooseSide(shape, sample, first + 1);
  if (!below) return false;
  shape.side = sidesFor(sample, shape, forced_)[0];
  const auto grid = propose(shape, 0);
  const bool isWhole =
      grid && grid->isClean && isValid(joinRows(lines_, shape, grid->rows), options_);
  return !isWhole && (below->isClean || !grid);
}

// Whether a row that starts no whole grid is rather a puzzle on one line that was cut short.
bool Finder::standsAlone(size_t first, const Rows& sample, const Shape& shape) {
  const Line& line = lines_[first];
  if (first == 0 && followsLine() && isShortAndPlain(line) && sample.size() < rowsBeyondDoubt)
    return true;
  if (countAlike(sample, shape) == 1) return shape.width != classicSide;
  return !shape.hasRow(line) && isHeading(first);
}

bool Finder::hasEmptyLineBeside(const Places& rows) {
  for (size_t place = 0; place <= rows.back() + 1; ++place) {
    if (lines_[place].kind == Kind::empty) return true;
  }
  return false;
}

}  // namespace backtrack::sudoku::detail
