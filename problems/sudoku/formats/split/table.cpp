#include "table.hpp"

#include <utility>

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "classify.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {
namespace {

constexpr size_t mostColumns = 1000;

// A space stands for any of the signs that `wordsAroundPuzzle` knows.
char columnDelimiterOf(Text text) {
  for (const char delimiter : {delimiterOf(text), '|', ':'}) {
    if (isOneOf(delimiter, text)) return delimiter;
  }
  return ' ';
}

Words columnsOf(Text text, char delimiter) {
  return delimiter == ' ' ? wordsAroundPuzzle(text) : fieldsOf(text, delimiter);
}

bool mayHoldPuzzle(Text field, char delimiter) {
  // Spaced cells between bars are one box of a row, unless they are enough for a 6x6.
  constexpr size_t widestBox = 6 * 6 - 1;
  const bool isBox = delimiter == '|' && field.size() <= widestBox && contains(trimmed(field), " ");
  return (field.size() >= shortestPuzzle && !isBox) || contains(field, "E+");
}

// Sixteen cells with nothing beside them may be a row.
bool mayBeLoneRow(Text text, const Words& fields) {
  const bool isShort = text.size() < longestRow + fields.size();
  return isShort && !contains(text, "+") && wordsAroundPuzzle(text).size() == 1;
}

// A number, a date or a hash.
bool isIdentifier(Text word) {
  return any_of(word, isDigit) && lowered(word).find_first_not_of("0123456789abcdef.-") == npos;
}

// The words before a puzzle and their last sign, with '#' for each identifier and no digits in a
// name. So "Puzzle 12: " and "Puzzle 7: " have one pattern.
std::string patternOf(Text label) {
  std::string pattern;
  for (const Text word : wordsAroundPuzzle(label))
    pattern += concat(isIdentifier(word) ? "#" : word, " ");
  std::erase_if(pattern, isDigit);
  if (!pattern.empty() && !isAlphanumeric(trimmed(label).back())) pattern += trimmed(label).back();
  return pattern;
}

bool holdsGrid(const Line& value) { return value.likeness != Likeness::missing; }

}  // namespace

bool TableScanner::scan(Text text, size_t number) {
  const char delimiter = columnDelimiterOf(text);
  const Words fields = columnsOf(text, delimiter);
  if (fields.size() > mostColumns) return false;
  const Words names = namesFor(fields, delimiter);
  if (continuesTable(fields, names, delimiter)) {
    addValues(valuesOf(fields), names, delimiter);
    return true;
  }
  const auto isLong = [&](Text field) { return mayHoldPuzzle(field, delimiter); };
  if (any_of(fields, isLong) && !mayBeLoneRow(text, fields)) {
    std::vector<Line> values = valuesOf(fields);
    if (const auto grid = find_if(values, holdsGrid); grid != values.end()) {
      const Text label = text.substr(0, fields[grid - values.begin()].data() - text.data());
      noteLabel(label);
      addValues(std::move(values), names, delimiter);
      return true;
    }
  }
  if (addCutPuzzle(text, number)) return true;
  if (hasSymbol(text)) noteHeader(text, number);
  return false;
}

// The header's names, if it has one for each field and is no row of a grid.
Words TableScanner::namesFor(const Words& fields, char delimiter) const {
  Words names = columnsOf(header_, delimiter);
  const bool isRow = names.size() >= smallestSide && isNear(count_if(names, isCell), names.size());
  return names.size() == fields.size() && !isRow ? names : Words();
}

// Under a header that names the puzzles, or among lines like it, a line needs no grid.
bool TableScanner::continuesTable(const Words& fields, const Words& names, char delimiter) const {
  const auto hasLetter = [](Text field) { return any_of(field, isLetter); };
  if (!isOneOf(delimiter, ",;\t|") || none_of(fields, hasSymbol) || fields == names) return false;
  if (columns_ == fields.size()) return !names.empty() || none_of(fields, hasLetter);
  return any_of(names, namesPuzzle);
}

// Beside a larger grid, a field as short as a 4x4 is an identifier.
std::vector<Line> TableScanner::valuesOf(const Words& fields) const {
  std::vector<Line> values;
  for (const Text field : fields) values.push_back(puzzleIn(unquoted(field), options_));
  const auto isLarge = [](const Line& value) { return value.width() > longestRow; };
  if (none_of(values, isLarge)) return values;
  for (size_t index = 0; index < values.size(); ++index) {
    Line& value = values[index];
    if (value.width() > 0 && !isLarge(value)) value = missingPuzzle(fields[index]);
  }
  return values;
}

void TableScanner::addValues(std::vector<Line> values, const Words& names, char delimiter) {
  columns_ = values.size();
  for (size_t index = 0; index < columns_; ++index) {
    std::string name(names.empty() ? "" : trimmed(unquoted(names[index])));
    if (name.empty()) name = std::to_string(index + 1);
    if (columns_ > 1) values[index].key = {std::move(name), index + 1, columns_, delimiter};
    lines_.push_back(std::move(values[index]));
  }
}

// Only the first label can show that the line before was cut short, and was no title.
void TableScanner::noteLabel(Text label) {
  if (label.empty()) return;
  const bool isFirst = std::exchange(label_, patternOf(label)).empty();
  if (!isFirst || none_of(header_, isValueLetter)) return;
  const Kind kind = classify(header_, options_).kind;
  if (kind == Kind::title || kind == Kind::doubtful) addCutPuzzle(header_, headerNumber_);
}

// A few cells after a label like that of the last puzzle, as in "Puzzle 2: 53..7".
bool TableScanner::addCutPuzzle(Text text, size_t number) {
  if (label_.empty()) return false;
  const Words words = wordsAroundPuzzle(text);
  if (words.size() < 2) return false;
  const Text cells = words.back();
  const bool arePlain = all_of(cells, [](char c) { return isDigit(c) || isUsualBlank(c); });
  const bool mayBeRow = none_of(label_, isLetter) && words.size() >= smallestSide - 1;
  if (!arePlain || mayBeRow || patternOf(text.substr(0, cells.data() - text.data())) != label_)
    return false;
  const std::string cause = concat("the puzzle is cut short after ", counted(cells.size(), "cell"));
  lines_.push_back(lostPuzzle(Role::lost, number, cause));
  return true;
}

void TableScanner::noteHeader(Text text, size_t number) {
  headerNumber_ = number;
  header_ = any_of(text, isLetter) ? text : "";
  columns_ = 0;
}

}  // namespace backtrack::sudoku::detail
