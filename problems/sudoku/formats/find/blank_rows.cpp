#include "blank_rows.hpp"

#include "../sizes.hpp"

namespace backtrack::sudoku::detail {
namespace {

// Blank rows of another mark than the grid's blanks, where rules would stand in a grid that is too
// short: after each band, or one alone above it, below it or between its two bands.
optional<size_t> findOddRule(Splitter& lines, const Places& rows) {
  std::vector<size_t> odd;
  for (size_t row = 0; row < rows.size(); ++row) {
    const Line& line = lines[rows[row]];
    const bool isDrawn = line.kind == Kind::blank && !line.mark().empty();
    if (isDrawn && !looksLikeAny(lines, rows[row], rows)) odd.push_back(row);
  }
  if (odd.empty() || !showBlank(lines, rows)) return nullopt;
  const size_t side = rows.size();
  const size_t band = usualBox(side)->rows;
  const bool endBands = odd.size() == side / (band + 1) &&
                        all_of(odd, [&](size_t row) { return row % (band + 1) == band; });
  const bool isAtEdge = odd[0] == 0 || odd[0] + 1 == side;
  const bool endsShortBand = side == 2 * band && odd[0] + 1 == band;
  const bool isRule = endBands || (odd.size() == 1 && (isAtEdge || endsShortBand));
  return isRule ? optional(lines[rows[odd[0]]].number) : nullopt;
}

}  // namespace

optional<size_t> findStrayBlankRow(Splitter& lines, const Places& rows) {
  Places strays;
  for (size_t place = rows.front(); place < rows.back(); ++place) {
    if (count(rows, place) == 0 && looksLikeAny(lines, place, rows)) strays.push_back(place);
  }
  return strays.size() == 1 ? optional(lines[strays[0]].number) : nullopt;
}

optional<size_t> BlankRowCheck::findDoubt(const Shape& shape, const Places& rows) {
  const Line& top = lines_[rows.front()];
  const Line& bottom = lines_[rows.back()];
  const bool isInList = top.record != 0;  // whose brackets leave no doubt
  if (isInList || countBlankRows(lines_, rows) == 0) return nullopt;
  if (const auto rule = findOddRule(lines_, rows)) return rule;
  if (const auto rule = findLostRule(shape, rows)) return rule;
  // An empty line is spacing by nature, so only a known spacing or another such row speaks for it.
  const auto isEmpty = [&](size_t row) { return lines_[row].kind == Kind::empty; };
  const bool hasEmptyRows = std::any_of(rows.begin() + 1, rows.end() - 1, isEmpty);
  const auto isSpacing = [&](const Line& edge, optional<bool> isCrowded) {
    if (edge.kind == Kind::empty) return isCrowded.value_or(!hasEmptyRows);
    return isCrowded.value_or(false) && isUsualMargin(edge, shape, rows);
  };
  const bool takesTop = top.isGap() && isSpacing(top, crowdsPrevious(shape, rows));
  const bool takesBottom = bottom.isGap() && isSpacing(bottom, crowdsNext(shape, rows));
  if (!takesTop && !takesBottom) return nullopt;
  distance_.reset();  // in case it is the spacing that has changed
  last_.margins.clear();
  return takesTop ? top.number : bottom.number;
}

void BlankRowCheck::note(const Shape& shape, const Places& rows) {
  Frame frame = frameOf(shape, rows);
  if (frame.width != last_.width) {
    distance_.reset();
  } else if (!isInterrupted_) {
    distance_ = frame.top - last_.bottom;
  }
  last_ = std::move(frame);
  isInterrupted_ = false;
}

BlankRowCheck::Frame BlankRowCheck::frameOf(const Shape& shape, const Places& rows) {
  Frame frame{shape.width, lines_[rows.front()].number, lines_[rows.back()].number};
  for (size_t row = 1; row < rows.size(); ++row) {
    for (size_t place = rows[row - 1] + 1; place < rows[row]; ++place) {
      if (lines_[place].kind == Kind::blank) frame.rule = lines_[place].cells;
    }
  }
  const auto noteMargin = [&](size_t place) {
    if (lines_[place].isGap()) frame.margins.push_back(lines_[place].cells);
  };
  if (rows.front() > 0) noteMargin(rows.front() - 1);
  noteMargin(rows.back() + 1);
  return frame;
}

// The first line after that place which is no gap and no title.
size_t BlankRowCheck::nextRow(size_t place) {
  ++place;
  while (lines_[place].isGap() || lines_[place].kind == Kind::title) ++place;
  return place;
}

optional<Places> BlankRowCheck::gridAfter(const Shape& shape, const Places& rows) {
  size_t from = nextRow(rows.back());
  if (!shape.hasRow(lines_[from])) return nullopt;
  while (from > rows.back() + 1 && lines_[from - 1].isGap()) --from;
  const auto grid =
      proposeGrid(lines_, shape, from, from == rows.back() + 1 ? Previous::grid : Previous::text);
  return grid && !grid->isAmbiguous ? optional(grid->rows) : nullopt;
}

optional<size_t> BlankRowCheck::distanceAfter(const Shape& shape, const Places& rows) {
  const auto next = gridAfter(shape, rows);
  if (!next) return nullopt;
  return lines_[next->front()].number - lines_[rows.back()].number;
}

// A blank row that is just like the rules of the grid beside it, in a grid that has fewer rules.
optional<size_t> BlankRowCheck::findLostRule(const Shape& shape, const Places& rows) {
  Frame model = last_;
  if (model.width != shape.width) {
    const auto next = gridAfter(shape, rows);
    if (!next) return nullopt;
    model = frameOf(shape, *next);
  }
  const Frame own = frameOf(shape, rows);
  if (model.rule.empty() || own.bottom - own.top >= model.bottom - model.top) return nullopt;
  const auto rule = find_if(rows, [&](size_t row) { return lines_[row].cells == model.rule; });
  return rule == rows.end() ? nullopt : optional(lines_[*rule].number);
}

// Whether such a line stands right above or below the last grid or the next.
bool BlankRowCheck::isUsualMargin(const Line& line, const Shape& shape, const Places& rows) {
  if (count(last_.margins, line.cells) > 0) return true;
  const auto next = gridAfter(shape, rows);
  return next && count(frameOf(shape, *next).margins, line.cells) > 0;
}

// Whether the grid stands closer to the last one than grids do in this input, if that is known.
optional<bool> BlankRowCheck::crowdsPrevious(const Shape& shape, const Places& rows) {
  if (isInterrupted_ && rows.front() == 0) return true;
  if (isInterrupted_ || last_.width != shape.width) return nullopt;
  const auto usual = distance_ ? distance_ : distanceAfter(shape, rows);
  if (!usual) return nullopt;
  return lines_[rows.front()].number - last_.bottom < *usual;
}

optional<bool> BlankRowCheck::crowdsNext(const Shape& shape, const Places& rows) {
  const Line& next = lines_[nextRow(rows.back())];
  if (!shape.hasRow(next)) return nullopt;
  optional<size_t> usual;
  if (last_.width == shape.width)
    usual = !isInterrupted_ ? lines_[rows.front()].number - last_.bottom : distance_;
  if (const auto grid = usual ? nullopt : gridAfter(shape, rows))
    usual = distanceAfter(shape, *grid);
  if (!usual) return nullopt;
  return next.number - lines_[rows.back()].number < *usual;
}

}  // namespace backtrack::sudoku::detail
