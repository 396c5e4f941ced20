#pragma once

#include <nlohmann/json.hpp>

#include "classify.hpp"

namespace backtrack::sudoku::detail {

/// Turns what stands in brackets into lines: JSON, and the lists of Python, C, MATLAB and MiniZinc.
/// A list of cells is a row or a puzzle, and a list of lists keeps its rows apart from all others.
class ListScanner {
 public:
  ListScanner(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  bool active() const { return !levels_.empty(); }

  /// False if the line is no part of a list.
  bool scan(Text text, size_t number) {
    if (active() && startsAnew(text)) finish();
    number_ = number;
    bool found = active();
    for (text = trimmed(text); !text.empty() && (active() || findList(text)); found = true) {
      text = trimmed(text.substr(scanToken(text)));
    }
    return found;
  }

  void finish() {
    while (active()) close();
  }

 private:
  struct Level {
    std::string key;
    size_t record;
    bool isApart;  // it has a key, or holds more than cells
  };

  static bool opens(char c) { return c == '[' || c == '{' || c == '('; }
  static bool closes(char c) { return c == ']' || c == '}' || c == ')'; }
  static bool endsItem(char c) { return !isAlphanumeric(c) && isOneOf(c, ", \"]['\t{}();:=|"); }
  static bool startsComment(Text text) {
    return text.starts_with("//") || (isOneOf(text[0], "#%") && text.find_first_of(",]") != 1);
  }

  // The quoted string or the bare word that starts the text.
  static Text firstItem(Text text) {
    text = text.substr(0, 4096);  // longer than any puzzle, so an unclosed quote costs little
    for (size_t end = 1; isOneOf(text[0], "\"'") && end < text.size(); ++end) {
      if (text[end] == text[0]) return text.substr(0, end + 1);
      if (text[end] == '\\') ++end;
    }
    return {text.begin(), std::find_if(text.begin() + 1, text.end(), endsItem)};
  }

  static bool startsWithCell(Text text) { return isCell(plainCell(firstItem(text))); }
  static bool startsWithKey(Text text) {
    const Text rest = trimmed(text.substr(firstItem(text).size()));
    return rest.starts_with(':') || rest.starts_with('=');
  }

  // The brackets of a title, as in "Grid 2 (hard)", hold nothing that looks like a list.
  static bool startsList(Text text) {
    const Text inside = trimmed(text.substr(1, 200));
    if (inside.empty() || isOneOf(inside[0], "[{(\"'|") || inside.starts_with("null")) return true;
    if (text[0] != '(' && (startsComment(inside) || startsWithKey(inside))) return true;
    const Text items(inside.begin(), find_if(inside, closes));
    return std::max(count(items, ','), count(items, ' ')) >= 3 && startsWithCell(items);
  }

  // Moves to the first list. Only code may stand before it, and the name assigned to is its key.
  bool findList(Text& text) {
    size_t start = 0;
    while (start < text.size() && !(opens(text[start]) && startsList(text.substr(start)))) ++start;
    const Text code = trimmed(text.substr(0, start));
    const bool isCode = code.empty() || isLetter(code[0]) || isOneOf(code.back(), "=:(,");
    if (start == text.size() || !isCode || startsComment(text)) return false;
    if (puzzleIn(code, options_).fault.empty()) return false;
    for (const auto word : wordsOf(code.substr(0, code.find_first_of("=:") + 1), endsItem)) {
      if (isLetter(word[0])) key_ = word;
    }
    text.remove_prefix(start);
    return true;
  }

  // A list that was cut short ends at a line that starts at the left edge where a comma was due.
  bool startsAnew(Text text) const {
    if (text.empty() || startsComment(text)) return false;
    if (opens(text[0])) return afterItem_ || items_.size() > nulls_;
    return afterItem_ && !endsItem(text[0]) && !startsWithKey(text) && !startsWithCell(text);
  }

  // Gives the length of the token.
  size_t scanToken(Text text) {
    const bool isInRow = !items_.empty() && items_.size() < 81 && key_.empty();
    if (isInRow && isDigit(text[0]) && text.size() > 2 && text[1] == ',') {  // the commonest by far
      items_.emplace_back(1, text[0]);
      afterItem_ = false;
      return 2;
    }
    if (startsComment(text)) return text.size();
    afterItem_ = isOneOf(text[0], "\"'") || !endsItem(text[0]);
    if (opens(text[0])) open(text[0]);
    if (closes(text[0])) close();
    if (text.starts_with("[]") && top().isApart) add(missingPuzzle(""));
    if (text[0] == ';' || text[0] == '|') flushItems(true);  // a row's end in MATLAB and MiniZinc
    if (!afterItem_) return 1;
    const Text item = firstItem(text);
    const bool isCall = isLetter(item[0]) && item.size() < text.size() && opens(text[item.size()]);
    const bool isKey = startsWithKey(text);
    if (isKey) key_ = unquoted(item);
    if (!isKey && !isCall) addItem(item);
    return item.size();
  }

  Level& top() { return levels_.back(); }
  std::string takeKey() { return nested(top().key, std::exchange(key_, {})); }

  void open(char bracket) {
    if (levels_.size() == 64) finish();  // which bounds the memory
    const bool isKeyed = active() && !key_.empty();
    flushItems(false);
    if (active() && (!std::exchange(top().isApart, true) || isKeyed)) add({Kind::boundary});
    const size_t record = active() && bracket != '{' ? top().record : ++records_;
    levels_.push_back({active() ? takeKey() : std::exchange(key_, {}), record, isKeyed});
  }

  void close() {
    flushItems(levels_.size() > 1);
    if (top().isApart) add({Kind::boundary});
    levels_.pop_back();
    key_.clear();
  }

  void addItem(Text item) {
    std::string text(unquoted(item));
    if (isOneOf('\\', item)) {
      const auto string = nlohmann::json::parse('"' + text + '"', nullptr, false);
      if (string.is_string()) text = plainText(string.get<std::string>());
      for (char& c : text) c = c == '\n' || c == '\r' ? '|' : c;  // rows, read as one line
    }
    if (!key_.empty()) return add(puzzleIn(text, options_), takeKey());
    std::string cell = plainCell(text);
    const bool isLong = cell.size() > 9 || (text.size() >= 9 && contains(text, " "));
    if (isLong && items_.size() == nulls_) {  // than any list of candidates
      flushItems(false);
      top().isApart = true;
      return add(rowOrPuzzleIn(text, options_));
    }
    if (items_.empty()) itemsNumber_ = number_;
    nulls_ += item == "null" || (cell.empty() && top().isApart) ? 1 : 0;
    items_.push_back(cell.empty() ? "." : std::move(cell));
    if (items_.size() > 4096) flushItems(false);
  }

  // Nulls are the blanks of a row only where a row can stand. Elsewhere they are missing puzzles.
  void flushItems(bool mayBeRow) {
    const size_t width = items_.size();
    if (nulls_ == width && (!mayBeRow || width < 4)) {
      for (; nulls_ > 0; --nulls_) add(missingPuzzle("null"));
    } else if (areCells(items_)) {
      const Kind kind = width > longestRow ? Kind::puzzle : width < 4 ? Kind::title : Kind::row;
      add({.kind = kind, .number = itemsNumber_, .spacing = Spacing::spaces, .cells = items_});
    } else {
      std::erase_if(items_, [&](Text word) { return countStrangers(word, 9, options_) > 1; });
      for (const Text row : items_) add(classify(row, options_));
    }
    items_.clear();
    nulls_ = 0;
  }

  void add(Line line, Text key = {}) {
    if (line.number == 0) line.number = number_;
    line.key.name = key.empty() ? top().key : key;
    line.record = top().record;
    lines_.push_back(std::move(line));
  }

  Lines& lines_;
  const ReadOptions& options_;
  std::vector<Level> levels_;
  Cells items_;             // of the innermost list
  size_t nulls_ = 0;        // among them
  size_t itemsNumber_ = 0;  // the line where they start
  std::string key_;         // of the value that comes next
  size_t number_ = 0;
  size_t records_ = 0;
  bool afterItem_ = false;
};

}  // namespace backtrack::sudoku::detail
