#pragma once

// The format of Knuth's programs DLX1 and DLX2: a line of items, and then a line for each option.

#include "lines.hpp"
#include "reading.hpp"

namespace backtrack::cover::reading {

enum class Afterwards { readAgain, done };

/// Reads from the first line. If that is the last use of the lines, they need not be kept.
Reading readKnuth(Lines& lines, Afterwards afterwards);

/// Whether the line that would list the items has a `|` between spaces, as no matrix has.
bool startsWithBarredItems(Lines& lines);

}  // namespace backtrack::cover::reading
