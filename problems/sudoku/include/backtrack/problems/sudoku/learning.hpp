#pragma once

#include <backtrack/limits.hpp>
#include <backtrack/problems/sudoku/grid.hpp>
#include <vector>

namespace backtrack::sudoku {

/// The first `limits.solutions` solutions that clause learning finds. On a hard, large grid this
/// takes a moment where `Sudoku` takes minutes. Throws as `validate` does.
Result<std::vector<Grid>> solveByLearning(const Grid& puzzle,
                                          const Limits& limits = {.solutions = 1});

}  // namespace backtrack::sudoku
