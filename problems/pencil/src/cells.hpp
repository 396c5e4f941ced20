#pragma once

// What a sheet may hold, whether it comes as a grid or as an address.

#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/pencil/sheet.hpp>
#include <optional>

namespace backtrack::pencil::detail {

using namespace input::detail;

/// Why something is refused. It is empty if nothing is wrong.
using Fault = std::optional<std::string>;

/// Such as "1 row" and "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// A whole number, also as a spreadsheet writes it: `3.0`. One too large for an int is the largest.
std::optional<int> numberOf(std::string_view word);

bool isBlankMark(char c);

/// What a word stands for, if it is a symbol of the notation. Every region's label gives 0.
std::optional<int> cellOf(std::string_view word, const Notation& notation);

/// Says what the notation's symbols are.
std::string symbolsOf(const Notation& notation);

/// Of the rows, columns and stars, before any cell is read.
Fault faultOfSize(const Sheet& sheet, const Notation& notation);

/// Of one cell, for a sheet whose size is known.
Fault faultOfCell(int cell, const Sheet& sheet, const Notation& notation);

/// Of a finished sheet of regions.
Fault faultOfRegions(const Sheet& sheet);

}  // namespace backtrack::pencil::detail
