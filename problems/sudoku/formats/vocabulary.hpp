#pragma once

// The general names that every part of the reader uses without a prefix.

#include <algorithm>
#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::sudoku::detail {

using namespace input::detail;
using printing::concat;
using std::nullopt, std::optional, std::size_t;
using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of;
using std::ranges::count, std::ranges::count_if, std::ranges::find_if;

using Text = std::string_view;
using Cells = std::vector<std::string>;
inline constexpr size_t npos = Text::npos;

/// "1 row" or "8 rows".
inline std::string counted(size_t n, Text noun) { return concat(n, " ", noun, n == 1 ? "" : "s"); }

}  // namespace backtrack::sudoku::detail
