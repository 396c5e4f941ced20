#pragma once

#include <backtrack/limits.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <optional>

namespace backtrack::queens::detail {

/// The placed queens and the squares that could still take one, unless there are more than `most`.
/// The rules have been validated.
std::optional<std::vector<Square>> freeSquares(int n, const Rules& rules, std::size_t most);

/// A solution that uses only these squares.
Result<std::optional<std::vector<int>>> placeByLearning(int n, const std::vector<Square>& squares,
                                                        std::uint64_t seed, const Limits& limits);

}  // namespace backtrack::queens::detail
