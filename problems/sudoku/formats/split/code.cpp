#include "code.hpp"

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {
namespace {

bool opensList(char c) { return c == '[' || c == '{' || c == '('; }
bool closesList(char c) { return c == ']' || c == '}' || c == ')'; }
bool isQuote(char c) { return c == '"' || c == '\''; }
bool endsItem(char c) { return !isAlphanumeric(c) && isOneOf(c, ", \"]['\t{}();:=|"); }

// A '#' or '%' right before a comma or a bracket is a blank.
bool startsComment(Text text) {
  return text.starts_with("//") || (isOneOf(text[0], "#%") && text.find_first_of(",]") != 1);
}

// The quoted string or the bare word that starts the text.
Text firstItem(Text text) {
  constexpr size_t longestItem = 4096;  // longer than any puzzle, so an unclosed quote costs little
  text = text.substr(0, longestItem);
  for (size_t end = 1; isQuote(text[0]) && end < text.size(); ++end) {
    if (text[end] == text[0]) return text.substr(0, end + 1);
    if (text[end] == '\\') ++end;
  }
  return {text.begin(), std::find_if(text.begin() + 1, text.end(), endsItem)};
}

bool startsWithCell(Text text) { return isCell(plainCell(firstItem(text))); }

bool startsWithKey(Text text) {
  const Text rest = trimmed(text.substr(firstItem(text).size()));
  return rest.starts_with(':') || rest.starts_with('=');
}

// A string may hold the rows of a grid, which are read as one line with bars between them.
std::string contentOf(Text item) {
  std::string text(unquoted(item));
  for (size_t at = 0; (at = text.find('\\', at)) != npos && at + 1 < text.size(); ++at) {
    if (isOneOf(text[at + 1], "nrt")) text.replace(at, 2, text[at + 1] == 't' ? "\t" : "|");
  }
  return text;
}

}  // namespace

bool CodeScanner::startsList(Text text) {
  constexpr size_t longestLook = 200;  // so that a line of many brackets is not read many times
  if (text.empty() || !opensList(text[0])) return false;
  const Text inside = trimmed(text.substr(1, longestLook));
  if (inside.empty() || isOneOf(inside[0], "[{(\"'|") || inside.starts_with("null")) return true;
  if (text[0] != '(' && (startsComment(inside) || startsWithKey(inside))) return true;
  const Text items(inside.begin(), find_if(inside, closesList));
  const size_t separators = std::max(count(items, ','), count(items, ' '));
  return separators + 1 >= smallestSide && startsWithCell(items);
}

bool CodeScanner::startsAnew(Text line) const {
  if (line.empty() || startsComment(line)) return false;
  if (opensList(line[0])) return afterItem_ || !lists_.expectsList(line[0]);
  return afterItem_ && !endsItem(line[0]) && !startsWithKey(line) && !startsWithCell(line);
}

void CodeScanner::noteEnd(Text line) {
  line = trimmed(line);
  if (!line.empty()) afterItem_ = isQuote(line.back()) || !endsItem(line.back());
}

optional<Text> CodeScanner::scan(Text text) {
  text = trimmed(text);
  if (!lists_.inBrackets() && !findList(text)) return nullopt;
  while (!text.empty()) {
    text = trimmed(text.substr(scanToken(text)));
    if (!lists_.inBrackets() && !findList(text)) break;
  }
  return text;
}

// Moves to the first list. Only code may stand before it, and the name assigned to is its key.
bool CodeScanner::findList(Text& text) {
  size_t start = 0;
  while (start < text.size() && !(opensList(text[start]) && startsList(text.substr(start))))
    ++start;
  if (start == text.size() || startsComment(text)) return false;
  const Text code = trimmed(text.substr(0, start));
  const bool isCode = code.empty() || isLetter(code[0]) || isOneOf(code.back(), "=:(,");
  if (!isCode || puzzleIn(code, options_).fault.empty()) return false;
  for (const Text word : wordsOf(code.substr(0, code.find_first_of("=:") + 1), endsItem)) {
    if (isLetter(word[0])) lists_.setKey(word);
  }
  text.remove_prefix(start);
  return true;
}

// Gives the length of the token.
size_t CodeScanner::scanToken(Text text) {
  if (isDigit(text[0]) && text.size() > 1 && text[1] == ',') {  // the commonest by far
    lists_.addValue(text.substr(0, 1));
    afterItem_ = false;
    return 2;
  }
  if (startsComment(text)) return text.size();
  afterItem_ = isQuote(text[0]) || !endsItem(text[0]);
  if (afterItem_) return scanItem(text);
  if (opensList(text[0])) lists_.open(text[0]);
  if (closesList(text[0])) lists_.close();
  if (text[0] == ';' || text[0] == '|') lists_.endRow();
  return 1;
}

size_t CodeScanner::scanItem(Text text) {
  const Text item = firstItem(text);
  const Text rest = text.substr(item.size());
  const bool isCall = isLetter(item[0]) && !rest.empty() && opensList(rest[0]);
  if (trimmed(rest).starts_with(':') || trimmed(rest).starts_with('=')) {
    lists_.setKey(unquoted(item));
  } else if (item == "null") {
    lists_.addNull();
  } else if (!isCall) {
    lists_.addValue(item.size() == 1 ? item : Text(contentOf(item)));
  }
  return item.size();
}

}  // namespace backtrack::sudoku::detail
