#pragma once

#include "decode.hpp"
#include "proposer.hpp"

namespace backtrack::sudoku::detail {

/// The second stage. It groups lines into grids.
class Finder {
 public:
  Finder(Splitter& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  /// Uses up at least one line, unless the input has ended. Gives the puzzle that it found, if any.
  optional<Line> step() {
    size_t first = 0;
    for (; lines_[first].isGap(); ++first) {
      if (auto grid = takeBlankGrid(first)) return grid;
      if (first > 2 * largestSide) return pass(1, Previous::text);  // no grid has so many
    }
    if (lines_[first].mayHoldClues()) return takeRows(first);
    if (lines_[first].kind == Kind::puzzle) return takeLine(first);
    return pass(lines_.endsAt(first) ? first : first + 1, Previous::text);
  }

  /// Notes a puzzle on one line.
  void noteLine() { previous_ = previous_ == Previous::number ? Previous::text : Previous::line; }

 private:
  std::nullopt_t pass(size_t used, Previous what) {
    lines_.drop(used);
    previous_ = what;
    return nullopt;
  }

  static bool holdsPlaces(const Line& row) {
    const auto isStray = [&](size_t place) { return isOutOfPlace(row.cells[place], place); };
    return row.width() == 81 && none_of(std::views::iota(0U, 81U), isStray);
  }

  // Ten digits in their own places must clash, so they are the first row of a grid of candidates.
  Line takeLine(size_t place) {
    Line line = std::move(lines_[place]);
    const bool isRow = (place > 0 || previous_ != Previous::line) && holdsPlaces(line);
    const auto held = isRow ? count_if(line.cells, [](Text c) { return numberIn(c) > 0U; }) : 0;
    const bool isGrid = held > 9 && held < 81;
    while (isGrid && line.width() < 729 && holdsPlaces(lines_[place + 1]))
      std::ranges::move(lines_[++place].cells, std::back_inserter(line.cells));
    pass(place + 1, isGrid ? Previous::text : previous_);
    if (!isGrid && line.key.column <= 1) noteLine();
    return line;
  }

  // A grid with no clue: as many blank lines as each has cells, or an input of just 81 dashes.
  optional<Line> takeBlankGrid(size_t first) {
    const Line& line = lines_[first];
    const size_t side = line.width();
    if (line.kind != Kind::blank || !all_of(line.mark(), isBlankMark)) return nullopt;
    if (side == 81 && previous_ == Previous::nothing && lines_.endsAt(1)) return takeLine(0);
    if (first > 0 ? lines_[first - 1].kind == Kind::blank : previous_ > Previous::line) return {};
    Places rows;
    size_t end = first;
    for (; lines_[end].kind == Kind::blank || lines_[end].kind == Kind::rule; ++end) {
      if (lines_[end].cells == line.cells) rows.push_back(end);
    }
    if (rows.size() != side || !usualBox(side) || lines_[end].mayHoldClues()) return nullopt;
    Line grid = joinRows(lines_, {side, side}, rows);
    pass(end, Previous::grid);
    return grid;
  }

  // The first rows: up to `most`, and none past the paragraph in which a grid of them would end.
  Rows sampleRows(size_t first, size_t most) {
    Rows rows;
    for (size_t place = first, widest = 4; rows.size() < std::min(widest, most); ++place) {
      const Line& line = lines_[place];
      const bool mayEnd = place - first >= widest && 2 * rows.size() > widest;
      if (line.kind > Kind::doubtful || (line.kind == Kind::empty && mayEnd)) break;
      if (line.mayHoldClues()) widest = std::max(widest, rows.emplace_back(&line)->width());
    }
    return rows;
  }

  // A row of a 16x16 repeats no value, and a 4x4 has no value above 4. Positive for a row.
  static int leaningToRow(const Line* line) {
    std::bitset<128> seen;
    int leaning = 0;
    for (const Text cell : line->cells) {
      size_t value = numberIn(cell).value_or(0);
      if (cell.size() == 1 && isValueLetter(cell[0])) value = 101 + toUpper(cell[0]) - 'A';
      if (value != 0) leaning += seen[value] ? -1 : value % 100 > 4 ? 1 : 0;
      seen.set(value);
    }
    return leaning;
  }

  // Lines of 16 cells are rows of a 16x16 or whole 4x4 puzzles. They vote.
  bool isSmallPuzzle(const Line& line, size_t first) {
    if (forced_ != 0 || line.kind != Kind::row) return forced_ == 4;
    const bool followsLine = first == 0 && previous_ == Previous::line && line.bars.empty();
    if (line.width() == 16 && leaningToRow(&line) < (followsLine ? 1 : 0)) return true;
    const Rows rows = sampleRows(first, 16);
    const auto forRows = count_if(rows, [](const Line* row) { return leaningToRow(row) > 0; });
    const auto forPuzzles = count_if(rows, [](const Line* row) { return leaningToRow(row) < 0; });
    const bool isBoxed = rows.size() > 1 && !line.bars.empty() && forPuzzles == 0;
    if (measure(rows).width != 16 || isBoxed || (forRows > forPuzzles && forRows > 1)) return false;
    const auto grid = forPuzzles > 0 ? nullopt : propose({16, 16}, 0);
    return !grid || grid->touchesNext;
  }

  optional<Proposal> propose(const Shape& shape, size_t from) {
    return Proposer(lines_, shape, from, from == 0 ? previous_ : Previous::text).best();
  }

  // Takes the likeliest side that gives a clean grid, or else any grid, or else the likeliest.
  optional<Proposal> chooseSide(Shape& shape, const Rows& sample, size_t from) {
    const Places sides = sidesFor(sample, shape, forced_);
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

  bool isValid(const Shape& shape, const Places& rows) {
    Entry entry;
    return decode(joinRows(lines_, shape, rows), options_, entry) >= Likeness::full;
  }

  // Whether valid grids follow each other after that row. A few are enough to rule out chance.
  bool validGridsFollow(const Shape& shape, size_t row) {
    for (int grids = 0; grids < 4 && (grids == 0 || shape.hasRow(lines_[row + 1])); ++grids) {
      const auto grid = Proposer(lines_, shape, row + 1, Previous::touchingGrids).best();
      if (!grid || !isValid(shape, grid->rows)) return false;
      row = grid->rows.back();
    }
    return true;
  }

  // Where grids touch, a missing or extra row shows only in clashes. So a bad grid ends a row early
  // or late if that, and only that, makes the grids after it valid.
  void realign(const Shape& shape, Places& rows) {
    const size_t side = shape.side;
    Places run = rows;
    for (size_t next = run.back() + 1; run.size() <= side && shape.hasRow(lines_[next]); ++next) {
      run.push_back(next);
    }
    if (run.size() <= side || validGridsFollow(shape, run[side - 1])) return;
    const bool lacksRow = validGridsFollow(shape, run[side - 2]);
    if (lacksRow == validGridsFollow(shape, run[side])) return;
    run.resize(lacksRow ? side - 1 : side + 1);
    rows = run;
  }

  Line takeUnsupported(size_t first, const Shape& shape) {
    Line grid = lines_[first];
    grid.likeness = Likeness::foreign;
    const auto cause = forced_ == 0 ? fitsNoGrid : concat("but the options call for ", forced_);
    grid.fault = concat("the rows have ", shape.side, " cells, ", cause);
    pass(cutAtGap(lines_, shape, first, true).back() + 1, Previous::brokenGrid);
    return grid;
  }

  Line takeGrid(size_t first, const Shape& shape, const Proposal& proposal) {
    Places rows = proposal.rows.empty() ? cutAtGap(lines_, shape, first, false) : proposal.rows;
    if (rows.size() != shape.side) rows = cutAtGap(lines_, shape, first, true);
    if (rows.size() != shape.side || (proposal.touchesNext && !isValid(shape, rows)))
      realign(shape, rows);
    Line grid = joinRows(lines_, shape, rows);
    const auto isOpen = [&](size_t row) { return leaningToRow(&lines_[row]) == 0; };
    if (grid.width() == 256 && forced_ == 0 && lines_[first].bars.empty() && all_of(rows, isOpen))
      grid.fault =
          "these lines may be one 16x16 grid (--box 4x4) or sixteen 4x4 puzzles (--box 2x2)";
    if (proposal.isAmbiguous)
      grid.fault = "cannot tell the grid's blank rows from the blank lines around it";
    pass(rows.back() + 1, rows.size() == shape.side ? Previous::grid : Previous::brokenGrid);
    if (proposal.touchesNext || proposal.touchesPrevious) previous_ = Previous::touchingGrids;
    return grid;
  }

  // A few digits under a puzzle on one line, or at the very end, are a line that was cut short.
  bool isCutShort(const Line& line, size_t first) {
    const auto isPlain = [](Text cell) { return cell == "." || numberIn(cell); };
    if (line.width() >= 8 || !all_of(line.cells, isPlain)) return false;
    if (first == 0 && previous_ == Previous::line && sampleRows(0, 3).size() < 3) return true;
    return line.width() >= 3 && previous_ != Previous::brokenGrid && lines_.endsAt(first + 1);
  }

  // A first line that may be a heading is one if the grid is whole without it, and not with it.
  bool isHeading(size_t first) {
    const Rows sample = sampleRows(first + 1, largestSide);
    if (sample.empty()) return false;
    Shape shape = measure(sample);
    const auto below = chooseSide(shape, sample, first + 1);
    if (!below) return false;
    shape.side = sidesFor(sample, shape, forced_)[0];
    const auto grid = propose(shape, 0);
    const bool isWhole = grid && grid->isClean && isValid(shape, grid->rows);
    return !isWhole && (below->isClean || !grid);
  }

  optional<Line> takeRows(size_t first) {
    const Line& line = lines_[first];
    if (isNear(line.width(), 16) && isSmallPuzzle(line, first)) return takeLine(first);
    if (isCutShort(line, first)) return takeLine(first);
    const Rows rows = sampleRows(first, largestSide);
    Shape shape = measure(rows);
    const auto alike = shape.isRagged ? std::ssize(rows) : count(rows, shape.width, &Line::width);
    const auto isClear = [&](auto* row) { return row->kind == Kind::row && shape.hasRow(*row); };
    const bool isGrid = shape.width >= 4 && (alike >= 3 || any_of(rows, isClear));
    const bool isDoubtful = line.kind == Kind::doubtful;
    if (isDoubtful && !(isGrid && shape.hasRow(line))) return pass(first + 1, Previous::number);
    const bool mayBeHeading = isDoubtful || countsUp({line.cells.begin(), line.cells.end()});
    if (mayBeHeading && isHeading(first)) return pass(first + 1, Previous::number);

    const auto grid = chooseSide(shape, rows, 0);
    const bool isAlone = alike == 1 ? shape.width != 9 : !shape.hasRow(line) && isHeading(first);
    if (!grid && isAlone) return takeLine(first);
    const bool isSupported = usualBox(shape.side) && (forced_ == 0 || forced_ == shape.side);
    if (!isSupported) return takeUnsupported(first, shape);
    return takeGrid(first, shape, grid.value_or(Proposal()));
  }

  Splitter& lines_;
  const ReadOptions& options_;
  size_t forced_ = forcedSide(options_);
  Previous previous_ = Previous::nothing;
};

}  // namespace backtrack::sudoku::detail
