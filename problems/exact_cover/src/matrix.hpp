#pragma once

// A matrix of 0s and 1s, in which a column is an item and a row is an option.

#include "matrix_rows.hpp"
#include "reading.hpp"

namespace backtrack::cover::reading {

Reading readMatrix(Lines& lines, const MatrixStart& start);

}  // namespace backtrack::cover::reading
