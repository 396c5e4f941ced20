#include "proposer.hpp"

#include <compare>

#include "../symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

constexpr size_t widestRowGap = 2;  // as in a text that is triple-spaced
constexpr size_t widestGap = 5;     // a rule in such a text

// What speaks against a proposal. An earlier member outweighs all later ones.
struct Flaws {
  size_t oddRows;
  bool bridgesGrids;
  bool lacksRegularBands;
  bool breaksRun;  // of touching grids
  bool isIrregular;
  bool touchesNext;
  bool touchesPrevious;
  size_t blankRowsLeftOut;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the code that the compiler writes
  auto operator<=>(const Flaws&) const = default;
};

class Proposer {
 public:
  Proposer(Splitter& lines, const Shape& shape, size_t from, Previous previous)
      : lines_(lines),
        shape_(shape),
        from_(from),
        first_(skipGap(lines, from)),
        previous_(previous) {}

  optional<Proposal> best() {
    for (size_t start = from_; start <= first_; ++start) {
      for (size_t rowGap = 0; rowGap <= widestRowGap; ++rowGap) {
        if (rowGap > 0 && !lines_[start + rowGap].isGap()) break;
        consider({shape_.side, rowGap, rowGap}, start);
        considerBands(rowGap, start);
      }
    }
    if (best_) best_->isClean = best_->oddRows == 0 && (!best_->touchesNext || repeats(*best_));
    return std::move(best_);
  }

 private:
  bool isRow(size_t place) { return shape_.hasRow(lines_[place]); }
  bool isEmpty(size_t place) { return lines_[place].kind == Kind::empty; }

  void considerBands(size_t rowGap, size_t start) {
    for (size_t band = 2; 2 * band <= shape_.side; ++band) {
      const size_t lastRow = start + (band - 1) * (rowGap + 1);
      if (shape_.side % band != 0 || !lines_[lastRow + 1].isGap()) continue;
      for (size_t gap = rowGap + 1; gap <= widestGap; ++gap) consider({band, rowGap, gap}, start);
    }
  }

  void consider(const Banding& banding, size_t start) {
    optional<Proposal> grid = fit(banding, start);
    if (!grid) return;
    const auto order = best_ ? flawsOf(*grid) <=> flawsOf(*best_) : std::strong_ordering::less;
    if (std::is_lt(order)) {
      best_ = std::move(grid);
    } else if (std::is_eq(order)) {
      const auto isSame = [&](size_t a, size_t b) { return a == b || (!isRow(a) && !isRow(b)); };
      if (!std::ranges::equal(grid->rows, best_->rows, isSame)) best_->isAmbiguous = true;
    }
  }

  optional<Proposal> fit(const Banding& banding, size_t start) {
    Proposal grid{banding, lay(banding, start, shape_.side + 1)};
    Places& rows = grid.rows;
    if (rows.size() < shape_.side || rows[shape_.side - 1] < first_) return nullopt;
    const size_t next = rows.back();
    grid.touchesPrevious = previous_ >= Previous::grid && start <= from_ + banding.rowGap;
    grid.touchesNext = rows.size() > shape_.side && isRow(next);
    rows.resize(shape_.side);
    for (const size_t row : rows) {
      if (isRow(row) || looksLikeAny(lines_, row, rows)) continue;
      if (grid.touchesPrevious || grid.touchesNext || !mayBeOddRow(row, rows)) return nullopt;
      if (isEmpty(row) || showBlank(lines_, rows)) ++grid.oddRows;
    }
    // One row left over is a row too many, unless the grids run on with nothing between them.
    const size_t after = next + banding.rowGap + 1;
    const bool startsRun = grid.touchesNext && !grid.touchesPrevious;
    if (startsRun && !isRow(after) && !looksLikeAny(lines_, after, rows)) return nullopt;
    return grid;
  }

  // Lays rows from `place` on, for as long as the lines allow it and the gaps are alike.
  Places lay(const Banding& banding, size_t place, size_t most) {
    Places rows;
    for (; mayBeRow(place, banding); ++place) {
      rows.reserve(most);
      rows.push_back(place);
      if (rows.size() == most) break;
      const bool endsBand = rows.size() % banding.band == 0 && rows.size() != shape_.side;
      const size_t model = rows[endsBand ? banding.band - 1 : 0] + 1;
      for (size_t line = 0; line < (endsBand ? banding.bandGap : banding.rowGap); ++line) {
        if (!lines_[++place].isGap() || !areAlike(place, model + line)) return rows;
      }
    }
    return rows;
  }

  // Rules may differ in their marks. But an empty line, a rule and a blank row are not alike.
  bool areAlike(size_t gap, size_t other) {
    const auto mayBeBlankRow = [&](size_t place) {
      return lines_[place].kind == Kind::blank && lines_[place].width() == shape_.width;
    };
    return isEmpty(gap) == isEmpty(other) && mayBeBlankRow(gap) == mayBeBlankRow(other);
  }

  bool mayBeRow(size_t place, const Banding& banding) {
    const Line& line = lines_[place];
    if (line.kind == Kind::empty) return shape_.isSheet && banding.bandGap == 0;
    if (line.kind != Kind::blank) return shape_.hasRow(line);
    return line.mark().empty() ||
           (line.width() == shape_.width && line.bars == lines_[first_].bars);
  }

  bool mayBeOddRow(size_t place, const Places& rows) {
    return isEmpty(place) ? allowsEmptyRows(rows) : all_of(lines_[place].mark(), isBlankMark);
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

  // Whether the grids that follow have the same banding, at equal distances.
  bool repeats(const Proposal& grid) {
    for (size_t gap = 0; gap <= widestGap; ++gap) {
      if (previous_ >= Previous::grid && gap != grid.rows[0] - from_) continue;
      for (Places rows = grid.rows; rows.size() == shape_.side;) {
        const size_t end = rows.back() + 1;
        if (end > Splitter::reach / 2 || !isRow(skipGap(lines_, end))) return true;
        rows = skipGap(lines_, end) >= end + gap ? lay(grid.banding, end + gap, shape_.side)
                                                 : Places();
      }
    }
    return false;
  }

  // What looks like the gap between two bands may part two grids. That is likelier if it costs
  // blank rows: beside the grid, unless they are borders like its rules, or in the gap itself.
  bool bridgesGrids(const Proposal& grid) {
    const Banding& banding = grid.banding;
    const bool isDoubleSpaced =
        banding.rowGap > 0 && !looksLikeAny(lines_, grid.rows[0] + 1, grid.rows);
    if (banding.band == shape_.side || isDoubleSpaced) return false;
    size_t inGap = 0;
    for (size_t place = grid.rows[banding.band - 1] + 1; place < grid.rows[banding.band]; ++place) {
      if (looksLikeAny(lines_, place, grid.rows)) ++inGap;
    }
    const size_t top = grid.rows.front();
    const bool isAbove = top > from_ && looksLikeAny(lines_, top - 1, grid.rows);
    const bool isBelow = looksLikeAny(lines_, grid.rows.back() + 1, grid.rows);
    return inGap < banding.bandGap && (inGap > 0 || isAbove || isBelow);
  }

  Flaws flawsOf(const Proposal& grid) {
    const size_t end = skipGap(lines_, grid.rows.back() + 1);
    size_t leftOut = 0;
    for (size_t place = from_; place < end; ++place) {
      const bool isOutside = place < grid.rows.front() || place > grid.rows.back();
      if (isOutside && looksLikeAny(lines_, place, grid.rows)) ++leftOut;
    }
    const bool isRegular = repeats(grid);
    return {.oddRows = grid.oddRows,
            .bridgesGrids = bridgesGrids(grid),
            .lacksRegularBands = !isRegular || grid.banding.bandGap == 0,
            .breaksRun = previous_ == Previous::touchingGrids && !grid.touchesPrevious,
            .isIrregular = !isRegular,
            .touchesNext = grid.touchesNext,
            .touchesPrevious = grid.touchesPrevious,
            .blankRowsLeftOut = leftOut};
  }

  Splitter& lines_;
  const Shape& shape_;
  size_t from_;
  size_t first_;  // the first row with a clue
  Previous previous_;
  optional<Proposal> best_;
};

}  // namespace

optional<Proposal> proposeGrid(Splitter& lines, const Shape& shape, size_t from,
                               Previous previous) {
  return Proposer(lines, shape, from, previous).best();
}

Previous previousAfter(const Proposal& grid) {
  return grid.touchesNext || grid.touchesPrevious ? Previous::touchingGrids : Previous::grid;
}

size_t skipGap(Splitter& lines, size_t place) {
  while (lines[place].isGap()) ++place;
  return place;
}

}  // namespace backtrack::sudoku::detail
