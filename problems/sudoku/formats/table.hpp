#pragma once

#include "classify.hpp"

namespace backtrack::sudoku::detail {

inline bool namesSolution(Text key) {
  const std::string name = lowered(key);
  return contains(name, "solution") || contains(name, "answer") ||
         (contains(name, "solved") && !contains(name, "unsolved"));
}

/// Only the last of nested keys counts, since "puzzle.id" names no puzzle.
inline bool namesPuzzle(Text key) {
  std::string name = lowered(trimmed(unquoted(key.substr(key.rfind('.') + 1))));
  if (name.ends_with('s')) name.pop_back();
  return contains(" puzzle quiz quizze question problem unsolved given sudoku board grid ",
                  " " + name + " ");
}

/// Splits a line that holds a puzzle among other fields into a value for each column.
class TableScanner {
 public:
  TableScanner(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  /// False if the line is no part of a table. Any other line may be the header of the next.
  bool scan(Text text) {
    char delimiter = delimiterOf(text);
    for (const char next : {'|', ':', ' '}) delimiter = isOneOf(delimiter, text) ? delimiter : next;
    const Words fields = split(text, delimiter);
    if (fields.size() > 1000) return false;  // no table has so many columns
    Words names = split(header_, delimiter);
    const bool areNames = names.size() < 4 || count_if(names, isCell) + 1 < std::ssize(names);
    if (names.size() != fields.size() || !areNames) names.clear();
    const auto isLong = [&](Text field) {
      const bool isBox = delimiter == '|' && field.size() < 36 && contains(trimmed(field), " ");
      return (field.size() >= 15 && !isBox) || contains(field, "E+");
    };
    const bool keepsPlace = continuesTable(fields, names, delimiter);
    auto values = keepsPlace || any_of(fields, isLong) ? valuesOf(fields) : std::vector<Line>();
    const auto isGrid = [](const Line& value) { return value.likeness != Likeness::missing; };
    // Sixteen cells with nothing beside them may be a row.
    const bool isShort = text.size() < longestRow + fields.size() && !contains(text, "+");
    if (!keepsPlace && (none_of(values, isGrid) || (isShort && split(text, ' ').size() == 1))) {
      if (!hasSymbol(text)) return false;
      header_ = any_of(text, isLetter) ? text : "";
      columns_ = 0;
      return false;
    }
    columns_ = values.size();
    for (size_t index = 0; index < columns_; ++index) {
      std::string name(names.empty() ? "" : trimmed(unquoted(names[index])));
      if (name.empty()) name = std::to_string(index + 1);
      if (columns_ > 1) values[index].key = {std::move(name), index + 1, columns_, delimiter};
      lines_.push_back(std::move(values[index]));
    }
    return true;
  }

 private:
  static Words split(Text text, char delimiter) {
    return delimiter == ' ' ? wordsAroundPuzzle(text) : fieldsOf(text, delimiter);
  }

  // Under a header that names the puzzles, or among lines like it, a line needs no grid.
  bool continuesTable(const Words& fields, const Words& names, char delimiter) const {
    const auto hasLetter = [](Text field) { return any_of(field, isLetter); };
    if (!isOneOf(delimiter, ",;\t|") || none_of(fields, hasSymbol) || fields == names) return false;
    if (columns_ == fields.size()) return !names.empty() || none_of(fields, hasLetter);
    return any_of(names, namesPuzzle);
  }

  // Beside a larger grid, a field as short as a 4x4 is an identifier.
  std::vector<Line> valuesOf(const Words& fields) const {
    std::vector<Line> values;
    for (const Text field : fields) values.push_back(puzzleIn(unquoted(field), options_));
    const auto isLarge = [](const Line& value) { return value.width() > longestRow; };
    for (size_t index = 0; index < values.size() && any_of(values, isLarge); ++index) {
      Line& value = values[index];
      if (value.width() > 0 && !isLarge(value)) value = missingPuzzle(fields[index]);
    }
    return values;
  }

  Lines& lines_;
  const ReadOptions& options_;
  std::string header_;
  size_t columns_ = 0;  // of the last line, if it was part of a table
};

}  // namespace backtrack::sudoku::detail
