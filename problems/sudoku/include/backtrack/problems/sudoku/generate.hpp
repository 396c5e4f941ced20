#pragma once

#include <backtrack/problems/sudoku/grid.hpp>
#include <backtrack/stop.hpp>
#include <cstdint>

namespace backtrack::sudoku {

/// A puzzle that has one solution, and would have more without any one of its clues. A seed gives
/// the same puzzle on every compiler and processor.
///
/// The time grows steeply with the side: a 16 by 16 takes a fraction of a second, a 20 by 20 takes
/// seconds, and a 25 by 25 takes minutes. Once a stop is requested, it returns a grid with no
/// cells. Throws std::invalid_argument for a box that `validate` refuses.
Grid generate(Box box, std::uint64_t seed, StopToken stop = {});

}  // namespace backtrack::sudoku
