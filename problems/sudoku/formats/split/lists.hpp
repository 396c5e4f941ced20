#pragma once

#include <backtrack/problems/line_reader.hpp>
#include <backtrack/problems/sudoku/text.hpp>

#include "../line.hpp"

namespace backtrack::sudoku::detail {

/// Turns nested lists into lines, in whatever language they are written. The scanners of JSON, code
/// and YAML tell it what they find.
///
/// A list of cells is a row or a puzzle, and a list of lists keeps its rows apart from all others.
class ListBuilder {
 public:
  /// In place of a bracket, for a list that is shown by its indentation.
  static constexpr char noBracket = ' ';

  ListBuilder(Lines& lines, const LineReader& source, const ReadOptions& options)
      : lines_(lines), source_(source), options_(options) {}

  /// Those of the open lists, from the outermost.
  const std::string& brackets() const { return brackets_; }
  bool inBrackets() const { return !brackets_.empty() && brackets_.back() != noBracket; }
  /// Whether a list with this bracket may come next. None does among cells, or in place of a key.
  bool expectsList(char bracket) const;

  void open(char bracket);
  /// Closes the innermost list.
  void close();
  /// Closes the lists that have lost their closing brackets, and reports the cut.
  void closeCutLists();

  /// Names the next value or list.
  void setKey(Text key);
  /// A number, a word or the content of a string.
  void addValue(Text text);
  void addNull();
  /// Ends a row that has no brackets of its own, as in MATLAB and MiniZinc.
  void endRow() { flushItems(true); }

 private:
  struct Level {
    std::string key;
    size_t line;  // where it starts
    size_t record;
    bool isApart;  // it has a key, or holds more than cells
    bool isEmpty = true;
    bool hasKeys = false;
  };

  Level& top() { return levels_.back(); }
  bool inRow() const { return items_.size() > nulls_; }
  std::string takeKey();
  void addItem(std::string cell, bool isNull);
  void flushItems(bool mayBeRow);
  void add(Line line, Text key = {});

  Lines& lines_;
  const LineReader& source_;
  const ReadOptions& options_;
  std::vector<Level> levels_;
  std::string brackets_;    // one for each level
  Cells items_;             // of the innermost list
  size_t nulls_ = 0;        // among them
  size_t itemsNumber_ = 0;  // the line where they start
  std::string key_;         // of the value that comes next
  size_t records_ = 0;
  bool inJsonLines_ = false;  // the last outermost list was a record on one line
};

}  // namespace backtrack::sudoku::detail
