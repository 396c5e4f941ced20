#include "lists.hpp"

#include <utility>

#include "../sizes.hpp"
#include "../symbols.hpp"
#include "classify.hpp"
#include "values.hpp"

namespace backtrack::sudoku::detail {
namespace {

// More than any puzzle has, which bounds the memory.
constexpr size_t mostItems = 4096;

// Whether a value is too long for a cell, even for one that lists its candidates.
bool isRowOrLonger(Text text, Text cell) {
  return cell.size() > largestDigit || (text.size() >= classicSide && contains(text, " "));
}

// Without brackets, a few cells may be a row that starts with dashes for blanks, and is cut short.
Kind kindOfList(size_t cells, bool hasBrackets) {
  if (cells < smallestSide) return hasBrackets ? Kind::title : Kind::doubtful;
  return cells > longestRow ? Kind::puzzle : Kind::row;
}

}  // namespace

bool ListBuilder::expectsList(char bracket) const {
  const Level& level = levels_.back();
  const bool startsRecord =
      bracket == '{' && inJsonLines_ && levels_[0].line + 1 == source_.lineNumber();
  return !inRow() && !(level.hasKeys && key_.empty()) && !startsRecord;
}

void ListBuilder::open(char bracket) {
  if (levels_.size() == deepestNesting) close();
  Level level{.key = takeKey(), .line = source_.lineNumber(), .record = 0, .isApart = false};
  if (!levels_.empty()) {
    flushItems(false);
    level.isApart = level.key != top().key;
    if (level.isApart || !top().isApart) add({Kind::boundary});
    top().isApart = true;
    top().isEmpty = false;
  }
  level.record = levels_.empty() || bracket == '{' ? ++records_ : top().record;
  levels_.push_back(std::move(level));
  brackets_ += bracket;
}

void ListBuilder::close() {
  flushItems(levels_.size() > 1);
  if (top().isApart && top().isEmpty && brackets_.back() == '[') add(missingPuzzle(""));
  if (top().isApart) add({Kind::boundary});
  if (levels_.size() == 1) inJsonLines_ = top().hasKeys && top().line == source_.lineNumber();
  levels_.pop_back();
  brackets_.pop_back();
  key_.clear();
}

void ListBuilder::closeCutLists() {
  if (!inBrackets()) return;
  // The puzzle that is lost, if any, is that of the innermost record.
  const size_t record = brackets_.rfind('{');
  const size_t start = levels_[record == npos ? 0 : record].line;
  // A title may end in a bracket, and then the words after it are no items.
  const bool holdsWords = !areCells(items_) && itemsNumber_ != top().line;
  const bool isList = levels_.size() > 1 || top().hasKeys || !holdsWords;
  const bool wasInJsonLines = inJsonLines_;
  while (inBrackets()) close();
  inJsonLines_ = wasInJsonLines;
  if (isList)
    lines_.push_back(lostPuzzle(Role::cutList, start, "the list that starts here is cut short"));
}

void ListBuilder::setKey(Text key) {
  key_ = key;
  if (!levels_.empty()) top().hasKeys = true;
}

void ListBuilder::addValue(Text text) {
  top().isEmpty = false;
  if (!key_.empty()) return add(puzzleIn(text, options_), takeKey());
  if (text.size() == 1 && isDigit(text[0])) return addItem(std::string(1, text[0]), false);
  std::string cell = plainCell(text);
  if (isRowOrLonger(text, cell) && !inRow()) {
    flushItems(false);
    top().isApart = true;
    add(rowOrPuzzleIn(text, options_));
  } else if (cell.empty()) {
    addItem(".", top().isApart);
  } else {
    addItem(std::move(cell), false);
  }
}

void ListBuilder::addNull() {
  if (!key_.empty()) return addValue("null");
  top().isEmpty = false;
  addItem(".", true);
}

std::string ListBuilder::takeKey() {
  if (levels_.empty()) return std::exchange(key_, {});
  return key_.empty() ? top().key : nested(top().key, std::exchange(key_, {}));
}

void ListBuilder::addItem(std::string cell, bool isNull) {
  if (items_.empty()) itemsNumber_ = source_.lineNumber();
  if (isNull) ++nulls_;
  items_.push_back(std::move(cell));
  if (items_.size() > mostItems) flushItems(false);
}

// Nulls are the blanks of a row only where a row can stand. Elsewhere they are missing puzzles.
void ListBuilder::flushItems(bool mayBeRow) {
  if (!inRow() && (!mayBeRow || nulls_ < smallestSide)) {
    for (; nulls_ > 0; --nulls_) add(missingPuzzle("null"));
  } else if (areCells(items_)) {
    const Kind kind = kindOfList(items_.size(), inBrackets());
    add({.kind = kind, .number = itemsNumber_, .spacing = Spacing::spaces, .cells = items_});
  } else {
    for (const Text row : items_) {
      if (countStrangers(row, classicSide, options_) <= 1) add(classify(row, options_));
    }
  }
  items_.clear();
  nulls_ = 0;
}

void ListBuilder::add(Line line, Text key) {
  if (line.number == 0) line.number = source_.lineNumber();
  line.key.name = key.empty() ? top().key : key;
  line.record = top().record;
  lines_.push_back(std::move(line));
}

}  // namespace backtrack::sudoku::detail
