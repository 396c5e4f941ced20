#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "messages.hpp"

// Facts about single characters and single cells. None depends on the locale.
namespace backtrack::sudoku::detail {

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isLower(char c) { return c >= 'a' && c <= 'z'; }
inline bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool isLetter(char c) { return isLower(c) || isUpper(c); }
inline bool isAlphanumeric(char c) { return isDigit(c) || isLetter(c); }
inline bool isSpace(char c) { return c == ' ' || c == '\t'; }
inline bool isBlankMark(char c) { return c == '.' || c == '_' || c == '-' || c == '*'; }
inline bool isBlankOrX(char c) { return isBlankMark(c) || c == 'x' || c == 'X'; }
inline bool continuesCharacter(char c) { return (c & 0xC0) == 0x80; }
inline char toUpper(char c) { return isLower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
inline char toLower(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool isOneOf(char c, std::string_view set) { return std::ranges::find(set, c) != set.end(); }

template <class Range, class Predicate>
std::size_t countWhere(const Range& range, Predicate predicate) {
  return static_cast<std::size_t>(std::count_if(range.begin(), range.end(), predicate));
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = toLower(c);
  return result;
}

/// The number that a cell of one or two digits spells.
inline std::optional<std::size_t> numberIn(std::string_view cell) {
  if (cell.empty() || cell.size() > 2 || !std::ranges::all_of(cell, isDigit)) return std::nullopt;
  return cell.size() == 1 ? cell[0] - '0' : (cell[0] - '0') * 10 + cell[1] - '0';
}

/// True for a cell that is blank in every alphabet, which "0" and "X" are not.
inline bool isBlankCell(std::string_view cell) {
  return cell.empty() || (cell.size() == 1 && isBlankMark(cell[0]));
}

/// The squarest box for a side, wider than it is tall, if the side has one.
inline std::optional<Box> usualBox(std::size_t side) {
  for (std::size_t rows = 5; rows >= 2; --rows) {
    if (side <= largestSide && rows * rows <= side && side % rows == 0) {
      return Box{rows, side / rows};
    }
  }
  return std::nullopt;
}

/// The side of the supported grid with that many cells, or 0 if there is none.
inline std::size_t sideHolding(std::size_t cells) {
  for (std::size_t side = 4; side <= largestSide; ++side) {
    if (side * side == cells && usualBox(side)) return side;
  }
  return 0;
}

}  // namespace backtrack::sudoku::detail
