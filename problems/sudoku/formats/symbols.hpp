#pragma once

// What a character or a word may be in a grid: a value, a blank or neither.

#include <backtrack/problems/sudoku/text.hpp>

#include "vocabulary.hpp"

namespace backtrack::sudoku::detail {

inline constexpr Text digits = "123456789";

/// A blank that is a value in no alphabet.
inline bool isBlankMark(char c) { return c == '.' || c == '_' || c == '-' || c == '*'; }
inline bool isUsualBlank(char c) { return isBlankMark(c) || c == '0' || c == 'x' || c == 'X'; }
inline bool isValueLetter(char c) { return isLetter(c) && !isUsualBlank(c); }
inline bool isBlankCell(Text cell) { return all_of(cell, isUsualBlank); }
inline bool hasSymbol(Text text) { return any_of(text, isAlphanumeric); }

/// The number that a cell of one or two digits spells.
inline optional<size_t> numberIn(Text cell) {
  if (cell.empty() || cell.size() > 2 || !all_of(cell, isDigit)) return nullopt;
  return cell.size() == 1 ? cell[0] - '0' : (cell[0] - '0') * 10 + cell[1] - '0';
}

/// One character, a number, or nothing.
inline bool isCell(Text word) { return word.size() <= 1 || numberIn(word) || lengthOf(word) == 1; }

/// Reduces the many spellings of a cell to one: "5.0" and "05" to "5", "__" to "_", "None" to ".".
std::string plainCell(Text word);

/// Whether words are mostly cells or lists of candidates, and not groups of cells or text.
bool areCells(const Cells& words);

/// The characters of a text but its usual blanks, each once and in capitals.
std::string symbolsOf(Text text);

/// A stranger is a symbol that is a value in no alphabet for that side. A grid may have one, as its
/// blank.
size_t countStrangers(Text text, size_t side, const ReadOptions& options);

}  // namespace backtrack::sudoku::detail
