#include "classify.hpp"

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "cells.hpp"

namespace backtrack::sudoku::detail {
namespace {

// A row may hold a blank of its own and one slip.
constexpr size_t mostStrangersInRow = 2;

// A title may have one mark, as "3." has. Several are blanks.
constexpr size_t mostMarksInTitle = 1;

bool startsWithDate(Text text) {
  constexpr Text yearFirst = "9999-99-99 ";
  constexpr Text yearLast = "99-99-9999 ";
  std::string pattern(text.substr(0, yearFirst.size()));
  for (char& c : pattern) c = isDigit(c) ? '9' : isOneOf(c, "./-") ? '-' : ' ';
  pattern.resize(yearFirst.size(), ' ');
  return pattern == yearFirst || pattern == yearLast;
}

bool mixesCases(Text symbols) {
  return any_of(symbols, [](char c) { return isUpper(c) && isValueLetter(c); }) &&
         any_of(symbols, [](char c) { return isLower(c) && isValueLetter(c); });
}

// Spaces cut a row into equal boxes, and a title into words of any length.
bool isEvenlySpaced(const Line& line, Text text) {
  return line.bars.empty() || contains(text, "|") || line.width() % line.bars[0] == 0;
}

// As in "----- 2 -----".
bool isBanner(const Line& line, Text text) {
  const size_t parts = line.bars.size() + 1;
  return parts == 3 && line.bars[0] * parts != line.width() && !contains(text, "|");
}

bool hasFieldsForRow(Text text) {
  return static_cast<size_t>(count(text, ',') + count(text, ';')) + 1 >= smallestSide;
}

// For a line with no letter or digit. Rules are not drawn with dots.
Kind kindOfMarks(const Line& line, Text marks) {
  const bool isDotted = all_of(marks, isBlankMark) && 2 * count(marks, '.') > std::ssize(marks);
  if (isDotted) return line.width() >= smallestSide ? Kind::row : Kind::doubtful;
  if (line.width() == 0) return Kind::rule;
  const Text mark = line.mark();
  const auto isMark = [&](Text cell) { return cell.empty() || cell == mark; };
  return all_of(line.cells, isMark) ? Kind::blank : Kind::rule;
}

// For a line that was split between its characters, as any text can be.
Kind kindOfCharacters(const Line& line, Text text, Text symbols, size_t strangers) {
  const size_t marks = count_if(symbols, isBlankMark);
  const bool hasBlanks = marks > mostMarksInTitle;
  const bool hasLetters = count_if(symbolsOf(symbols), isLetter) > 1;
  const bool isEven = isEvenlySpaced(line, text);
  const bool isProse = !isEven || (mixesCases(symbols) && (strangers > 0 || !hasBlanks));
  if (isBanner(line, text) || hasFieldsForRow(text) || (hasLetters && isProse)) return Kind::title;

  const bool mayBeNumber = line.width() <= longestSerialNumber && !hasBlanks;
  const bool mayBeWord = hasLetters && strangers > 0 && 2 * marks < line.width();
  const bool mayBeWords = any_of(symbols, isValueLetter) && marks == 0 && !line.bars.empty();
  return !isEven || mayBeNumber || mayBeWord || mayBeWords ? Kind::doubtful : Kind::row;
}

Kind kindOf(const Line& line, Text text, const ReadOptions& options) {
  if (text.ends_with(":=")) return Kind::title;  // the labels of the columns, in AMPL
  std::string symbols;
  for (const std::string& cell : line.cells) symbols += cell;
  if (!hasSymbol(symbols)) return kindOfMarks(line, symbols);
  const size_t side = std::max(line.width() + 1, classicSide);  // the row may have lost a cell
  const size_t strangers = countStrangers(symbols, side, options);
  const bool isPaddedTitle = line.cells[0] == symbols;  // by a spreadsheet, with empty fields
  Kind kind = isPaddedTitle ? Kind::doubtful : Kind::row;
  if (line.spacing == Spacing::none) kind = kindOfCharacters(line, text, symbols, strangers);
  const bool isClear = line.width() >= smallestSide && strangers <= mostStrangersInRow &&
                       !startsWithDate(text) && text[0] != '#';
  return kind == Kind::row && !isClear ? Kind::doubtful : kind;
}

// Tabs may part the cells of a blank row, and nine spaces may be its cells.
bool isEmptyLine(Text text) {
  const size_t fields = count(text, '\t') + 1;
  return trimmed(text).empty() && fields < smallestSide && text.size() != classicSide;
}

// Whether a line of that many cells can only be a whole grid. Sixteen may be a row too.
bool isWholeGrid(size_t cells) { return sideHolding(cells) > smallestSide; }

bool isOneLinePuzzle(const Line& line) {
  constexpr size_t widestSheet = 63;  // a row of the largest grid, with ample margins
  if (line.width() == classicCells) return line.mayHoldClues();
  const bool isLong = line.width() - line.countEmpty() > longestRow || line.width() > widestSheet;
  return line.kind == Kind::row && (isLong || isWholeGrid(line.width()));
}

}  // namespace

Line classify(Text text, const ReadOptions& options) {
  if (isEmptyLine(text)) return {Kind::empty};
  Line line = splitCells(text);
  std::erase(line.bars, line.width());
  line.kind = kindOf(line, trimmed(text), options);
  const bool endsInDelimiter = line.countEmpty() == 1 && line.cells.back().empty();
  if (endsInDelimiter && isWholeGrid(line.width() - 1)) line.cells.pop_back();
  if (isOneLinePuzzle(line)) line.kind = Kind::puzzle;
  return line;
}

}  // namespace backtrack::sudoku::detail
