#pragma once

// A line of cells, which is what each stage of the reader hands to the next.

#include <backtrack/problems/sudoku/grid.hpp>
#include <deque>

#include "keys.hpp"

namespace backtrack::sudoku::detail {

/// What a line is when looked at alone. The kinds up to `blank` hold no clue, and are called gaps.
enum class Kind {
  empty,
  comment,
  rule,      // such as ---+---+---
  blank,     // one mark over and over, or empty fields: a row, a rule or a margin
  row,       // of a grid
  doubtful,  // such as 1465 or SUDOKU: a row among rows of its width
  title,
  puzzle,    // whole, though perhaps damaged
  boundary,  // no grid goes on past it
  end
};

/// How a line keeps its cells apart. Lines of fields make a sheet, as a spreadsheet saves it.
enum class Spacing { none, spaces, fields };

/// How much of a puzzle something is, from the least to the most.
enum class Likeness {
  missing,  // a place for a puzzle that holds none
  scrap,    // too small for a grid
  foreign,  // of a size or an alphabet that we do not read, or a table of other numbers
  damaged,
  full,  // valid, with no blank
  open   // valid, with cells to fill
};

/// What a line stands for, once it has been found. Only a value is chosen by its key.
enum class Role {
  value,    // a puzzle, if its key holds puzzles
  stub,     // a few cells: a title, or a puzzle that was cut short
  cutList,  // the puzzle, if any, that a list has lost with its end
  lost      // a puzzle whose key is lost too, as in a tag that cannot be read
};

/// The rows of a grid are joined into one line too.
struct Line {
  Kind kind = Kind::end;
  size_t number = 0;
  Spacing spacing = Spacing::none;
  Cells cells{};
  std::vector<size_t> bars{};  // for each bar between cells, how many cells lie before it
  Key key{};
  size_t record = 0;  // tells apart the objects, elements or lines that hold values
  std::string fault{};
  Likeness likeness = Likeness::damaged;  // if there is a fault
  std::vector<size_t> rowNumbers{};       // of a grid
  optional<Box> drawnBox{};
  Role role = Role::value;

  size_t width() const { return cells.size(); }
  /// What a blank line is written with.
  const std::string& mark() const { return *std::ranges::max_element(cells); }
  size_t countEmpty() const { return count_if(cells, &std::string::empty); }
  bool isGap() const { return kind <= Kind::blank; }
  bool mayHoldClues() const { return kind == Kind::row || kind == Kind::doubtful; }
};

/// Stands for a puzzle that is lost, and says why.
Line lostPuzzle(Role role, size_t number, std::string cause);

using Lines = std::deque<Line>;

}  // namespace backtrack::sudoku::detail
