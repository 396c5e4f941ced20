#include "lists.hpp"

#include <utility>

#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

constexpr std::string_view openingBrackets = "[{(";
constexpr std::string_view closingBrackets = "]})";

// The length of the item at the start of `text`: a quoted string or a bare word.
std::size_t itemLength(std::string_view text) {
  text = text.substr(0, 4096);  // longer than any puzzle, and an unclosed quote then costs little
  if (isOneOf(text[0], "\"'")) {
    for (std::size_t position = 1; position < text.size(); ++position) {
      if (text[position] == text[0]) return position + 1;
      if (text[position] == '\\') ++position;
    }
  }
  return std::min(text.find_first_of(" \t,;:=[]{}()\"'", 1), text.size());
}

// Where the value starts in "grid: list[list[int]] = ..." or "grids[0] = ...", or else 0.
std::size_t skipAssignee(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return 0;
  const std::string_view name = trimmed(text.substr(0, equals));
  const bool isName = name.ends_with(']') && (isLetter(name[0]) || name[0] == '_') &&
                      countWhere(name, isDigit) <= 6;
  return isName ? equals : 0;
}

// Where a list starts, if one does. Brackets in a title or a comment, such as "Grid 2 (hard)", and
// a bracket typed over a cell hold nothing that looks like a list.
std::size_t findListStart(std::string_view text) {
  const std::size_t start = text.find_first_of(openingBrackets);
  if (start == std::string_view::npos) return start;
  const std::string_view before = trimmed(text.substr(0, start));
  const bool isCode = before.empty() || isOneOf(before.back(), "=:") ||
                      (countWhere(before, isDigit) <= 2 && std::ranges::any_of(before, isLetter));
  const bool followsCells =
      countWhere(before, isAlphanumeric) + countWhere(before, isBlankMark) > 40;
  if (!isCode || followsCells || before.starts_with('#') || before.starts_with("//")) {
    return std::string_view::npos;
  }
  const std::string_view inside = trimmed(text.substr(start + 1));
  if (inside.empty() || isOneOf(inside[0], "[{(\"'") || inside.starts_with("null")) return start;
  if (inside[0] == ']') return isOneOf('{', inside) ? start : std::string_view::npos;
  const std::string_view item = inside.substr(0, itemLength(inside));
  const bool hasMoreItems = countWhere(inside.substr(0, inside.find_first_of(closingBrackets)),
                                       [](char c) { return isOneOf(c, ", "); }) >= 3;
  return isCell(plainCell(item)) && hasMoreItems ? start : std::string_view::npos;
}

}  // namespace

bool ListScanner::scan(std::string_view text, std::size_t number) {
  if (active() && !continuesList(text)) finish();
  if (!active()) {
    text.remove_prefix(skipAssignee(text));
    const std::size_t start = findListStart(text);
    if (start == std::string_view::npos) return false;
    text.remove_prefix(start);
  }
  number_ = number;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    if (text.starts_with("# ") || text.starts_with("//")) break;
    std::size_t length = 1;
    if (isOneOf(text[0], openingBrackets)) {
      open();
    } else if (isOneOf(text[0], closingBrackets)) {
      close();
    } else if (text[0] == ';') {
      flushCells();  // MATLAB ends a row so
    } else if (!isOneOf(text[0], ",:=")) {
      length = itemLength(text);
      const std::string_view rest = trimmed(text.substr(length));
      if (active()) addItem(text.substr(0, length), !rest.empty() && isOneOf(rest[0], ":="));
    }
    expectsMore_ = isOneOf(text[0], "[{(,:");
    text.remove_prefix(length);
  }
  return true;
}

bool ListScanner::continuesList(std::string_view text) const {
  const std::string_view content = trimmed(text);
  if (content.empty() || isOneOf(content[0], "]})\"',")) return true;
  // A new list at the left edge, where a comma was due, means that the last line was cut short.
  if (isOneOf(text[0], openingBrackets)) return expectsMore_ || previous_ == ']';
  const std::string item = plainCell(content.substr(0, itemLength(content)));
  return isSpace(text[0]) || (expectsMore_ && (isCell(item) || content.starts_with('#')));
}

void ListScanner::finish() {
  if (!active()) return;
  flushCells();
  addBoundary();
  depth_ = skipping_ = 0;
  previous_ = 0;
}

void ListScanner::open() {
  flushNulls();
  const bool wasCutShort = !row_.cells.empty();
  flushCells();
  if (previous_ == '[' || (previous_ == ':' && !wasCutShort)) addBoundary();
  ++depth_;
  previous_ = '[';
}

void ListScanner::close() {
  if (!active()) return;
  if (depth_ == 1 || previous_ == ']') flushNulls();
  const bool heldCells = !row_.cells.empty();
  flushCells();
  if (!heldCells && previous_ != '[') addBoundary();
  if (--depth_ <= skipping_) skipping_ = 0;
  previous_ = active() ? ']' : '\0';
}

void ListScanner::addItem(std::string_view item, bool isKey) {
  const bool isValueOfKey = previous_ == ':';
  const bool followsList = previous_ == ']';
  previous_ = isKey ? ':' : 'i';
  if (skipping_ != 0) {
    if (depth_ == skipping_) skipping_ = 0;
    return;
  }
  if (isKey) {
    const std::string key = lowered(item);
    const auto mentions = [&](const char* word) { return key.find(word) != std::string::npos; };
    if (mentions("solution") || mentions("solved") || mentions("answer")) skipping_ = depth_;
    return;
  }
  std::string cell = plainCell(item);
  if (isValueOfKey || (row_.cells.empty() && cell.size() >= 4)) {
    Line line = classifyLine(cell, *options_);
    line.number = number_;
    const bool isRow = line.kind == LineKind::row || line.kind == LineKind::blankRow;
    const bool isPuzzle = line.kind == LineKind::puzzle || (isRow && line.width() == 16);
    if (isPuzzle || (isRow && !isValueOfKey)) lines_->push_back(std::move(line));
    return;
  }
  if (row_.cells.empty()) row_.number = number_;
  row_.cells.push_back(cell.empty() ? "." : std::move(cell));
  if (item == "null") ++nulls_;
  // Among lists a null is a missing puzzle. Saying so at once keeps a run of them from piling up.
  if (followsList || row_.width() > largestSide * largestSide) flushNulls();
  if (followsList && row_.cells.empty()) previous_ = ']';
  if (row_.width() > largestSide * largestSide) flushCells();
}

void ListScanner::flushCells() {
  Line line = std::exchange(row_, {});
  nulls_ = 0;
  if (line.cells.empty()) return;
  line.spacing = Spacing::spaces;
  line.kind = line.width() > largestSide + 1 ? LineKind::puzzle : LineKind::row;
  line.mayBeTitle = line.width() < 4;
  lines_->push_back(std::move(line));
}

void ListScanner::flushNulls() {
  if (nulls_ != row_.width()) return;
  for (; nulls_ > 0; --nulls_) {
    lines_->push_back({.kind = LineKind::placeholder, .number = row_.number, .cells = {"null"}});
  }
  row_ = {};
}

void ListScanner::addBoundary() {
  if (lines_->empty() || lines_->back().kind != LineKind::boundary) {
    lines_->push_back({.kind = LineKind::boundary, .number = number_});
  }
}

}  // namespace backtrack::sudoku::detail
