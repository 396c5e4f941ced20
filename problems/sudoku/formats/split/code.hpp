#pragma once

#include "lists.hpp"

namespace backtrack::sudoku::detail {

/// Reads the lists that programs hold: those of Python, numpy, C, MATLAB and MiniZinc. It takes any
/// kind of bracket, quote and separator, so it also reads what fails to be JSON.
class CodeScanner {
 public:
  CodeScanner(ListBuilder& lists, const ReadOptions& options) : lists_(lists), options_(options) {}

  /// Whether the text starts with a list. The brackets of a title, as in "(hard)", start none.
  static bool startsList(Text text);

  /// Whether an open list was cut short before this line. That shows where a line starts at the
  /// left edge with a new list or text, though a comma was due.
  bool startsAnew(Text line) const;

  /// Notes how the line before the next one ended, if another scanner has read it.
  void noteEnd(Text line);

  /// Gives the text that is left when the lists have ended; or nothing, if it held no list.
  optional<Text> scan(Text text);

 private:
  bool findList(Text& text);
  size_t scanToken(Text text);
  size_t scanItem(Text text);

  ListBuilder& lists_;
  const ReadOptions& options_;
  bool afterItem_ = false;
};

}  // namespace backtrack::sudoku::detail
