#include "runs.hpp"

#include <utility>

#include "../decode.hpp"
#include "../symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

// So many valid grids in a row are no accident.
constexpr size_t convincingGrids = 4;

size_t distanceBetween(size_t a, size_t b) { return std::max(a, b) - std::min(a, b); }

// How often a line like this stands between two of the rows, at the most.
size_t countBetweenRows(Splitter& lines, const Places& rows, const Line& line) {
  size_t most = 0;
  for (size_t row = 1; row < rows.size(); ++row) {
    size_t alike = 0;
    for (size_t place = rows[row - 1] + 1; place < rows[row]; ++place) {
      if (lines[place].cells == line.cells) ++alike;
    }
    most = std::max(most, alike);
  }
  return most;
}

}  // namespace

bool RunCutter::Series::isConvincing() const { return isUnbroken || grids >= convincingGrids; }

bool RunCutter::Series::beats(const Series& other) const {
  return isConvincing() && !other.isUnbroken && (isUnbroken || grids > other.grids);
}

Cut RunCutter::cut(const Shape& shape, Places rows, Previous after) {
  const bool wasAdrift = std::exchange(isAdrift_, false);
  if (gridsVerified_ > 0 && rows.size() == shape.side) {
    --gridsVerified_;
    return {std::move(rows)};
  }
  gridsVerified_ = 0;
  if (auto all = withExtraRow(shape, rows)) return {std::move(*all)};
  if (2 * rows.size() > shape.side && endsRun(shape, rows)) return {std::move(rows)};
  const Series own = seriesFrom(shape, rows.back() + 1, after);
  if (own.isUnbroken) {
    gridsVerified_ = own.grids - (own.endsRun ? 0 : std::min(own.grids, convincingGrids));
    return {std::move(rows)};
  }
  if (auto all = withRowsLeftOver(shape, rows)) return {std::move(*all)};
  const bool isValid = isValidGrid(shape, rows);
  auto better = findBetterCut(shape, rows, isValid, own);
  if (better && !isValid) return {std::move(*better)};
  const bool isDoubtful = isValid && (better || (wasAdrift && !own.isConvincing()));
  isAdrift_ = (isDoubtful || !isValid) && !endsRun(shape, rows);
  return {std::move(rows), isDoubtful};
}

bool RunCutter::isValidGrid(const Shape& shape, const Places& rows) {
  return rows.size() == shape.side && isValid(joinRows(lines_, shape, rows), options_);
}

// Whether something follows that is no row, and that does not stand among the rows too.
bool RunCutter::endsRun(const Shape& shape, const Places& rows) {
  size_t place = rows.back() + 1;
  for (; lines_[place].isGap(); ++place) {
    const Line& line = lines_[place];
    if (looksLikeAny(lines_, place, rows)) continue;
    const size_t inGap = countBetweenRows(lines_, {rows.back(), place + 1}, line);
    if (inGap > countBetweenRows(lines_, rows, line)) return true;
  }
  return !shape.hasRow(lines_[place]);
}

// The grids of one run have one banding.
RunCutter::Series RunCutter::seriesFrom(const Shape& shape, size_t from, Previous previous) {
  Series series;
  optional<Banding> banding;
  for (; from <= Splitter::reach / 2; ++series.grids) {
    if (!shape.hasRow(lines_[skipGap(lines_, from)])) return {true, series.grids, true};
    const auto grid = proposeGrid(lines_, shape, from, previous);
    if (!grid || grid->banding != banding.value_or(grid->banding)) return series;
    if ((grid->oddRows > 0 && !shape.isSheet) || !isValidGrid(shape, grid->rows)) return series;
    if (endsRun(shape, grid->rows)) return {true, series.grids + 1, true};
    banding = grid->banding;
    previous = previousAfter(*grid);
    from = grid->rows.back() + 1;
  }
  return {true, series.grids, false};
}

// The rows from the first of these on, up to as many as two grids have.
Places RunCutter::rowsOfRun(const Shape& shape, const Places& rows) {
  Places run = rows;
  for (size_t next = rows.back() + 1; run.size() < 2 * shape.side; ++next) {
    if (shape.hasRow(lines_[next]) || looksLikeAny(lines_, next, rows)) {
      run.push_back(next);
    } else if (!lines_[next].isGap()) {
      break;
    }
  }
  return run;
}

// The most rows that a valid grid may really have. The next row may be its own if it stands as
// close as the others, and is no double of the row after it. Each blank row may be a rule.
size_t RunCutter::mostRowsOf(const Places& rows, const Places& run) {
  const size_t side = rows.size();
  if (run.size() < side + 2) return side;
  const bool isClose = run[side] - run[side - 1] <= run[1] - run[0];
  const Cells& next = lines_[run[side]].cells;
  const bool isDoubled = next == lines_[run[side + 1]].cells && !all_of(next, isBlankCell);
  return side + std::max<size_t>(isClose && !isDoubled ? 1 : 0, countBlankRows(lines_, rows));
}

// Of equally good cuts, the one that is nearest to a whole grid wins.
optional<Places> RunCutter::findBetterCut(const Shape& shape, const Places& rows, bool isValid,
                                          Series own) {
  const Places run = rowsOfRun(shape, rows);
  const size_t most = isValid ? mostRowsOf(rows, run) : run.size();
  std::vector<size_t> sizes;
  for (size_t size = 1; size <= most && size < run.size(); ++size) {
    const bool isRowNext = shape.hasRow(lines_[skipGap(lines_, run[size - 1] + 1)]);
    if (size != rows.size() && isRowNext && run[size - 1] >= skipGap(lines_, 0))
      sizes.push_back(size);
  }
  std::ranges::stable_sort(sizes, {},
                           [&](size_t size) { return distanceBetween(size, shape.side); });
  optional<Places> better;
  for (const size_t size : sizes) {
    const Series series = seriesFrom(shape, run[size - 1] + 1);
    if (!series.beats(own)) continue;
    own = series;
    better.emplace(run.begin(), run.begin() + std::ptrdiff_t(size));
  }
  return better;
}

// Too few rows may be the first part of a grid whose bands an extra row has made uneven.
optional<Places> RunCutter::withExtraRow(const Shape& shape, const Places& rows) {
  if (rows.size() >= shape.side || (rows.size() == 1 && endsRun(shape, rows))) return nullopt;
  Places run = rowsOfRun(shape, rows);
  if (run.size() <= shape.side) return nullopt;
  run.resize(shape.side + 1);
  const bool fits = !lines_[run.back()].isGap() && seriesFrom(shape, run.back() + 1).isUnbroken;
  return fits ? optional(run) : nullopt;
}

// A last row that is left over belongs to the grid. So does one for each blank row, which may be a
// rule.
optional<Places> RunCutter::withRowsLeftOver(const Shape& shape, const Places& rows) {
  if (rows.size() != shape.side) return nullopt;
  const size_t blankRows = countBlankRows(lines_, rows);
  Places all = rows;
  while (all.size() < shape.side + std::min(blankRows + 1, shape.side / 2) &&
         !endsRun(shape, all)) {
    all.push_back(skipGap(lines_, all.back() + 1));
  }
  return endsRun(shape, all) ? optional(all) : nullopt;
}

}  // namespace backtrack::sudoku::detail
