#pragma once

// The parts of a text that are meant to be passed over.

#include <backtrack/problems/sudoku/text.hpp>

#include "../vocabulary.hpp"

namespace backtrack::sudoku::detail {

/// Where the line's comment starts: 0 if it is all comment, and `npos` if it has none.
size_t findComment(Text text, const ReadOptions& options);

/// As in "solution: 7821...", from YAML or an INI file.
bool isLabelledSolution(Text text);

/// Follows headings such as [Puzzle]. In a file with that one, the other sections hold a player's
/// progress.
class Sections {
 public:
  /// False if the text is no heading.
  bool start(Text text);
  /// Whether the present section is to be passed over.
  bool skips() const { return skips_; }

 private:
  bool sawPuzzle_ = false;
  bool skips_ = false;
};

}  // namespace backtrack::sudoku::detail
