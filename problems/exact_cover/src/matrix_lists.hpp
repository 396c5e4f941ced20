#pragma once

// A matrix as programs print it, with a list in brackets for each row: `[[1, 0], [0, 1]]` from
// Python, `[[1 0] [0 1]]` from numpy, `{{1, 0}, {0, 1}}` from C, or `[1 0; 0 1]` from MATLAB.

#include "matrix_rows.hpp"

namespace backtrack::cover::reading {

/// Whether such a matrix starts on this line, perhaps after `A = np.array(` or `{"matrix":`.
bool opensLists(std::string_view line);

/// The rows from that line on, with commas between their cells. Throws std::invalid_argument for a
/// fault in the line that was read last.
std::vector<Row> rowsInLists(Lines& lines, std::size_t firstLine);

}  // namespace backtrack::cover::reading
