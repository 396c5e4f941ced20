#include "cells.hpp"

#include <charconv>
#include <limits>

namespace backtrack::pencil::detail {
namespace {

// Longer words are left to titles and comments.
constexpr std::size_t longestLabel = 3;

std::optional<int> pearlOf(std::string_view word) {
  if (lowered(word) == "w" || word == "○" || numberOf(word) == 1) return whitePearl;
  if (lowered(word) == "b" || word == "●" || numberOf(word) == 2) return blackPearl;
  return std::nullopt;
}

bool isLabel(std::string_view word) {
  return numberOf(word) ||
         (word.size() <= longestLabel && std::ranges::all_of(word, isAlphanumeric));
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::optional<int> numberOf(std::string_view word) {
  if (word.ends_with(".0") || word.ends_with(",0")) word.remove_suffix(2);
  if (word.empty() || !std::ranges::all_of(word, isDigit)) return std::nullopt;
  int number = std::numeric_limits<int>::max();
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

bool isBlankMark(char c) { return isOneOf(c, "-._"); }

std::optional<int> cellOf(std::string_view word, const Notation& notation) {
  if (word.empty() || (word.size() == 1 && isBlankMark(word[0]))) return blank;
  if (notation.cells == Notation::Cells::pearls) return pearlOf(word);
  if (notation.cells == Notation::Cells::numbers) return word == "?" ? hidden : numberOf(word);
  return isLabel(word) ? std::optional(0) : std::nullopt;
}

std::string symbolsOf(const Notation& notation) {
  if (notation.cells == Notation::Cells::pearls) return "a cell is w, b, or - for a blank";
  if (notation.cells == Notation::Cells::regions) {
    return "every cell names its region, with a number or up to three letters";
  }
  return notation.isFull ? "every cell is a number" : "a cell is a number, ?, or - for a blank";
}

Fault faultOfSize(const Sheet& sheet, const Notation& notation) {
  for (const auto& [side, noun] : {std::pair(sheet.rows, "rows"), {sheet.columns, "columns"}}) {
    if (side < 1) return std::string("the grid has no ") + noun;
    if (side > longestSide) {
      return std::string("the grid has more ") + noun + " than the limit of " +
             std::to_string(longestSide);
    }
  }
  if (notation.cells != Notation::Cells::regions) return std::nullopt;
  if (sheet.rows != sheet.columns) {
    return "the grid has " + counted(sheet.rows, "row") + " and " +
           counted(sheet.columns, "column") + ", but one with stars must be square";
  }
  if (sheet.stars < 1 || sheet.stars > sheet.columns) {
    return "the number of stars must be from 1 to " + std::to_string(sheet.columns);
  }
  return std::nullopt;
}

Fault faultOfCell(int cell, const Sheet& sheet, const Notation& notation) {
  if (notation.isFull && cell < 0) {
    return (cell == blank ? "the cell is blank, but " : "the clue is hidden, but ") +
           symbolsOf(notation);
  }
  if (notation.cells != Notation::Cells::numbers || cell < 0) return std::nullopt;
  const int most = notation.countsCells ? sheet.rows * sheet.columns : notation.most;
  if (cell >= notation.least && cell <= most) return std::nullopt;
  return (cell == std::numeric_limits<int>::max() ? "the number" : std::to_string(cell)) +
         " is outside the range from " + std::to_string(notation.least) + " to " +
         std::to_string(most) + (notation.countsCells ? ", the grid's number of cells" : "");
}

Fault faultOfRegions(const Sheet& sheet) {
  const int regions = std::ranges::max(sheet.cells) + 1;
  if (regions == sheet.rows) return std::nullopt;
  return "the grid has " + counted(regions, "region") + ", but needs " +
         std::to_string(sheet.rows) + ", as many as it has rows";
}

}  // namespace backtrack::pencil::detail
