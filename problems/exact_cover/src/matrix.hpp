#pragma once

// A matrix of 0s and 1s, in which a column is an item and a row is an option.

#include "lines.hpp"

namespace backtrack::cover::reading {

/// Whether the lines start with rows of 0s and 1s, perhaps under titles and the names of the
/// columns.
bool startsMatrix(Lines& lines);

/// Throws std::invalid_argument for a fault in the line that was read last.
Instance readMatrix(Lines& lines, const WarningHandler& warn);

}  // namespace backtrack::cover::reading
