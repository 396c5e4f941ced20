#pragma once

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

/// The cells inside a random loop that winds over the whole grid, as 1s.
csp::Rectangle<int> insideOfALoop(int rows, int columns, Random& random);

// Each is a Genre::fill.
Sheet fillSlitherlink(int rows, int columns, Random& random, const Limits& limits);
Sheet fillMasyu(int rows, int columns, Random& random, const Limits& limits);
Sheet fillFillomino(int rows, int columns, Random& random, const Limits& limits);

}  // namespace backtrack::pencil
