#pragma once

#include "shape.hpp"

namespace backtrack::sudoku::detail {

/// The box that bars and rules show in the rows of a grid, which starts in the column `left`. A
/// square side has square boxes unless both say otherwise.
optional<Box> findDrawnBox(Splitter& lines, const Places& rows, size_t left);

}  // namespace backtrack::sudoku::detail
