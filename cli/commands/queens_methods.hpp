#pragma once

#include <backtrack/problems/queens/rules.hpp>

#include "commands.hpp"

namespace backtrack::commands {

using Columns = std::vector<int>;

/// Lists or counts by one rung of the ladder.
int searchQueens(Run& run, const std::string& method, int n, const queens::Rules& rules,
                 const Printer<Columns>& print);

/// The table of --compare. Each method gets the time of `limits`.
std::string compareQueensMethods(int n, const Limits& limits);

}  // namespace backtrack::commands
