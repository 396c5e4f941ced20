#include "cells.hpp"

#include "../sizes.hpp"
#include "../symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

void addBar(Line& line) {
  if (line.width() > (line.bars.empty() ? 0 : line.bars.back())) line.bars.push_back(line.width());
}

optional<Line> splitFields(const Words& fields) {
  if (fields.size() == 1) return nullopt;
  Line line{.spacing = Spacing::fields};
  line.cells.reserve(fields.size());
  for (const Text field : fields) {
    if (trimmed(field) == "|") {
      addBar(line);
    } else {
      line.cells.push_back(plainCell(field));
    }
  }
  return areCells(line.cells) ? optional(std::move(line)) : nullopt;
}

// The text of the one field that has any, without its quotes.
optional<Text> onlyFieldOf(const Words& fields) {
  const auto isFilled = [](Text field) { return !trimmed(unquoted(field)).empty(); };
  if (count_if(fields, isFilled) != 1) return nullopt;
  return unquoted(*find_if(fields, isFilled));
}

// Cuts each box into so many equal places, with at most one more space at its edge.
optional<Line> splitPlaces(const Words& boxes, size_t places) {
  Line line{.spacing = Spacing::spaces};
  for (Text box : boxes) {
    const size_t pitch = places == 1 ? box.size() : (box.size() + 1) / places;
    if (box.size() > pitch * places && box[0] == ' ') box.remove_prefix(1);
    if (!isNear(box.size() + 1, pitch * places) || pitch == 0) return nullopt;
    if (places > 1) addBar(line);
    for (size_t start = 0; start < box.size(); start += pitch) {
      const Text place = box.substr(start, pitch);
      const bool runsOn = places > 1 && pitch > 1 && place.size() == pitch && place.back() != ' ';
      line.cells.push_back(plainCell(place));
      if (runsOn || !isCell(line.cells.back())) return nullopt;
    }
  }
  return line.width() == boxes.size() * places ? optional(std::move(line)) : nullopt;
}

// A hole is wider than the space between two cells. Where boxes are as wide as they are many, as in
// "|5 3|  7|1  |", cells have no space between them.
bool hasHole(Text text, const Words& boxes) {
  const auto isTight = [&](Text box) { return box.size() == boxes.size(); };
  return contains(text, "   ") || (boxes.size() > 2 && all_of(boxes, isTight));
}

// Reads "| 5 |   | 3 |" and "| 5   3 |   7   |", where a blank is drawn as a space.
optional<Line> splitDrawing(Text text) {
  if (!text.starts_with('|') || !text.ends_with('|') || !contains(text, " ")) return nullopt;
  const Words boxes = wordsOf(text, [](char c) { return c == '|'; });
  const size_t across = boxes.size();
  const auto fitsOneCell = [](Text box) { return box.size() <= Text(" 25 ").size(); };
  if (across >= smallestSide && all_of(boxes, fitsOneCell)) return splitPlaces(boxes, 1);
  // Among written blanks, a hole is a lost cell and not one more blank.
  const bool writesBlanks = any_of(text, isBlankMark) || contains(text, " 0");
  if (writesBlanks || !hasHole(text, boxes)) return nullopt;
  // The usual box is square or one cell wider. Two boxes make a 6x6 more often than a 4x4.
  const bool prefersWide = across == 2;
  auto line = splitPlaces(boxes, prefersWide ? across + 1 : across);
  return line ? line : splitPlaces(boxes, prefersWide ? across : across + 1);
}

// Other characters draw bars too, but one alone is more likely a stray symbol.
std::string withPlainBars(Text text) {
  std::string plain(text);
  for (const char bar : {'!', ':', '/'}) {
    if (count(text, bar) >= 2) std::ranges::replace(plain, bar, '|');
  }
  return plain;
}

// In nine digits and spaces the spaces are blanks, unless the digits fill a smaller grid's row.
bool isRowWithSpacesForBlanks(Text text) {
  if (text.size() != classicSide || text.find_first_not_of(" 123456789") != npos) return false;
  const auto clues = count_if(text, isDigit);
  return !usualBox(clues) || std::ranges::max(text) != '0' + clues;
}

}  // namespace

optional<Line> splitWords(Text text) {
  Line line{.spacing = Spacing::spaces};
  line.cells.reserve(text.size() / 2 + 1);
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !isSpace(text[end]) && text[end] != '|') ++end;
    if (end > start) line.cells.push_back(plainCell(text.substr(start, end - start)));
    if (end < text.size() && text[end] == '|') addBar(line);
  }
  return line.width() >= smallestSide && areCells(line.cells) ? optional(std::move(line)) : nullopt;
}

Line splitCharacters(Text text, Text bars) {
  Line line;
  line.cells.reserve(text.size());
  const bool hasRealBars = contains(text, "|");
  for (const char c : text) {
    if (!isOneOf(c, bars)) {
      if (!continuesCharacter(c) || line.cells.empty()) line.cells.emplace_back();
      line.cells.back() += c;
    } else if (c == '|' || !hasRealBars) {
      addBar(line);
    }
  }
  return line;
}

Line splitCells(Text text) {
  // The text may be one field of a table, with only margins around it, and that more than once.
  constexpr int mostWrappings = 3;
  for (int wrappings = 0;; ++wrappings) {
    const Words fields = fieldsOf(text, delimiterOf(text));
    if (auto line = splitFields(fields)) return std::move(*line);
    const Text inner = onlyFieldOf(fields).value_or(text);
    if (inner.size() == text.size() || wrappings == mostWrappings) break;
    text = inner;
  }
  const std::string plain = withPlainBars(text);
  if (auto line = splitDrawing(trimmed(plain))) return std::move(*line);
  if (isRowWithSpacesForBlanks(text)) return splitCharacters(text);
  if (auto line = splitWords(plain)) return std::move(*line);
  return splitCharacters(plain, " \t|");
}

}  // namespace backtrack::sudoku::detail
