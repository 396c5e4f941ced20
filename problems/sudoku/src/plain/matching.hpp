#pragma once

#include <backtrack/problems/sudoku/detail/pencil_marks.hpp>
#include <span>

namespace backtrack::sudoku::detail {

/// Takes the marks of a unit's blank cells, which hold no more values between them than there are
/// cells, and keeps those that occur in some way of giving every cell a different value. False,
/// with nothing changed, if there is no such way.
bool keepMatchable(std::span<Values> marks);

}  // namespace backtrack::sudoku::detail
