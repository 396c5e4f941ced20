#pragma once

#include "code.hpp"
#include "lists.hpp"

namespace backtrack::sudoku::detail {

/// Reads lists that have a dash before each item, as YAML writes them.
class YamlScanner {
 public:
  YamlScanner(ListBuilder& lists, CodeScanner& code) : lists_(lists), code_(code) {}

  /// False if the line is no item. Any other text ends the lists, and may name the next.
  bool scan(Text line);
  void finish() { closeFrom(0); }

 private:
  bool isItem(size_t dashes, Text value) const;
  void closeFrom(size_t column);

  ListBuilder& lists_;
  CodeScanner& code_;
  std::vector<size_t> columns_;  // of the dashes of the open lists
  std::string key_;
  bool expectsList_ = true;  // at the start, and after a key
};

}  // namespace backtrack::sudoku::detail
