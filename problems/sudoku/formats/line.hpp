#pragma once

// The terms that all stages share.

#include <backtrack/printing.hpp>
#include <backtrack/problems/detail/text.hpp>
#include <backtrack/problems/sudoku/text.hpp>
#include <bitset>
#include <cmath>
#include <deque>

#include "messages.hpp"

namespace backtrack::sudoku::detail {

using namespace input::detail;
using printing::concat;
using std::nullopt, std::optional, std::size_t;
using Text = std::string_view;
using Cells = std::vector<std::string>;
using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of;
using std::ranges::count, std::ranges::count_if, std::ranges::find_if;

inline constexpr size_t npos = Text::npos;
inline constexpr Text digits = "123456789";
inline constexpr const char* fitsNoGrid = "which fits no grid from 4x4 to 25x25";
/// A row of the largest grid, with a label beside it. Anything longer is a puzzle on one line.
inline constexpr size_t longestRow = largestSide + 1;

/// What a line is when looked at alone. A blank line is one mark over and over, or empty fields: a
/// row, a rule or a margin. A doubtful one, such as 1465 or SUDOKU, is a row among rows of its
/// width, and otherwise a title. No grid goes on past a boundary.
enum class Kind { empty, comment, rule, blank, row, doubtful, title, puzzle, boundary, end };

/// How a line keeps its cells apart.
enum class Spacing { none, spaces, fields };

/// How much of a puzzle something is. A scrap is too small for a grid, and what is foreign has a
/// size or an alphabet that we do not read. An open grid is valid and has cells to fill.
enum class Likeness { missing, scrap, foreign, damaged, full, open };

/// The column, key or tag that a value stands under. Plain lines have no name.
struct Key {
  std::string name{};  // nested keys and tags are joined by dots
  size_t column = 0;   // from 1, in a table
  size_t columns = 0;
  char delimiter = ' ';
  auto operator<=>(const Key&) const = default;
};

inline std::string nested(Text outer, Text inner) {
  const std::string name = concat(outer, outer.empty() || inner.empty() ? "" : ".", inner);
  return name.substr(name.size() - std::min<size_t>(name.size(), 200));  // to bound the memory
}

/// A line of cells. The rows of a grid are joined into one line of the kind `puzzle`.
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

  size_t width() const { return cells.size(); }
  /// What a blank line is written with.
  const std::string& mark() const { return *std::ranges::max_element(cells); }
  size_t countEmpty() const { return count_if(cells, &std::string::empty); }
  bool isGap() const { return kind <= Kind::blank; }
  bool mayHoldClues() const { return kind == Kind::row || kind == Kind::doubtful; }
};
using Lines = std::deque<Line>;

inline bool isBlankMark(char c) { return c == '.' || c == '_' || c == '-' || c == '*'; }
inline bool isUsualBlank(char c) { return isBlankMark(c) || c == '0' || c == 'x' || c == 'X'; }
inline bool hasSymbol(Text text) { return any_of(text, isAlphanumeric); }
inline bool isValueLetter(char c) { return isLetter(c) && !isUsualBlank(c); }
inline bool isNear(size_t a, size_t b) { return a + 1 >= b && b + 1 >= a; }
inline std::string counted(size_t n, Text noun) { return concat(n, " ", noun, n == 1 ? "" : "s"); }

/// The number that a cell of one or two digits spells.
inline optional<size_t> numberIn(Text cell) {
  if (cell.empty() || cell.size() > 2 || !all_of(cell, isDigit)) return nullopt;
  return cell.size() == 1 ? cell[0] - '0' : (cell[0] - '0') * 10 + cell[1] - '0';
}

/// One character, a number, or nothing.
inline bool isCell(Text cell) { return cell.size() <= 1 || numberIn(cell) || lengthOf(cell) == 1; }

/// The squarest box for a side, wider than it is tall, if the side has one.
inline optional<Box> usualBox(size_t side) {
  for (size_t rows = 5; rows >= 2 && side <= largestSide; --rows) {
    if (rows * rows <= side && side % rows == 0) return Box{rows, side / rows};
  }
  return nullopt;
}

/// The side of the supported grid with that many cells, or 0.
inline size_t sideHolding(size_t cells) {
  const auto side = static_cast<size_t>(std::sqrt(cells));
  return side * side == cells && usualBox(side) ? side : 0;
}

/// The side that the options fix, or 0.
inline size_t forcedSide(const ReadOptions& options) {
  return options.box ? options.box->side() : options.alphabet.size();
}

}  // namespace backtrack::sudoku::detail
