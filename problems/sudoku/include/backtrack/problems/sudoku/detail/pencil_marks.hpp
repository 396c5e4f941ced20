#pragma once

#include <backtrack/problems/sudoku/grid.hpp>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace backtrack::sudoku::detail {

inline constexpr std::size_t maxSide = 25;

/// A set of values: bit v stands for the value v.
using Values = std::uint32_t;

constexpr Values only(int value) { return Values{1} << value; }

struct Layout;

/// The values that each blank cell may still take, and the reasoning that rubs them out.
///
/// Like a person, it reasons only when stuck: while some cell has one value left, it does no more
/// than strike each filled value from the cell's peers.
class PencilMarks {
 public:
  enum class Reasoning { now, later };

  /// The grid must be valid.
  explicit PencilMarks(const Grid& grid, Reasoning reasoning = Reasoning::now);

  /// Empty for a filled cell.
  Values at(std::size_t cell) const { return marks_[cell]; }
  std::size_t blanks() const { return blanks_; }

  /// The best cell to fill next, unless the grid is full or cannot be finished.
  std::optional<std::size_t> nextCell() const;

  /// Puts one of a cell's marks into it. False if the grid can then be seen to have no solution.
  bool fill(std::size_t cell, int value);

 private:
  friend class Explainer;

  void place(std::size_t cell, int value);
  void erase(std::size_t cell, Values values);
  void noteChange(std::size_t cell);
  void reasonUntilForced();
  bool findUnitToReasonAbout(std::size_t& unit) const;
  void eraseUnmatchable(std::size_t unit);
  void eraseLocked(std::size_t unit);
  std::size_t influence(std::size_t cell) const;

  std::shared_ptr<const Layout> layout_;
  std::vector<Values> marks_;
  std::bitset<3 * maxSide> changedUnits_;  // since they were last reasoned about
  std::size_t blanks_ = 0;
  std::size_t forcedCells_ = 0;  // those with one mark
  bool contradiction_ = false;
};

}  // namespace backtrack::sudoku::detail
