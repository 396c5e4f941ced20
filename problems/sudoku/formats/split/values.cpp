#include "values.hpp"

#include <cmath>

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "cells.hpp"
#include "classify.hpp"

namespace backtrack::sudoku::detail {
namespace {

// Colons are blanks where there are more of them than a row of fields would have.
bool hasDelimiter(Text text) {
  const bool colonsAreBlanks = static_cast<size_t>(count(text, ':')) > classicSide;
  const Text delimiters = colonsAreBlanks ? ",;|\t\"" : ",;|\t\":";
  return any_of(text, [&](char c) { return !isDigit(c) && isOneOf(c, delimiters); });
}

// Whether the spaces of a text part the cells of one row.
bool isSpacedRow(Text text, const Words& words) {
  const auto isValueOfRow = [&](Text word) {
    const bool fits = isCell(word) && numberIn(word) <= words.size();
    return fits && (word == "0" || count(words, word) == 1);
  };
  if (!usualBox(words.size())) return false;
  return all_of(words, isValueOfRow) || (words.size() == classicSide && splitWords(text));
}

bool spacesAreBlanks(Text text, size_t side) {
  const auto isBlank = [&](char c) { return c == '0' ? side <= largestDigit : isUsualBlank(c); };
  const Words words = wordsOf(text, isSpace);
  const bool standBesidePuzzle = count(words, classicCells, &Text::size) > 0;
  return none_of(text, isBlank) && !isSpacedRow(text, words) && !standBesidePuzzle;
}

// Tells a puzzle, even a damaged one, from the hashes, names and rules that stand beside puzzles.
bool resemblesPuzzle(Text word, const ReadOptions& options) {
  constexpr size_t longestHash = 132;  // SHA-512 in hexadecimal, with a short prefix
  constexpr std::ptrdiff_t mostStrayLetters = 2;
  const size_t length = lengthOf(word);
  if (!hasSymbol(word)) return length > longestRow && count(word, '.') == std::ssize(word);
  // A 4x4 is as short as many words, so it has room for only one slip.
  if (length <= longestRow)
    return isNear(length, smallestCells) && countStrangers(word, smallestSide, options) <= 1;
  const auto side = static_cast<size_t>(std::lround(std::sqrt(length)));
  const std::string symbols = symbolsOf(word);
  const bool isInDigits = count_if(symbols, isLetter) <= mostStrayLetters;
  const bool isOneThirdDots = 3 * count(word, '.') >= std::ssize(word);
  const bool hasSizeOfGrid = isNear(length, side * side) || length > longestHash;
  return isInDigits || isOneThirdDots || (hasSizeOfGrid && symbols.size() <= side + 1);
}

// As in 9.0004E+70, which has more digits than a row.
bool isRoundedPuzzle(Text text) {
  const size_t exponent = lowered(text).find("e+");
  return exponent != npos && isDigit(text[0]) && numberIn(text.substr(exponent + 2)) > classicSide;
}

}  // namespace

bool fillsGrid(Text text, const ReadOptions& options) {
  const size_t side = sideHolding(lengthOf(text));
  if (side == 0 || !hasSymbol(text)) return false;
  // A 9x9 is known by its other cells, whatever one slip has put among them.
  const auto isUsual = [](char c) { return isDigit(c) || isBlankMark(c); };
  if (side == classicSide && isNear(count_if(text, isUsual), classicCells)) return true;
  if (hasDelimiter(text) || countStrangers(text, side, options) > 1) return false;
  return !contains(text, " ") || spacesAreBlanks(text, side);
}

bool isWrittenInBands(Text text) {
  const auto partsBands = [](char c) { return c == ' ' || c == '|'; };
  const size_t band = find_if(text, partsBands) - text.begin();
  if (band < shortestPuzzle || band == text.size() || sideHolding(band) != 0) return false;
  const Words bands = wordsOf(text, partsBands);
  const size_t side = sideHolding(band * bands.size());
  const auto isBand = [&](Text word) { return isNear(word.size(), band); };
  return side != 0 && band % side == 0 && all_of(bands, isBand);
}

Words wordsAroundPuzzle(Text text) {
  constexpr Text separators = " \t\"',;:|!=<>/#()[]{}";
  return wordsOf(text, [&](char c) { return !isDigit(c) && c != '.' && isOneOf(c, separators); });
}

Line missingPuzzle(Text text) {
  text = trimmed(text);
  Line line{.kind = Kind::puzzle, .fault = std::string(emptyPlace), .likeness = Likeness::missing};
  if (isRoundedPuzzle(text)) {
    line.fault = concat("a spreadsheet has turned the puzzle into the number ", text);
    line.likeness = Likeness::damaged;
  } else if (!text.empty()) {
    line.fault = "the word " + quote(text) + " stands in place of a puzzle";
  }
  return line;
}

Line wholePuzzle(Text text) { return {.kind = Kind::puzzle, .cells = splitCharacters(text).cells}; }

Line puzzleIn(Text text, const ReadOptions& options) {
  if (text.starts_with(' ') && fillsGrid(text.substr(1), options)) text.remove_prefix(1);
  const bool hasExponent = contains(text, "E+") || contains(text, "e+");
  if (text.size() < shortestPuzzle || hasExponent) return missingPuzzle(text);
  if (!fillsGrid(text, options)) {
    // The puzzle is the whole text, with its cells set apart, or else one of the words.
    const Words words = wordsAroundPuzzle(text);
    const auto word = find_if(words, [&](Text each) { return resemblesPuzzle(each, options); });
    Line whole = words.size() > 1 ? classify(text, options) : Line();
    const bool prefersWhole =
        word == words.end() || whole.width() == classicCells || isWrittenInBands(text);
    const bool isSmallInRows = whole.width() == smallestCells &&
                               whole.bars.size() + 1 == smallestSide && !contains(text, " ");
    if (isSmallInRows) whole.kind = Kind::puzzle;
    if (whole.kind == Kind::puzzle && prefersWhole) return whole;
    if (word == words.end()) return missingPuzzle(text);
    text = *word;
  }
  return wholePuzzle(text);
}

Line rowOrPuzzleIn(Text text, const ReadOptions& options) {
  if (text.size() > smallestCells && fillsGrid(text, options)) return puzzleIn(text, options);
  Line line = classify(text, options);
  const bool fitsRow = line.width() >= smallestSide && line.width() <= largestSide;
  if (fitsRow && (line.mayHoldClues() || line.kind == Kind::blank)) return line;
  return puzzleIn(text, options);
}

}  // namespace backtrack::sudoku::detail
