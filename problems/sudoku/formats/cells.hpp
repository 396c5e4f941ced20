#pragma once

// Splits one line into cells.

#include "line.hpp"

namespace backtrack::sudoku::detail {

/// Reduces the many spellings of a cell to one: "5.0" and "05" to "5", "__" to "_", "None" to ".".
inline std::string plainCell(Text word) {
  word = trimmed(word.size() > 1 ? unquoted(word) : word);
  if (word.size() <= 1) return std::string(word);
  if (word.size() == 2 && word[0] == word[1] && !isAlphanumeric(word[0])) return {word[0]};
  if (word.ends_with("e+00") || word.ends_with("E+00")) word.remove_suffix(4);
  Text whole = word.substr(0, word.find_first_of(".,"));
  if (word.size() != 9 && word.find_first_not_of('0', whole.size() + 1) == npos) {
    if (whole.size() == 2 && isOneOf(whole[0], "0u")) whole.remove_prefix(1);  // .sdx writes "u5"
    if (numberIn(whole) || whole == "-1") return std::string(whole == "-1" ? "." : whole);
  }
  const std::string name = lowered(word.substr(0, 5));
  const bool isNothing = name == "none" || name == "null" || name == "nan" || name == "nil";
  return std::string(isNothing || word == "NA" ? "." : word);
}

/// Whether words are mostly cells or lists of candidates, and not groups of cells or text.
inline bool areCells(const Cells& words) {
  const auto others = std::ssize(words) - count_if(words, isCell);
  if (others == 0 || 2 * others <= std::ssize(words) - count(words, Text())) return true;
  const size_t side = words.size() <= 9 ? words.size() : sideHolding(words.size());
  const Text values = digits.substr(0, side);
  const auto isList = [&](Text word) {
    // Every value, out of order, is a row of a solution.
    const bool hasValues = !word.empty() && word.find_first_not_of(values) == npos;
    return hasValues && (word.size() < side || word == values);
  };
  return usualBox(side) && 2 * count_if(words, isList) > std::ssize(words);
}

inline void addBar(Line& line) {
  if (line.width() > (line.bars.empty() ? 0 : line.bars.back())) line.bars.push_back(line.width());
}

inline optional<Line> splitFields(const Words& fields) {
  if (fields.size() == 1) return nullopt;
  Line line{.spacing = Spacing::fields};
  line.cells.reserve(fields.size());
  for (const Text field : fields) {
    trimmed(field) == "|" ? addBar(line) : line.cells.push_back(plainCell(field));
  }
  return areCells(line.cells) ? optional(std::move(line)) : nullopt;
}

inline optional<Line> splitWords(Text text) {
  Line line{.spacing = Spacing::spaces};
  line.cells.reserve(text.size() / 2 + 1);
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && !isSpace(text[end]) && text[end] != '|') ++end;
    if (end > start) line.cells.push_back(plainCell(text.substr(start, end - start)));
    if (end < text.size() && text[end] == '|') addBar(line);
  }
  return line.width() >= 4 && areCells(line.cells) ? optional(std::move(line)) : nullopt;
}

/// One cell for each character, but for the `bars`, which part groups of cells.
inline Line splitCharacters(Text text, Text bars) {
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

/// Cuts each box into so many equal places, with at most one more space at its edge.
inline optional<Line> splitPlaces(const Words& boxes, size_t places) {
  Line line{.spacing = Spacing::spaces};
  for (Text box : boxes) {
    const size_t pitch = places == 1 ? box.size() : (box.size() + 1) / places;
    if (box.size() > pitch * places && box[0] == ' ') box.remove_prefix(1);
    if (!isNear(box.size() + 1, pitch * places) || pitch == 0) return nullopt;
    if (places > 1) addBar(line);
    for (size_t start = 0; start < box.size(); start += pitch) {
      const Text place = box.substr(start, pitch);
      const bool runsOn = places > 1 && pitch > 1 && place.size() == pitch && place.back() != ' ';
      if (runsOn || !isCell(line.cells.emplace_back(plainCell(place)))) return nullopt;
    }
  }
  return line.width() == boxes.size() * places ? optional(std::move(line)) : nullopt;
}

/// Reads "| 5 |   | 3 |" and "| 5   3 |   7   |", where a blank is drawn as a space.
inline optional<Line> splitDrawing(Text text) {
  if (!text.starts_with('|') || !text.ends_with('|') || !contains(text, " ")) return nullopt;
  const Words boxes = wordsOf(text, [](char c) { return c == '|'; });
  const size_t across = boxes.size();
  const auto isNarrow = [](Text box) { return box.size() <= 4; };
  if (across >= 4 && all_of(boxes, isNarrow)) return splitPlaces(boxes, 1);
  // Among written blanks, a gap is a lost cell and not one more blank.
  const bool hasHole = contains(text, "   ") || (across == 3 && text.size() == 13);
  if (!hasHole || text.find_first_of("._-*") != npos || contains(text, " 0")) return nullopt;
  auto line = splitPlaces(boxes, std::max<size_t>(across, 3));
  return line ? line : splitPlaces(boxes, across == 2 ? 2 : across + 1);
}

/// Splits at delimiters, by the places between bars, at spaces or between characters: the first of
/// these that gives cells.
inline Line splitCells(Text text, int mostWrappings = 3) {
  const Words fields = fieldsOf(text, delimiterOf(text));
  if (auto line = splitFields(fields)) return std::move(*line);
  // The text may be one field of a table, with only margins around it.
  const auto isFilled = [](Text field) { return !trimmed(unquoted(field)).empty(); };
  const Text field = count_if(fields, isFilled) == 1 ? unquoted(*find_if(fields, isFilled)) : text;
  if (field.size() < text.size() && mostWrappings > 0) return splitCells(field, mostWrappings - 1);
  std::string plain(text);
  for (const char bar : {'!', ':', '/'}) {  // one alone is more likely a stray symbol
    if (count(text, bar) >= 2) std::ranges::replace(plain, bar, '|');
  }
  if (auto line = splitDrawing(trimmed(plain))) return std::move(*line);
  // In nine digits and spaces the spaces are blanks, unless the digits fill a smaller grid's row.
  if (text.size() == 9 && text.find_first_not_of(" 123456789") == npos) {
    const auto clues = count_if(text, isDigit);
    if (!usualBox(clues) || std::ranges::max(text) != '0' + clues) return splitCharacters(text, "");
  }
  auto line = splitWords(plain);
  return line ? std::move(*line) : splitCharacters(plain, " \t|");
}

}  // namespace backtrack::sudoku::detail
