#pragma once

#include "shape.hpp"

namespace backtrack::sudoku::detail {

/// For rows that are unevenly spaced, too few or too many. They end at a gap that is at least as
/// wide as those among them, and of such gaps at the one that leaves their number nearest the side.
Places cutAtGap(Splitter& lines, const Shape& shape, size_t first, bool withBlankRows);

/// The same, with blank rows only if the others make no whole grid.
Places cutAtGap(Splitter& lines, const Shape& shape, size_t first);

}  // namespace backtrack::sudoku::detail
