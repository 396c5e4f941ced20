#pragma once

#include "shape.hpp"

namespace backtrack::sudoku::detail {

/// What came before the lines that are not yet used.
enum class Previous { nothing, text, number, line, brokenGrid, grid, touchingGrids };

/// Bands of rows, with so many lines between the rows of a band, and so many between the bands.
struct Banding {
  size_t band = 0;
  size_t rowGap = 0;
  size_t bandGap = 0;
};

/// The lines that a grid may be made of.
struct Proposal {
  Banding layout;
  Places rows;
  size_t oddRows = 0;  // blank rows that are not written as the other rows write a blank
  bool touchesPrevious = false;
  bool touchesNext = false;
  bool isClean = false;  // it has no odd rows, and leaves no rows over
  bool isAmbiguous = false;
};

/// Whether a line is written as `row` would be if all its cells were blank.
inline bool looksLike(const Line& line, const Line& row) {
  if (line.kind != Kind::blank || row.isGap() || count(row.cells, line.mark()) == 0) return false;
  return line.mark().empty() || (line.width() == row.width() && line.bars == row.bars);
}

/// A line of dashes or of empty fields may be a blank row, a rule or a margin. So this tries every
/// even layout at every start, and ranks those that fit.
class Proposer {
 public:
  Proposer(Splitter& lines, const Shape& shape, size_t from, Previous previous)
      : lines_(lines), shape_(shape), from_(from), first_(skipGap(from)), previous_(previous) {}

  optional<Proposal> best() {
    const size_t side = shape_.side;
    for (size_t start = from_; start <= first_; ++start) {
      for (size_t rowGap = 0; rowGap <= 2; ++rowGap) {
        if (rowGap > 0 && !lines_[start + rowGap].isGap()) break;
        consider({side, rowGap, rowGap}, start);
        for (size_t band = 2; 2 * band <= side; ++band) {
          if (side % band != 0 || !lines_[start + (band - 1) * (rowGap + 1) + 1].isGap()) continue;
          for (size_t gap = rowGap + 1; gap <= widestGap; ++gap)
            consider({band, rowGap, gap}, start);
        }
      }
    }
    if (best_) best_->isClean = best_->oddRows == 0 && (!best_->touchesNext || repeats(*best_));
    return std::move(best_);
  }

 private:
  static constexpr size_t widestGap = 5;

  bool isRow(size_t place) { return shape_.hasRow(lines_[place]); }
  bool isEmpty(size_t place) { return lines_[place].kind == Kind::empty; }
  size_t skipGap(size_t place) {
    while (lines_[place].isGap()) ++place;
    return place;
  }
  bool isLikeRows(size_t place, const Places& rows) {
    return any_of(rows, [&](size_t row) { return looksLike(lines_[place], lines_[row]); });
  }

  bool mayBeRow(size_t place, const Banding& layout) {
    const Line& line = lines_[place];
    if (line.kind == Kind::empty) return shape_.isSheet && layout.bandGap == 0;
    if (line.kind != Kind::blank) return shape_.hasRow(line);
    return line.mark().empty() ||
           (line.width() == shape_.width && line.bars == lines_[first_].bars);
  }

  // Lays rows from `place` on, for as long as the lines allow it and the gaps are alike.
  Places lay(const Banding& layout, size_t place, size_t most) {
    Places rows;
    for (; mayBeRow(place, layout); ++place) {
      rows.reserve(most);
      rows.push_back(place);
      if (rows.size() == most) break;
      const bool endsBand = rows.size() % layout.band == 0 && rows.size() != shape_.side;
      const size_t model = rows[endsBand ? layout.band - 1 : 0] + 1;
      for (size_t line = 0; line < (endsBand ? layout.bandGap : layout.rowGap); ++line) {
        if (!lines_[++place].isGap() || isEmpty(place) != isEmpty(model + line)) return rows;
      }
    }
    return rows;
  }

  // An empty line is a row only of a sheet that writes no blank row in another way, and never the
  // one line that parts the grid from something else.
  bool allowsEmptyRows(const Places& rows) {
    const auto isBlank = [&](size_t place) { return lines_[place].kind == Kind::blank; };
    const size_t top = rows.front();
    const size_t below = rows.back() + 1;
    const bool isFreeAbove = top > from_ ? isEmpty(top - 1) : previous_ == Previous::nothing;
    const bool isFreeBelow = isEmpty(below) || lines_.endsAt(below);
    return (isFreeAbove || !isEmpty(top)) && (isFreeBelow || !isEmpty(below - 1)) &&
           any_of(rows, [&](size_t row) { return lines_[row].countEmpty() > 0; }) &&
           none_of(rows, isBlank) && !isBlank(below);
  }

  void consider(const Banding& layout, size_t start) {
    Proposal grid{layout, lay(layout, start, shape_.side + 1)};
    Places& rows = grid.rows;
    if (rows.size() < shape_.side || rows[shape_.side - 1] < first_) return;
    const size_t next = rows.back();
    grid.touchesPrevious = previous_ >= Previous::grid && start <= from_ + layout.rowGap;
    grid.touchesNext = rows.size() > shape_.side && isRow(next);
    rows.resize(shape_.side);
    for (const size_t row : rows) {
      if (isRow(row) || isLikeRows(row, rows)) continue;
      if (grid.touchesPrevious || grid.touchesNext) return;
      if (isEmpty(row) ? !allowsEmptyRows(rows) : !all_of(lines_[row].mark(), isBlankMark)) return;
      ++grid.oddRows;
    }
    // One row left over is a row too many, unless the grids run on with nothing between them.
    const size_t after = next + layout.rowGap + 1;
    const bool startsRun = grid.touchesNext && !grid.touchesPrevious;
    if (startsRun && !isRow(after) && !isLikeRows(after, rows)) return;
    if (!best_ || rank(grid) < rank(*best_)) {
      best_ = std::move(grid);
    } else if (rank(grid) == rank(*best_)) {
      const auto isSame = [&](size_t a, size_t b) { return a == b || (!isRow(a) && !isRow(b)); };
      if (!std::ranges::equal(rows, best_->rows, isSame)) best_->isAmbiguous = true;
    }
  }

  // Whether the grids that follow have the same layout, at equal distances.
  bool repeats(const Proposal& grid) {
    for (size_t gap = 0; gap <= widestGap; ++gap) {
      if (previous_ >= Previous::grid && gap != grid.rows[0] - from_) continue;
      for (Places rows = grid.rows; rows.size() == shape_.side;) {
        const size_t end = rows.back() + 1;
        if (end > Splitter::reach / 2 || !isRow(skipGap(end))) return true;
        rows = skipGap(end) >= end + gap ? lay(grid.layout, end + gap, shape_.side) : Places();
      }
    }
    return false;
  }

  // Less is better, and an earlier entry outweighs all later ones.
  std::tuple<size_t, bool, bool, bool, bool, bool, size_t> rank(const Proposal& grid) {
    const auto isLeftOut = [&](size_t place) {
      return (place < grid.rows[0] || place > grid.rows.back()) && isLikeRows(place, grid.rows);
    };
    const bool isRegular = repeats(grid);
    const bool isDivided = isRegular && grid.layout.bandGap > 0;
    const bool breaksRun = previous_ == Previous::touchingGrids && !grid.touchesPrevious;
    const auto around = std::views::iota(from_, skipGap(grid.rows.back() + 1));
    return std::tuple(grid.oddRows, !isDivided, breaksRun, !isRegular, grid.touchesNext,
                      grid.touchesPrevious, count_if(around, isLeftOut));
  }

  Splitter& lines_;
  const Shape& shape_;
  size_t from_;
  size_t first_;  // the first row with a clue
  Previous previous_;
  optional<Proposal> best_;
};

/// For rows that are unevenly spaced, too few or too many. They end at a gap that is at least as
/// wide as those among them, and of such gaps at the one that leaves their number nearest the side.
inline Places cutAtGap(Splitter& lines, const Shape& shape, size_t first, bool withBlankRows) {
  const Line& model = lines[first];
  const auto isBlankRow = [&](size_t at) { return withBlankRows && looksLike(lines[at], model); };
  while (first > 0 && isBlankRow(first - 1)) --first;
  Places rows{first};
  size_t best = 0;
  std::pair widest{0, 1};  // the empty lines, which weigh the most, and all lines
  while (rows.size() < shape.side + (best == 0 ? shape.side : 2) && best < shape.side) {
    std::pair gap{0, 0};
    size_t next = rows.back() + 1;
    for (; lines[next].isGap() && !isBlankRow(next); ++next, ++gap.second) {
      if (lines[next].kind <= Kind::comment) ++gap.first;
    }
    // Text right among the rows may be a damaged row.
    const Line& line = lines[next];
    const bool isRow = shape.hasRow(line) || isBlankRow(next);
    const bool hasRoom = gap.first == 0 && line.kind <= Kind::title && rows.size() < shape.side;
    const Line& below = lines[hasRoom && !isRow ? next + 1 : next];
    const bool isAmongRows = below.kind > Kind::comment && below.kind < Kind::title;
    const bool mayBeRow = line.kind == Kind::row ? below.width() != line.width() : isAmongRows;
    const bool isNearer = best == 0 || rows.size() + best < 2 * shape.side;
    if ((!isRow || gap >= widest) && isNearer) best = rows.size();
    if (!isRow && !(hasRoom && mayBeRow)) break;
    widest = std::max(widest, gap);
    rows.push_back(next);
  }
  rows.resize(best > 0 ? best : shape.side - 1);
  return rows;
}

}  // namespace backtrack::sudoku::detail
