#pragma once

#include "proposer.hpp"

namespace backtrack::sudoku::detail {

/// The rows that a grid takes.
struct Cut {
  Places rows;
  /// They make a valid grid, but the rows around them suggest that they are parts of two.
  bool isDoubtful = false;
};

/// A run is a series of grids that nothing parts more clearly than their own rows or bands. There a
/// missing or extra row shifts all that follows, and shifted rows may still make a valid grid. So a
/// grid ends where the most valid grids follow it.
class RunCutter {
 public:
  RunCutter(Splitter& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  /// `rows` are those that the grid takes if it is looked at alone, and `after` is what it then
  /// is to the next.
  Cut cut(const Shape& shape, Places rows, Previous after);

  /// Notes something other than a grid, which ends the run.
  void interrupt() {
    gridsVerified_ = 0;
    isAdrift_ = false;
  }

 private:
  // The valid grids that follow each other from some place on.
  struct Series {
    bool isUnbroken = false;  // up to the end of the run, or as far as one can see
    size_t grids = 0;
    bool endsRun = false;

    bool isConvincing() const;
    bool beats(const Series& other) const;
  };

  bool isValidGrid(const Shape& shape, const Places& rows);
  bool endsRun(const Shape& shape, const Places& rows);
  Series seriesFrom(const Shape& shape, size_t from, Previous previous = Previous::brokenGrid);
  Places rowsOfRun(const Shape& shape, const Places& rows);
  size_t mostRowsOf(const Places& rows, const Places& run);
  optional<Places> findBetterCut(const Shape& shape, const Places& rows, bool isValid, Series own);
  optional<Places> withExtraRow(const Shape& shape, const Places& rows);
  optional<Places> withRowsLeftOver(const Shape& shape, const Places& rows);

  Splitter& lines_;
  const ReadOptions& options_;
  size_t gridsVerified_ = 0;  // of those to come, each with a convincing series after it
  bool isAdrift_ = false;     // the last grid was damaged, and it is not known where it ended
};

}  // namespace backtrack::sudoku::detail
