#pragma once

#include <backtrack/problems/input_error.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <iosfwd>

namespace backtrack::queens {

/// The most rows that `readPosition` takes.
inline constexpr int largestPosition = 10'000;

/// A board of `n` rows, with its queens and blocked squares.
struct Position {
  int n = 0;
  Rules rules{};
};

/// Reads rows of `.`, `Q` for a queen and `x` for a blocked square. Throws InputError, with the
/// line and the cause, unless they make one square board on which no queen attacks another.
Position readPosition(std::istream& in);

}  // namespace backtrack::queens
