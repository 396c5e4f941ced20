#pragma once

#include <backtrack/problems/sudoku/text.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::sudoku::detail {

/// What a line is when looked at alone. Its neighbours settle the rest.
enum class LineKind {
  empty,
  comment,
  title,
  rule,
  blankRow,  // only dashes or the like, or only empty fields: it may yet be a rule or a margin
  row,
  puzzle,       // a whole puzzle, perhaps damaged
  placeholder,  // a word that stands where a puzzle would
  boundary,     // no grid goes on past it
  end,
};

/// How a line keeps its cells apart.
enum class Spacing { none, spaces, fields };

struct Line {
  LineKind kind = LineKind::end;
  std::size_t number = 0;
  Spacing spacing = Spacing::none;
  /// Each is "" for an empty field, one character, a number, or something stray.
  std::vector<std::string> cells{};
  /// For each bar between cells, how many cells lie before it.
  std::vector<std::size_t> bars{};
  /// A row that could as well be a heading: a short number or a date.
  bool mayBeTitle = false;

  std::size_t width() const { return cells.size(); }
};

/// The side that the options fix, or 0.
inline std::size_t forcedSide(const ReadOptions& options) {
  return options.box ? options.box->side() : options.alphabet.size();
}

/// Reduces the many spellings of a cell to one: "5.0" and "05" to "5", "__" to "_", "None" to ".".
std::string plainCell(std::string_view word);

/// Whether the result of `plainCell` could be a cell, rather than a word.
bool isCell(std::string_view cell);

/// One cell for each character, leaving out spaces and bars.
Line splitCharacters(std::string_view text);

/// Splits at delimiters, at bars, at spaces or between characters, whichever suits the text.
Line splitCells(std::string_view text);

/// White space only, and too few tabs to be a spreadsheet's blank row.
bool isEmptyLine(std::string_view text);

/// Splits a line of plain text and decides its kind.
Line classifyLine(std::string_view text, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
