#pragma once

#include <backtrack/problems/sudoku/text.hpp>
#include <deque>
#include <memory>
#include <optional>

#include "commands.hpp"

namespace backtrack::commands {

/// A puzzle, or a fault in the input.
struct Puzzle {
  sudoku::Entry entry;
  std::string fault;        // the whole message
  bool holdsAPlace = true;  // false for a fault of a whole file, which gets no line of output
};

/// The puzzles of the command's arguments, one after another. An argument that names no file but
/// looks like a puzzle is one.
class PuzzleSource {
 public:
  PuzzleSource(Run& run, std::vector<std::string> arguments, sudoku::ReadOptions options);

  /// False at the end.
  bool next(Puzzle& puzzle);

  /// The input's only puzzle, if it has just one and that is valid; `next` will not give it again.
  std::optional<sudoku::Entry> takeIfSingle(bool mustKnow);
  void putBack(Puzzle puzzle) { ahead_.push_front(std::move(puzzle)); }

 private:
  bool read(Puzzle& puzzle);
  bool readFromInput(Puzzle& puzzle);
  void openNext();

  Run& run_;
  std::vector<std::string> arguments_;
  sudoku::ReadOptions options_;
  std::size_t opened_ = 0;
  std::shared_ptr<cli::InputFile> input_;
  std::optional<sudoku::Reader> reader_;
  std::deque<Puzzle> ahead_;
};

}  // namespace backtrack::commands
