#pragma once

#include <backtrack/problems/input_error.hpp>
#include <backtrack/problems/sudoku/grid.hpp>

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace backtrack::sudoku {

/// The longest line that a Reader accepts.
inline constexpr std::size_t maxLineBytes = std::size_t{1} << 20;

/// How values are spelled.
struct Notation {
  /// The symbols of the values 1, 2, and so on. Empty means numbers separated by spaces.
  std::string alphabet{};

  bool operator==(const Notation&) const = default;
};

/// Overrides for what a Reader would detect. A box or an alphabet fixes the side of every grid.
struct ReadOptions {
  std::optional<Box> box{};
  /// Distinct letters and digits: the symbols of the values 1, 2, and so on.
  std::string alphabet{};
  /// The column, key or tag that holds the puzzles. A column may be a number, from 1.
  std::string field{};
};

/// One puzzle of the input, valid or not.
struct Entry {
  Grid grid{};
  Notation notation{};
  /// Where the puzzle starts or, if it is invalid, where the fault is. Counted from 1.
  std::size_t line = 0;
  /// Why the puzzle is invalid, in which case the grid has no cells. Empty for a valid one.
  std::string error{};
};

/// Reads puzzles one at a time, in constant memory. docs/sudoku-input.md gives the rules.
class Reader {
 public:
  /// Throws std::invalid_argument for options that describe no supported grid.
  explicit Reader(std::istream& input, ReadOptions options = {});
  Reader(Reader&& other) noexcept;
  Reader& operator=(Reader&& other) noexcept;
  ~Reader();

  /// Fills `entry`, reusing its storage, or returns false at the end of the input. A bad puzzle is
  /// an entry with an error; InputError is thrown only for an overlong line, a failed read, or
  /// bytes that are no text.
  bool read(Entry& entry);

  /// Why the input as a whole is not read, once `read` has found that out; otherwise empty. If
  /// `read` gave an entry then, that is the last, and has this cause as its error.
  const std::string& refusal() const;

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

/// The puzzle in `text`. Throws InputError unless there is exactly one and it is valid.
Grid parse(std::string_view text, const ReadOptions& options = {});

/// Digits up to 9x9, and numbers above that.
Notation defaultNotation(Box box);

/// Appends the grid as one line with no newline, with '.' for a blank. Like `appendBoxed`, it
/// throws std::invalid_argument if the alphabet has no symbol for a value. The writers
/// show values only, so a cell with several candidates is a blank.
void appendLine(std::string& out, const Grid& grid, const Notation& notation);

/// Appends the grid with bars and rules between its boxes. Each row ends in a newline.
void appendBoxed(std::string& out, const Grid& grid, const Notation& notation);

/// Appends the grid as an array of rows, each an array of strings.
void appendJson(std::string& out, const Grid& grid, const Notation& notation);

}  // namespace backtrack::sudoku
