#include "rows.hpp"

namespace backtrack::pencil::detail {
namespace {

bool hasSpacedField(const Row& row) {
  return std::ranges::any_of(row.words, [](auto word) { return contains(word, " "); });
}

bool hasOneField(const Row& row) {
  return std::ssize(row.words) - std::ranges::count(row.words, "") <= 1;
}

Rows fieldRowsOf(const std::vector<Line>& lines, char delimiter) {
  Rows rows;
  for (const Line& line : lines) {
    if (trimmed(line.text).empty() && !isOneOf(delimiter, line.text)) continue;
    Words fields = fieldsOf(line.text, delimiter);
    for (auto& field : fields) field = trimmed(unquoted(field));
    rows.push_back({line.number, std::move(fields)});
  }
  return rows;
}

Rows wordRowsOf(const std::vector<Line>& lines) {
  Rows rows;
  for (const Line& line : lines) {
    Words words = looseWordsOf(line.text);
    if (!words.empty()) rows.push_back({line.number, std::move(words)});
  }
  return rows;
}

}  // namespace

Words looseWordsOf(std::string_view text) {
  return wordsOf(text, [](char c) { return isOneOf(c, wordSeparators); });
}

Words charactersOf(std::string_view word) {
  Words characters;
  for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
    for (++end; end < word.size() && continuesCharacter(word[end]);) ++end;
    characters.push_back(word.substr(start, end - start));
  }
  return characters;
}

Rows rowsOf(const std::vector<Line>& lines) {
  std::string all;
  for (const Line& line : lines) all += line.text;
  const char delimiter = delimiterOf(all);
  if (!isOneOf(delimiter, all)) return wordRowsOf(lines);
  Rows rows = fieldRowsOf(lines, delimiter);
  // The first row that is filled may be a header, such as `5 5`.
  const auto first = std::ranges::find_if_not(rows, isEmptyRow);
  if (first == rows.end() || std::none_of(first + 1, rows.end(), hasSpacedField)) return rows;
  // Spaces part the cells, so the delimiters only align the rows, or part the header.
  const bool partsRows = delimiter != '\t' && !std::all_of(first + 1, rows.end(), hasOneField);
  return partsRows ? rows : wordRowsOf(lines);
}

bool isSpelledOut(const Rows& rows, const Notation& notation) {
  const auto marksBlank = [](std::string_view word) {
    return !numberOf(word) && std::ranges::any_of(word, isBlankMark);
  };
  return notation.isFull || std::ranges::any_of(rows, [&](const Row& row) {
           return std::ranges::any_of(row.words, marksBlank);
         });
}

void trimMargins(Rows& rows) {
  std::erase_if(rows, isEmptyRow);
  std::size_t left = std::string_view::npos;
  std::size_t right = 0;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.words.size(); ++column) {
      if (row.words[column].empty()) continue;
      left = std::min(left, column);
      right = std::max(right, column + 1);
    }
  }
  for (auto& [line, words] : rows) {
    words.resize(std::min(words.size(), right));
    words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(left));
  }
}

bool isEmptyRow(const Row& row) {
  return std::ranges::all_of(row.words, [](auto word) { return word.empty(); });
}

}  // namespace backtrack::pencil::detail
