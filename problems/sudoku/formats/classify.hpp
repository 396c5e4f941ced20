#pragma once

// Decides what a line or a value is when looked at alone: a whole puzzle, a row, a rule or text.

#include "cells.hpp"

namespace backtrack::sudoku::detail {

/// The characters of a text but its usual blanks, each once and in capitals.
inline std::string symbolsOf(Text text) {
  std::bitset<256> seen;
  std::string symbols;
  for (const char c : text) {
    auto isSeen = seen[static_cast<unsigned char>(toUpper(c))];
    if (!isSeen && !isUsualBlank(c) && !continuesCharacter(c)) symbols += toUpper(c);
    isSeen = true;
  }
  return symbols;
}

/// How many symbols are values in no alphabet for that side. A grid may have one, as its blank.
inline auto countStrangers(Text text, size_t side, const ReadOptions& options) {
  return count_if(symbolsOf(text), [&](char c) {
    const size_t value = isDigit(c) ? c - '0' : c - 'A' + 1;
    const bool isGiven = isOneOf(c, options.alphabet) || isOneOf(toLower(c), options.alphabet);
    return !isGiven && (!isAlphanumeric(c) || value > side);
  });
}

inline bool startsWithDate(Text text) {
  std::string shape(text.substr(0, 11));
  for (char& c : shape) c = isDigit(c) ? '9' : isOneOf(c, "./-") ? '-' : ' ';
  shape.resize(11, ' ');
  return shape == "9999-99-99 " || shape == "99-99-9999 ";
}

inline Kind kindOfMarks(const Line& line, Text marks) {
  const bool isDotted = all_of(marks, isBlankMark) && 2 * count(marks, '.') > std::ssize(marks);
  if (isDotted && line.width() >= 4) return Kind::row;
  const Text mark = line.width() > 0 ? Text(line.mark()) : "";
  const auto isMark = [&](Text cell) { return cell.empty() || cell == mark; };
  return line.width() > 0 && all_of(line.cells, isMark) ? Kind::blank : Kind::rule;
}

inline Kind kindOf(const Line& line, Text text, const ReadOptions& options) {
  const size_t width = line.width();
  std::string symbols;
  for (const std::string& cell : line.cells) symbols += cell;
  const size_t marks = count_if(symbols, isBlankMark);
  if (!hasSymbol(symbols)) return kindOfMarks(line, symbols);
  const auto strangers = countStrangers(symbols, std::max<size_t>(width + 1, 9), options);
  const bool isClear = width >= 4 && strangers <= 2 && !startsWithDate(text) && text[0] != '#';
  const bool isPadded = line.cells[0] == symbols;  // as a spreadsheet pads a title
  if (line.spacing != Spacing::none) return isClear && !isPadded ? Kind::row : Kind::doubtful;

  // Words betray themselves by mixing cases, and by spaces at uneven places.
  const bool isEven = line.bars.empty() || contains(text, "|") || width % line.bars[0] == 0;
  const bool hasLetters = count_if(symbolsOf(symbols), isLetter) > 1;
  const bool mixesCases = any_of(symbols, [](char c) { return isUpper(c) && c != 'X'; }) &&
                          any_of(symbols, [](char c) { return isLower(c) && c != 'x'; });
  const bool isBanner = line.bars.size() == 2 && line.bars[0] * 3 != width && !contains(text, "|");
  if (isBanner || count(text, ',') + count(text, ';') >= 3) return Kind::title;
  if (hasLetters && (!isEven || (mixesCases && (strangers > 0 || marks < 2)))) return Kind::title;
  const bool isShort = width < 8 && marks < 2;
  const bool isWord = (hasLetters && strangers > 0 && 2 * marks < width) ||
                      (any_of(symbols, isValueLetter) && marks == 0 && !line.bars.empty());
  return isClear && isEven && !isShort && !isWord ? Kind::row : Kind::doubtful;
}

inline Line classify(Text text, const ReadOptions& options) {
  // Three tabs or more may be a spreadsheet's blank row, and so may nine spaces.
  if (trimmed(text).empty() && count(text, '\t') < 3 && text.size() != 9) return {Kind::empty};
  Line line = splitCells(text);
  std::erase(line.bars, line.width());
  line.kind = kindOf(line, trimmed(text), options);
  const bool endsInDelimiter = line.countEmpty() == 1 && line.cells.back().empty();
  if (endsInDelimiter && sideHolding(line.width() - 1) > 4) line.cells.pop_back();
  const size_t size = line.width();
  const bool isLong = size - line.countEmpty() > longestRow || size >= 64 || sideHolding(size) > 4;
  if (size == 81 ? line.mayHoldClues() : line.kind == Kind::row && isLong) line.kind = Kind::puzzle;
  return line;
}

/// Whether the text is one puzzle with a character for each cell, or for all cells but one.
inline bool fillsGrid(Text text, const ReadOptions& options) {
  const size_t side = sideHolding(lengthOf(text));
  if (side == 0 || !hasSymbol(text)) return false;
  if (side == 9 && count_if(text, isDigit) + count_if(text, isBlankMark) >= 80) return true;
  const Text delimiters = count(text, ':') > 9 ? ",;|\t\"" : ",;|\t\":";
  const auto separates = [&](char c) { return !isDigit(c) && isOneOf(c, delimiters); };
  if (any_of(text, separates) || countStrangers(text, side, options) > 1) return false;
  if (!contains(text, " ")) return true;
  // Spaces are blanks unless there is another blank, or they part the cells of one row.
  const Words words = wordsOf(text, isSpace);
  const auto fits = [&](Text word) { return isCell(word) && numberIn(word) <= words.size(); };
  const auto isValue = [&](Text w) { return fits(w) && (w == "0" || count(words, w) == 1); };
  const bool isRow = all_of(words, isValue) || (words.size() == 9 && splitWords(text));
  const auto isBlank = [&](char c) { return isUsualBlank(c) && (side <= 9 || c != '0'); };
  return none_of(text, isBlank) && !(isRow && usualBox(words.size())) &&
         count(words, 81U, &Text::size) == 0;
}

/// Tells a puzzle, even a damaged one, from the hashes, names and rules that stand beside puzzles.
inline bool resemblesPuzzle(Text word, const ReadOptions& options) {
  const size_t length = lengthOf(word);
  if (!hasSymbol(word)) return length > longestRow && count(word, '.') == std::ssize(word);
  // A 4x4 is as short as many words, so it has room for only one slip.
  if (length <= longestRow) return isNear(length, 16) && countStrangers(word, 4, options) <= 1;
  const auto side = static_cast<size_t>(std::lround(std::sqrt(length)));
  const std::string symbols = symbolsOf(word);
  const bool isSquare = isNear(length, side * side) || side > 11;  // or longer than any hash
  const bool isDotted = 3 * count(word, '.') >= std::ssize(word);
  return count_if(symbols, isLetter) <= 2 || isDotted || (isSquare && symbols.size() <= side + 1);
}

inline Words wordsAroundPuzzle(Text text) {
  constexpr Text separators = " \t\"',;:|!=<>/#()[]{}";
  return wordsOf(text, [&](char c) { return !isDigit(c) && c != '.' && isOneOf(c, separators); });
}

inline constexpr Text emptyPlace = "the place of the puzzle is empty";

/// Stands for a text in a place where a puzzle may belong.
inline Line missingPuzzle(Text text) {
  text = trimmed(text);
  Line line{.kind = Kind::puzzle, .fault = std::string(emptyPlace), .likeness = Likeness::missing};
  if (!text.empty()) line.fault = "the word " + quote(text) + " stands in place of a puzzle";
  const size_t exponent = lowered(text).find("e+");
  if (exponent != npos && isDigit(text[0]) && numberIn(text.substr(exponent + 2)) >= 10U) {
    line.fault = concat("a spreadsheet has turned the puzzle into the number ", text);
    line.likeness = Likeness::damaged;
  }
  return line;
}

/// The puzzle, perhaps damaged or missing, that a field, a string or an element holds.
inline Line puzzleIn(Text text, const ReadOptions& options) {
  if (text.starts_with(' ') && fillsGrid(text.substr(1), options)) text.remove_prefix(1);
  if (text.size() < 15 || contains(text, "E+") || contains(text, "e+")) return missingPuzzle(text);
  if (!fillsGrid(text, options)) {
    const Words words = wordsAroundPuzzle(text);
    Line line = words.size() > 1 ? classify(text, options) : Line();
    const auto isPuzzle = [&](Text word) { return resemblesPuzzle(word, options); };
    const auto word = find_if(words, isPuzzle);
    if (line.kind == Kind::puzzle && (word == words.end() || line.width() == 81)) return line;
    if (word == words.end()) return missingPuzzle(text);
    text = *word;
  }
  return {.kind = Kind::puzzle, .cells = splitCharacters(text, "").cells};
}

/// A value that stands among others of its kind, and so may be a row.
inline Line rowOrPuzzleIn(Text text, const ReadOptions& options) {
  Line line = fillsGrid(text, options) && text.size() > 16 ? Line() : classify(text, options);
  const bool isRow = (line.mayHoldClues() || line.kind == Kind::blank) && line.width() >= 4;
  return isRow && line.width() <= largestSide ? line : puzzleIn(text, options);
}

}  // namespace backtrack::sudoku::detail
