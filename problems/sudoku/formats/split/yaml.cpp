#include "yaml.hpp"

#include <utility>

#include "../sizes.hpp"

namespace backtrack::sudoku::detail {
namespace {

// The name in a line such as "board:".
Text keyAlone(Text text) {
  const bool isKey = text.ends_with(':') && isLetter(text[0]) && !contains(text, " ");
  return isKey ? text.substr(0, text.size() - 1) : "";
}

}  // namespace

bool YamlScanner::scan(Text line) {
  std::vector<size_t> dashes;
  size_t start = line.find_first_not_of(' ');
  if (start == npos || line[start] == '#') return !columns_.empty();
  while (start != npos && line.substr(start).starts_with("- ") && dashes.size() < smallestSide) {
    dashes.push_back(start);
    start = line.find_first_not_of(' ', start + 1);
  }
  const Text value =
      start == npos ? "" : trimmed(line.substr(start, line.find(" #", start) - start));
  if (!isItem(dashes.size(), value)) {
    finish();
    key_ = keyAlone(value);
    expectsList_ = !key_.empty() || value == "---";
    return false;
  }
  closeFrom(dashes[0] + 1);
  for (const size_t column : dashes) {
    if (!columns_.empty() && columns_.back() == column) continue;
    if (columns_.empty()) lists_.setKey(std::exchange(key_, {}));
    lists_.open(ListBuilder::noBracket);
    columns_.push_back(column);
  }
  if (value == "null") {
    lists_.addNull();
  } else if (!code_.scan(value)) {
    lists_.addValue(unquoted(value));
  }
  return true;
}

// Dashes are blanks too, so "- - - 1" is a row, and a bare value must stand where a list is due.
bool YamlScanner::isItem(size_t dashes, Text value) const {
  if (dashes == 0 || value.empty() || columns_.size() + dashes >= deepestNesting / 2) return false;
  if (CodeScanner::startsList(value)) return true;
  if (unquoted(value).size() > longestRow && columns_.empty())
    return false;  // a puzzle on one line
  if (unquoted(value) != value) return true;
  const bool isDue = !columns_.empty() || (expectsList_ && dashes + 1 < smallestSide);
  const size_t words = wordsOf(value, isSpace).size();
  return isDue && !contains(value, ":") && (words == 1 || (dashes == 1 && isCommonSide(words)));
}

void YamlScanner::closeFrom(size_t column) {
  for (; !columns_.empty() && columns_.back() >= column; columns_.pop_back()) lists_.close();
}

}  // namespace backtrack::sudoku::detail
