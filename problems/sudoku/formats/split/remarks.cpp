#include "remarks.hpp"

#include <array>

#include "../keys.hpp"
#include "../sizes.hpp"
#include "../symbols.hpp"
#include "classify.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {
namespace {

// A field that starts with '#' is a blank, or a spreadsheet's word for an error.
bool hasFieldWithHash(Text text) {
  constexpr auto starts =
      std::to_array<Text>({",#", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"});
  return any_of(starts, [&](Text start) { return contains(text, start); }) && !contains(text, "# ");
}

// A '#' is a blank in a row or a puzzle that has no other blank and no word.
bool hasHashesForBlanks(Text text, Text firstField, const ReadOptions& options) {
  return text.find_first_not_of("#123456789 \t,;|") == npos &&
         (usualBox(classify(text, options).width()) || fillsGrid(firstField, options));
}

// In "Puzzle #3: 4.....8.5" the puzzle is yet to come, as what stands before is too short for one.
bool numbersPuzzle(Text before, Text sign) {
  return before.size() < shortestPuzzle && isLetter(before[0]) && numberIn(sign.substr(1, 1));
}

}  // namespace

size_t findComment(Text text, const ReadOptions& options) {
  if (none_of(text, [](char c) { return c == '#' || c == '/' || c == '%'; })) return npos;
  const Text content = trimmed(text).substr(text.starts_with('"') ? 1 : 0);
  const Text field = content.substr(0, content.find_first_of(",;\t"));
  const bool startsWithPuzzle = field.size() >= classicCells && fillsGrid(field, options);
  if (startsWithPuzzle || hasFieldWithHash(text) || hasHashesForBlanks(text, field, options))
    return npos;
  if (field.starts_with('#') || field.starts_with("//") || field.starts_with("% ")) return 0;
  const size_t space = std::min({text.find(" #"), text.find("\t#"), text.find(" //")});
  if (space == npos || space == 0) return space;
  return numbersPuzzle(text.substr(0, space), text.substr(space + 1)) ? npos : space;
}

bool isLabelledSolution(Text text) {
  constexpr size_t longestLabel = 20;
  const size_t sign = text.substr(0, longestLabel).find_first_of(":=");
  if (sign == npos || !namesSolution(text.substr(0, sign))) return false;
  const Text value = trimmed(unquoted(text.substr(sign + 1)));
  return value.size() >= smallestCells && value.find_first_not_of(digits) == npos;
}

bool Sections::start(Text text) {
  if (text.size() < Text("[abc]").size() || text.front() != '[' || text.back() != ']') return false;
  const std::string name = lowered(text.substr(1, text.size() - 2));
  const auto isInName = [](char c) { return isAlphanumeric(c) || c == ' '; };
  const bool isList = isCell(plainCell(name.substr(0, name.find(' '))));
  if (!all_of(name, isInName) || !isLetter(name[0]) || isList) return false;
  sawPuzzle_ = sawPuzzle_ || name == "puzzle";
  skips_ = (sawPuzzle_ && !name.starts_with("puzzle")) || name == "solution";
  return true;
}

}  // namespace backtrack::sudoku::detail
