#pragma once

// Where the rows of a matrix are, and what their cells hold.

#include <backtrack/problems/detail/text.hpp>

#include "lines.hpp"

namespace backtrack::cover::reading {

using Cells = input::detail::Words;

struct Row {
  std::size_t line = 0;
  std::string text;
};

struct MatrixStart {
  std::size_t line = 0;  ///< Of the first row.
  char delimiter = ' ';  ///< A comma, a semicolon, a tab or a space.
  bool isInBrackets = false;
  std::optional<Row> heading{};  ///< Just above the first row: a title, or the columns' names.
};

/// Looks for rows of 0s and 1s at the start of the lines, perhaps under a few headings.
std::optional<MatrixStart> findMatrix(Lines& lines);

/// Whether a matrix could start with this line.
bool mayStartMatrix(std::string_view line);

/// The next line that is neither empty nor a comment, as plain text.
std::optional<Row> nextRow(Lines& lines);

/// A line without that delimiter is split at its own. Digits alone need nothing between them.
Cells cellsOf(std::string_view text, char delimiter);

/// Spreadsheets and numpy also write `1.0`, `1.000e+00` and `True`.
std::optional<bool> bitOf(std::string_view cell);

std::optional<double> numberOf(std::string_view cell);

/// Whether this is what programs write above a column of the rows' numbers.
bool headsAnIndex(std::string_view cell);

/// Whether the cells number the columns, as `0,1,2` and `set,1,2,3` do.
bool numbersTheColumns(const Cells& cells);

}  // namespace backtrack::cover::reading
