#pragma once

#include "rows.hpp"

namespace backtrack::pencil::detail {

/// Whether a line has a word of prose, and so can be no row.
bool isTitle(const Line& line, const Notation& notation);

/// Reads a grid of words, and decides whether its first line is a header.
Sheet readGrid(std::vector<Line> lines, const Notation& notation);

}  // namespace backtrack::pencil::detail
