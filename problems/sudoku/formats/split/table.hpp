#pragma once

#include <backtrack/problems/sudoku/text.hpp>

#include "../line.hpp"

namespace backtrack::sudoku::detail {

/// Splits a line that holds a puzzle among other fields into a value for each column.
class TableScanner {
 public:
  TableScanner(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  /// False if the line is no part of a table. Such a line may be the header of the next.
  bool scan(Text text, size_t number);

 private:
  Words namesFor(const Words& fields, char delimiter) const;
  bool continuesTable(const Words& fields, const Words& names, char delimiter) const;
  std::vector<Line> valuesOf(const Words& fields) const;
  void addValues(std::vector<Line> values, const Words& names, char delimiter);
  void noteLabel(Text label);
  bool addCutPuzzle(Text text, size_t number);
  void noteHeader(Text text, size_t number);

  Lines& lines_;
  const ReadOptions& options_;
  std::string header_;
  size_t headerNumber_ = 0;
  std::string label_;   // the pattern of the last one
  size_t columns_ = 0;  // of the last line, if it was part of a table
};

}  // namespace backtrack::sudoku::detail
