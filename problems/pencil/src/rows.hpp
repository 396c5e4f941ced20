#pragma once

// Cuts the lines of a grid into words, however they were typed or saved.

#include "cells.hpp"

namespace backtrack::pencil::detail {

inline constexpr std::string_view wordSeparators = " \t,;\"";

struct Line {
  std::size_t number;
  std::string text;     ///< Without its comment.
  std::string comment;  ///< The rest of the line.
};

struct Row {
  std::size_t line;
  Words words;  ///< They point into the line. An empty one is a spreadsheet's empty field.
};
using Rows = std::vector<Row>;

/// The words between any spaces, delimiters and quotes.
Words looseWordsOf(std::string_view text);

Words charactersOf(std::string_view word);

/// A row for each line that has cells: its fields if the lines are a spreadsheet's, else its words.
Rows rowsOf(const std::vector<Line>& lines);

/// Whether the grid marks its blanks, or has none. Empty fields around such a grid are margins.
bool isSpelledOut(const Rows& rows, const Notation& notation);

/// Removes the empty rows, and the empty columns at both sides.
void trimMargins(Rows& rows);

bool isEmptyRow(const Row& row);

}  // namespace backtrack::pencil::detail
