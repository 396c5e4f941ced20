// Finds which lines are the rows of one grid.
//
// Rows come in groups, parted by rules and empty lines. A group joins the grid only if all of it
// fits, so a grid that lacks a row does not take one from its neighbour. A line that could be a
// blank row counts as one only where the grid needs it.

#include "bands.hpp"
#include "block.hpp"
#include "rules.hpp"

namespace backtrack::sudoku::detail {
namespace {

// Which lines an attempt takes for blank rows, from the likeliest to the least.
enum class BlankRows { likeOtherRows, alsoEmptyLines, anyOfFullWidth };

// The lines between two groups of rows.
struct Gap {
  std::size_t end = 0;
  std::size_t blankRows = 0;
  std::size_t breaks = 0;  // empty lines and comments
  bool ruled = false;
};

// The lines that could be blank rows at the top or the bottom of a grid.
struct Edge {
  std::vector<std::size_t> blanks{};  // nearest first
  bool touchesGrid = false;           // another grid lies right behind the furthest
};

class RowGatherer {
 public:
  RowGatherer(Window& window, const Block& block, BlankRows policy)
      : window_(window), block_(block), policy_(policy) {
    for (std::size_t index = block.first; index < block.first + block.side; ++index) {
      const Line& line = window[index];
      if (line.kind == LineKind::puzzle || line.kind == LineKind::boundary) break;
      if (line.kind != LineKind::row) continue;
      for (const std::string& cell : line.cells) {
        if (isBlankCell(cell) && !isOneOf(cell[0], blankMarks_)) blankMarks_ += cell[0];
      }
    }
    isSheet_ = window[block.first].spacing == Spacing::fields || block.ragged;
  }

  Rows gather() {
    const Edge top = edgeAbove();
    std::size_t index = block_.first;
    do {
      while (window_.is(index, LineKind::row) && missing() > 0) take(index++);
    } while (missing() > 0 && crossGap(index, top.blanks.size()));
    rows_.end = index;
    rows_.endToEnd = missing() == 0 && rows_.gaps.empty() && groupSize(index) > 1;
    if (rows_.endToEnd && top.blanks.size() < block_.side / 2) {
      // With nothing between the grids, the blank rows above are no separator either.
      for (std::size_t count = 0; count < top.blanks.size(); ++count) {
        rows_.lines.pop_back();
        --rows_.end;
      }
    }
    if (missing() > 0) addBlanksAtEdges(top);
    return std::move(rows_);
  }

  // For grids with nothing between them: the next lines, if each of them is a row.
  Rows gatherEndToEnd() {
    for (std::size_t index = 0; index < block_.side; ++index) {
      if (!isBlankRow(index) && !window_.is(index, LineKind::row)) return {};
      rows_.lines.push_back(isBlankRow(index) ? blankLine(index) : window_[index]);
    }
    rows_.end = block_.side;
    rows_.endToEnd = true;
    return std::move(rows_);
  }

  bool isBlankRow(std::size_t index) {
    const Line& line = window_[index];
    const bool hasEmptyCells = isOneOf('\0', blankMarks_);
    if (line.kind == LineKind::empty) {
      return policy_ == BlankRows::alsoEmptyLines && hasEmptyCells && isSheet_;
    }
    if (line.kind != LineKind::blankRow) return false;
    if (line.cells[0].empty() && hasEmptyCells) return true;
    const Line& model = window_[block_.first];
    if (line.width() != model.width() && line.width() != block_.side) return false;
    if (policy_ == BlankRows::anyOfFullWidth) return line.bars == model.bars;
    return isOneOf(line.cells[0][0], blankMarks_) && line.spacing == model.spacing &&
           line.bars == model.bars;
  }

 private:
  std::size_t missing() const { return block_.side - std::min(block_.side, rows_.lines.size()); }
  void take(std::size_t index) { rows_.lines.push_back(window_[index]); }
  Line blankLine(std::size_t index) {
    return {.kind = LineKind::blankRow, .number = window_[index].number};
  }

  bool isRule(std::size_t index) {
    return window_.is(index, LineKind::rule) || window_.is(index, LineKind::blankRow);
  }

  std::size_t groupSize(std::size_t index) {
    std::size_t size = 0;
    while (size <= block_.side && isRowOfSide(window_[index + size], block_.side)) ++size;
    return size;
  }

  // A row so damaged that it reads as text still holds its place.
  bool takeDamagedRow(std::size_t& index) {
    const std::size_t after = groupSize(index + 1);
    const std::size_t width = window_[index].width();
    const bool aboutAsWide = width + 1 >= block_.side && width <= block_.side + 1;
    if (after == 0 || after > missing()) return false;
    if (after == missing()) {
      rows_.doubt = "text interrupts the grid after row " + std::to_string(rows_.lines.size());
      ++index;
      return true;
    }
    if (after + 1 != missing() && !aboutAsWide) return false;
    take(index++);
    return true;
  }

  Gap measureGap(std::size_t index) {
    Gap gap{.end = index};
    for (;; ++gap.end) {
      if (isBlankRow(gap.end)) {
        ++gap.blankRows;
      } else if (isRule(gap.end)) {
        gap.ruled = true;
      } else if (window_.is(gap.end, LineKind::empty) || window_.is(gap.end, LineKind::comment)) {
        ++gap.breaks;
      } else {
        return gap;
      }
    }
  }

  bool continuesAfter(const Gap& gap, std::size_t blanksAbove) {
    const std::size_t side = block_.side;
    if (!isRowOfSide(window_[gap.end], side) || gap.blankRows >= missing()) return false;
    const std::size_t room = missing() - gap.blankRows;
    const std::size_t size =
        gap.breaks > 0 ? measureParagraph(window_, gap.end, side).rows : groupSize(gap.end);
    // Blank rows above may be a margin, so they yield to a group that fits exactly, bands aside.
    const bool isNextBand = !isSheet_ && room > 1 && (gap.ruled || gap.breaks > 0);
    const bool mayFit = size == room || (size < room && gap.breaks == 0);
    if (blanksAbove == room && (isNextBand || !mayFit)) return false;
    if (size > room) {
      // Files joined end to end put the first rows of a grid right under the last of another.
      const bool bandsRunOn = size == 2 * room && size < side && side % room == 0;
      const bool rowsRunOn = gap.blankRows > 0 && (size > side || (!isSheet_ && size < side));
      const bool oneRowTooMany = gap.ruled && size == room + 1 && size < side;
      if (gap.breaks > 0) return bandsRunOn && gap.breaks == widestGap_;
      return bandsRunOn || rowsRunOn || oneRowTooMany;
    }
    if (gap.breaks == 0) return true;

    const bool widerGap = widestGap_ > 0 && gap.breaks > widestGap_;
    const bool narrowerGrid = !isSheet_ && 2 * window_[gap.end].width() <= side;
    return !narrowerGrid && (size == room || !widerGap);
  }

  // Moves to the next group of rows, if it belongs to this grid.
  bool crossGap(std::size_t& index, std::size_t blanksAbove) {
    if (window_.is(index, LineKind::title)) return blanksAbove < missing() && takeDamagedRow(index);
    const Gap gap = measureGap(index);
    if (!continuesAfter(gap, blanksAbove)) return false;
    widestGap_ = std::max(widestGap_, gap.breaks);
    for (; index < gap.end; ++index) {
      if (isBlankRow(index)) {
        rows_.lines.push_back(blankLine(index));
      } else if (isRule(index) || (!gap.ruled && block_.side > 6)) {
        noteGap();  // in a 6x6, one stray empty line would pass for the edge of a band
      }
    }
    return true;
  }

  void noteGap() {
    if (rows_.gaps.empty() || rows_.gaps.back() != rows_.lines.size()) {
      rows_.gaps.push_back(rows_.lines.size());
    }
  }

  Edge edgeAbove() {
    Edge edge;
    for (std::size_t index = block_.first;
         index > 0 && (isBlankRow(index - 1) || isRule(index - 1)); --index) {
      if (isBlankRow(index - 1)) edge.blanks.push_back(index - 1);
    }
    if (edge.blanks.empty() || edge.blanks.back() != 0) return edge;
    if (!window_.is(0, LineKind::empty)) {
      edge.touchesGrid = block_.followsGrid;
    } else if (block_.followsText) {
      edge.blanks.pop_back();  // one empty line after anything is mere spacing
    }
    return edge;
  }

  Edge edgeBelow() {
    Edge edge;
    std::size_t index = rows_.end;
    for (; isBlankRow(index) || isRule(index); ++index) {
      if (isBlankRow(index)) edge.blanks.push_back(index);
    }
    if (edge.blanks.empty() || window_.is(index, LineKind::end)) return edge;
    if (window_.is(edge.blanks.back(), LineKind::empty)) {
      edge.blanks.pop_back();
    } else {
      edge.touchesGrid = edge.blanks.back() + 1 == index && window_.is(index, LineKind::row);
    }
    return edge;
  }

  // Whether the blank rows below can all be the first rows of a grid that comes next.
  bool startsNextGrid(std::size_t spareRows) {
    const Gap gap = measureGap(rows_.end);
    const std::size_t size = gap.breaks == 0 ? groupSize(gap.end) : 0;
    return size > block_.side || (size > 0 && spareRows + size <= block_.side);
  }

  void addBlanksAtEdges(Edge top) {
    Edge bottom = edgeBelow();
    std::vector<std::size_t>& above = top.blanks;
    std::vector<std::size_t>& below = bottom.blanks;
    const std::size_t needed = missing();
    if (above.size() + below.size() < needed) return;

    // Where there are enough to spare, the blank row next to another grid is there to part them.
    const std::size_t separators = (top.touchesGrid ? 1 : 0) + (bottom.touchesGrid ? 1 : 0);
    if (above.size() + below.size() >= needed + separators) {
      if (top.touchesGrid) above.pop_back();
      if (bottom.touchesGrid) below.pop_back();
    }
    const std::size_t spare = above.size() + below.size() - needed;
    if (!above.empty() && !below.empty() && spare > 0 &&
        (above.size() > needed || !startsNextGrid(spare))) {
      rows_.doubt = "cannot tell the grid's blank rows from the blank lines around it";
    }
    for (std::size_t count = 0; count < above.size() && missing() > 0; ++count) {
      rows_.lines.insert(rows_.lines.begin(), blankLine(above[count]));
      for (std::size_t& gap : rows_.gaps) ++gap;
    }
    for (std::size_t count = 0; missing() > 0; ++count) {
      rows_.lines.push_back(blankLine(below[count]));
      rows_.end = below[count] + 1;
    }
  }

  Window& window_;
  const Block& block_;
  BlankRows policy_;
  std::string blankMarks_;  // as the other rows write them, with '\0' for an empty cell
  bool isSheet_ = false;
  std::size_t widestGap_ = 0;
  Rows rows_;
};

// Whether the empty lines among the first rows are likelier to be blank rows than spacing: with
// them the rows come to just one grid, or no more than that lies before the next text.
bool emptyLinesFit(Window& window, const Block& block) {
  if (block.first > 0 && window.is(block.first - 1, LineKind::blankRow)) return false;
  std::size_t rows = 0;
  std::size_t span = 0;
  std::size_t index = block.first;
  for (; window.is(index, LineKind::row) || window.is(index, LineKind::empty); ++index) {
    if (window.is(index, LineKind::empty)) continue;
    if (index >= block.first + block.side) {
      const bool doubleSpaced = 2 * rows <= block.side + 1;
      return span == block.side && index > block.first + span && !doubleSpaced;
    }
    ++rows;
    span = index + 1 - block.first;
  }
  return rows < span && !window.is(index, LineKind::blankRow);
}

}  // namespace

Rows gatherRows(Window& window, const Block& block) {
  if (block.endToEnd && block.first < block.side) {
    Rows rows = RowGatherer(window, block, BlankRows::likeOtherRows).gatherEndToEnd();
    if (rows.endToEnd) return rows;
  }
  markRules(window, block);
  RowGatherer judge(window, block, BlankRows::likeOtherRows);
  const auto isBlankRow = [&](std::size_t index) { return judge.isBlankRow(index); };
  if (auto rows = gatherBands(window, block, isBlankRow)) return std::move(*rows);
  if (window[block.first].spacing == Spacing::fields && emptyLinesFit(window, block)) {
    Rows rows = RowGatherer(window, block, BlankRows::alsoEmptyLines).gather();
    if (rows.lines.size() == block.side) return rows;
  }
  Rows rows = RowGatherer(window, block, BlankRows::likeOtherRows).gather();
  if (rows.lines.size() < block.side) {
    Rows other = RowGatherer(window, block, BlankRows::alsoEmptyLines).gather();
    // An empty line is no row of a grid that has rules, or that writes a blank row as delimiters.
    const bool isSpacing = !other.gaps.empty() || isBlankRow(other.end);
    if (other.lines.size() == block.side && !isSpacing) return other;

    // Dashes among rows that use dots are a row only if that makes the paragraph a whole grid.
    other = RowGatherer(window, block, BlankRows::anyOfFullWidth).gather();
    const bool endsParagraph = measureParagraph(window, other.end, block.side).total == 0;
    const bool startsParagraph = !block.followsGrid || !window.is(0, LineKind::blankRow);
    if (other.lines.size() == block.side && endsParagraph && startsParagraph) return other;
    return rows;
  }
  // One row left over is this grid's, unless the grids run on with nothing between them.
  const bool runsOn = block.followsGrid && block.first == 0;
  const Line& next = window[rows.end];
  const bool isExtraRow = isRowOfSide(next, block.side) && next.width() + 1 >= block.side &&
                          next.width() <= window[block.first].width() + 1;
  if (isExtraRow && !runsOn && !window.is(rows.end + 1, LineKind::row) &&
      !isBlankRow(rows.end + 1)) {
    rows.lines.push_back(window[rows.end++]);
  }
  return rows;
}

}  // namespace backtrack::sudoku::detail
