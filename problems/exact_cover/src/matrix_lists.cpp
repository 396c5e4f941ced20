#include "matrix_lists.hpp"

#include <stdexcept>

namespace backtrack::cover::reading {
namespace {

using namespace input::detail;

constexpr std::string_view openingBrackets = "[({";
constexpr std::string_view closingBrackets = "])}";

bool partsCells(char symbol) { return isSpace(symbol) || symbol == ','; }
bool isEntry(std::string_view word) { return bitOf(unquoted(word)) || numberOf(unquoted(word)); }

/// A row is a list with numbers in it and no other list.
class ListScanner {
 public:
  void scan(const Row& line) {
    line_ = line.line;
    const std::string_view text = line.text;
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.find_first_of("[](){};", start), text.size());
      for (const auto word : wordsOf(text.substr(start, end - start), partsCells)) addWord(word);
      if (end < text.size()) addSymbol(text[end]);
      start = end + 1;
    }
    if (depth_ == 1 && isInnermost_) endRow();  // in a longer list, a row may be wrapped
  }

  std::vector<Row> finish() {
    if (depth_ > 0) throw std::invalid_argument("a bracket is not closed, so rows may be missing");
    return std::move(rows_);
  }

 private:
  void addWord(std::string_view word) {
    if (word == "...") {
      throw std::invalid_argument(
          "'...' stands for entries that were left out; write them all, as numpy.savetxt does");
    }
    if (!isInnermost_) {
      if (!rows_.empty() && !hasEnded_ && depth_ > 0) refuseStray(word);
      return;
    }
    if (row_.text.empty()) row_.line = line_;
    row_.text.append(row_.text.empty() ? "" : ",").append(word);
    holdsEntry_ = holdsEntry_ || isEntry(word);
  }

  void addSymbol(char symbol) {
    if (isOneOf(symbol, openingBrackets)) {
      if (!rows_.empty() && !hasEnded_ && !row_.text.empty()) refuseStray(row_.text);
      row_ = {};
      holdsEntry_ = false;
      ++depth_;
      isInnermost_ = true;
      return;
    }
    endRow();
    if (!isOneOf(symbol, closingBrackets)) return;
    if (depth_ == 0) throw std::invalid_argument("a bracket is closed that was never opened");
    --depth_;
    isInnermost_ = false;
    hasEnded_ = hasEnded_ || (!rows_.empty() && depth_ + 1 < rowDepth_);
  }

  void endRow() {
    Row row = std::exchange(row_, {});
    const bool isRow = std::exchange(holdsEntry_, false);
    if (!isRow) {
      if (!rows_.empty() && !hasEnded_ && !row.text.empty()) refuseStray(row.text);
      return;
    }
    if (hasEnded_ || (!rows_.empty() && depth_ != rowDepth_))
      throw std::invalid_argument("a second list of numbers starts here; keep only the matrix");
    rowDepth_ = depth_;
    rows_.push_back(std::move(row));
  }

  [[noreturn]] static void refuseStray(std::string_view text) {
    throw std::invalid_argument(quote(text) + " stands between the rows of the matrix");
  }

  std::vector<Row> rows_;
  Row row_;  // being gathered
  std::size_t line_ = 0;
  std::size_t depth_ = 0;
  std::size_t rowDepth_ = 0;
  bool isInnermost_ = false;  // the last bracket was an opening one
  bool holdsEntry_ = false;
  bool hasEnded_ = false;  // the list of rows is closed
};

}  // namespace

bool opensLists(std::string_view line) {
  const std::size_t bracket = line.find_first_of("[{");
  if (bracket == std::string_view::npos) return false;
  const std::string_view before = trimmed(line.substr(0, bracket));
  if (!before.empty() && !isOneOf(before.back(), "=(:")) return false;
  if (line[bracket] == '{' &&
      opensLists(line.substr(bracket + 1, line.find('{', bracket + 1) - bracket)))
    return true;

  // A title such as `[draft]` or a label such as R's `[1,]` has brackets too.
  const std::size_t first = line.find_first_not_of("[({ \t", bracket);
  if (first == std::string_view::npos) return true;
  const std::string_view list = line.substr(first, line.find_first_of("])};", first) - first);
  const Words words = wordsOf(list, partsCells);
  const bool isNested = trimmed(line.substr(bracket, first - bracket)).size() > 1;
  // In Knuth's format, `[0,1] [1,0]` lists two items.
  const std::size_t after = first + list.size() + 1;
  const bool isWordAmongOthers = after < line.size() && isSpace(line[after]) &&
                                 line[after - 1] != ';' && !isOneOf(' ', list) &&
                                 !trimmed(line.substr(after)).empty();
  return isNested || (!isWordAmongOthers && words.size() > 1 && isEntry(words[0]));
}

std::vector<Row> rowsInLists(Lines& lines, std::size_t firstLine) {
  ListScanner scanner;
  lines.rewind();
  while (const auto line = nextRow(lines)) {
    if (line->line >= firstLine) scanner.scan(*line);
  }
  return scanner.finish();
}

}  // namespace backtrack::cover::reading
