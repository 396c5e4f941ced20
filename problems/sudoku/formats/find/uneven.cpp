#include "uneven.hpp"

#include <compare>

namespace backtrack::sudoku::detail {
namespace {

// The lines between two rows.
struct Gap {
  size_t emptyLines = 0;  // these weigh the most
  size_t lines = 0;

  auto operator<=>(const Gap&) const = default;
};

// Text right among the rows may be a damaged row.
bool mayBeDamagedRow(Splitter& lines, size_t place) {
  const Line& line = lines[place];
  if (line.kind > Kind::title) return false;
  const Line& below = lines[place + 1];
  if (line.kind == Kind::row) return below.width() != line.width();  // or it starts another grid
  return below.kind > Kind::comment && below.kind < Kind::title;
}

}  // namespace

Places cutAtGap(Splitter& lines, const Shape& shape, size_t first, bool withBlankRows) {
  const size_t side = shape.side;
  const Line& model = lines[first];
  const auto isBlankRow = [&](size_t at) { return withBlankRows && looksLike(lines[at], model); };
  while (first > 0 && isBlankRow(first - 1)) --first;
  Places rows{first};
  size_t best = 0;  // number of rows
  Gap widest{0, 1};
  // With too few rows in hand, only one too many is as near. With none, any up to two grids are.
  while (best < side && rows.size() < (best == 0 ? 2 * side : side + 2)) {
    Gap gap;
    size_t next = rows.back() + 1;
    for (; lines[next].isGap() && !isBlankRow(next); ++next, ++gap.lines) {
      if (lines[next].kind <= Kind::comment) ++gap.emptyLines;
    }
    const bool isRow = shape.hasRow(lines[next]) || isBlankRow(next);
    const bool isNearer = best == 0 || rows.size() + best < 2 * side;
    if ((!isRow || gap >= widest) && isNearer) best = rows.size();
    const bool hasRoom = gap.emptyLines == 0 && rows.size() < side;
    if (!isRow && !(hasRoom && mayBeDamagedRow(lines, next))) break;
    widest = std::max(widest, gap);
    rows.push_back(next);
  }
  rows.resize(best > 0 ? best : side - 1);
  return rows;
}

Places cutAtGap(Splitter& lines, const Shape& shape, size_t first) {
  const Places rows = cutAtGap(lines, shape, first, false);
  return rows.size() == shape.side ? rows : cutAtGap(lines, shape, first, true);
}

}  // namespace backtrack::sudoku::detail
