#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "line.hpp"

namespace backtrack::sudoku::detail {

/// Turns the nested lists of JSON, Python, numpy and C into lines, however they are laid out.
///
/// An innermost list of cells is a line, and so is a long string. The end of a list of lists is a
/// boundary. Brackets need not balance, so a damaged list does not spoil the next one.
class ListScanner {
 public:
  ListScanner(const ReadOptions& options, std::deque<Line>& lines)
      : options_(&options), lines_(&lines) {}

  bool active() const { return depth_ > 0; }

  /// Appends the lines that `text` completes. False, if it is no part of any list.
  bool scan(std::string_view text, std::size_t number);

  /// Ends whatever list is open.
  void finish();

 private:
  bool continuesList(std::string_view text) const;
  void open();
  void close();
  void addItem(std::string_view item, bool isKey);
  void flushCells();
  void flushNulls();
  void addBoundary();

  const ReadOptions* options_;
  std::deque<Line>* lines_;
  Line row_;                  // the cells of the innermost list so far
  std::size_t nulls_ = 0;     // how many of them are JSON's null
  std::size_t number_ = 0;    // of the line being scanned
  std::size_t depth_ = 0;     // open brackets
  std::size_t skipping_ = 0;  // the depth of a "solution" key whose value is being passed over
  char previous_ = 0;         // '[', ']', ':' after a key, or 'i' after an item
  bool expectsMore_ = false;  // the last line ended in a comma or an opening bracket
};

}  // namespace backtrack::sudoku::detail
