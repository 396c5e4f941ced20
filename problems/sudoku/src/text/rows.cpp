// Finds which lines are the rows of one grid.
//
// Rows come in groups, parted by rules and empty lines. A group joins the grid only if all of it
// fits, so a grid that lacks a row does not take one from its neighbour. A line that could be a
// blank row counts as one only where the grid needs it.

#include "block.hpp"

namespace backtrack::sudoku::detail {
namespace {

// Which lines an attempt takes for blank rows, from the likeliest to the least.
enum class BlankRows { likeOtherRows, alsoEmptyLines, anyOfFullWidth };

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
    const std::vector<std::size_t> above = blanksAbove();
    std::size_t index = block_.first;
    do {
      while (window_.is(index, LineKind::row) && missing() > 0) take(index++);
    } while (missing() > 0 && crossGap(index, above.size()));
    rows_.end = index;
    if (missing() > 0) addBlanksAtEdges(above);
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

  // Moves to the next group of rows, if it belongs to this grid.
  bool crossGap(std::size_t& index, std::size_t blanksAbove) {
    if (window_.is(index, LineKind::title)) return takeDamagedRow(index);
    std::vector<Line> blanks;
    std::size_t breaks = 0;
    bool ruled = false;
    std::size_t next = index;
    for (;; ++next) {
      if (isBlankRow(next)) {
        blanks.push_back(blankLine(next));
      } else if (isRule(next)) {
        ruled = true;
      } else if (window_.is(next, LineKind::empty) || window_.is(next, LineKind::comment)) {
        ++breaks;
      } else {
        break;
      }
    }
    if (!isRowOfSide(window_[next], block_.side) || blanks.size() >= missing()) return false;
    const std::size_t room = missing() - blanks.size();
    if (breaks > 0) {
      const std::size_t size = measureParagraph(window_, next, block_.side).rows;
      const bool alreadyWhole = blanksAbove + blanks.size() == missing() && size != room;
      const bool widerGap = widestGap_ > 0 && breaks > widestGap_ && size != room;
      const bool otherGrid = !isSheet_ && 2 * window_[next].width() <= block_.side;
      if (size > room || alreadyWhole || widerGap || otherGrid) return false;
      widestGap_ = std::max(widestGap_, breaks);
    } else if (const std::size_t size = groupSize(next); size > room) {
      const bool oneRowTooMany = size == room + 1 && size < block_.side;
      const bool runsIntoNextGrid = !blanks.empty() && size > block_.side;
      const bool mayRunIntoNextGrid = !blanks.empty() && !isSheet_ && size != block_.side;
      if (!oneRowTooMany && !runsIntoNextGrid && !mayRunIntoNextGrid) return false;
    }
    for (std::size_t gap = index; gap < next; ++gap) {
      if (isBlankRow(gap)) {
        rows_.lines.push_back(blankLine(gap));
      } else if (isRule(gap) || (!ruled && block_.side > 6)) {
        noteGap();
      }
    }
    index = next;
    return true;
  }

  void noteGap() {
    if (rows_.gaps.empty() || rows_.gaps.back() != rows_.lines.size()) {
      rows_.gaps.push_back(rows_.lines.size());
    }
  }

  // Nearest first. In a spreadsheet, one blank row next to another grid is there to part them.
  std::vector<std::size_t> blanksAbove() {
    std::vector<std::size_t> blanks;
    std::size_t index = block_.first;
    for (; index > 0 && (isBlankRow(index - 1) || isRule(index - 1)); --index) {
      if (isBlankRow(index - 1)) blanks.push_back(index - 1);
    }
    if (isSheet_ && !blanks.empty() && blanks.back() == 0) {
      const bool emptyAfterText = block_.followsText && window_.is(0, LineKind::empty);
      if (block_.followsGrid || emptyAfterText) blanks.pop_back();
    }
    return blanks;
  }

  std::vector<std::size_t> blanksBelow() {
    std::vector<std::size_t> blanks;
    std::size_t index = rows_.end;
    for (; isBlankRow(index) || isRule(index); ++index) {
      if (isBlankRow(index)) blanks.push_back(index);
    }
    if (isSheet_ && !blanks.empty() && !window_.is(index, LineKind::end)) {
      const bool emptyLine = window_.is(blanks.back(), LineKind::empty);
      const bool touchesNextGrid = blanks.back() + 1 == index && window_.is(index, LineKind::row);
      if (emptyLine || touchesNextGrid) blanks.pop_back();
    }
    return blanks;
  }

  void addBlanksAtEdges(const std::vector<std::size_t>& above) {
    const std::vector<std::size_t> below = blanksBelow();
    const std::size_t needed = missing();
    if (above.size() + below.size() < needed) return;
    if (!above.empty() && !below.empty() && above.size() + below.size() > needed) {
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

// Lines that look like blank rows are rules if the grid is whole without them, or if there is one
// after every band of boxes and the grid is whole without those.
void markRules(Window& window, const Block& block) {
  const auto markAsRule = [&](std::size_t index) {
    if (window.is(index, LineKind::blankRow)) window[index].kind = LineKind::rule;
  };
  const Paragraph paragraph = measureParagraph(window, block.first, block.side);
  if (paragraph.rows == block.side) {
    for (std::size_t index = block.first; index < paragraph.end; ++index) markAsRule(index);
    return;
  }
  const std::size_t band = usualBox(block.side)->rows;
  const std::size_t length = block.side + block.side / band - 1;
  for (std::size_t above = 0; above < band && above <= block.first; ++above) {
    const std::size_t start = block.first - above;
    bool banded = true;
    for (std::size_t offset = 0; banded && offset < length; ++offset) {
      banded = window.is(start + offset, LineKind::blankRow) ||
               (offset % (band + 1) != band && window.is(start + offset, LineKind::row));
    }
    if (!banded || window.is(start + length, LineKind::row) || paragraph.rows < band) continue;
    if (paragraph.span + above <= block.side) continue;
    for (std::size_t offset = band; offset < length; offset += band + 1) markAsRule(start + offset);
    return;
  }
}

}  // namespace

Rows gatherRows(Window& window, const Block& block) {
  markRules(window, block);
  Rows rows = RowGatherer(window, block, BlankRows::likeOtherRows).gather();
  if (rows.lines.size() < block.side) {
    Rows other = RowGatherer(window, block, BlankRows::alsoEmptyLines).gather();
    if (other.lines.size() == block.side) return other;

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
      !RowGatherer(window, block, BlankRows::likeOtherRows).isBlankRow(rows.end + 1)) {
    rows.lines.push_back(window[rows.end++]);
  }
  return rows;
}

}  // namespace backtrack::sudoku::detail
