#pragma once

#include "proposer.hpp"

namespace backtrack::sudoku::detail {

/// The number of the one line among the rows that is left out, though it looks like a blank row.
optional<size_t> findStrayBlankRow(Splitter& lines, const Places& rows);

/// A grid that has lost a row may fill its place with a rule or an empty line, and pass for one
/// with a blank row. This notices that from how the grids around it are laid out.
class BlankRowCheck {
 public:
  explicit BlankRowCheck(Splitter& lines) : lines_(lines) {}

  /// The number of a line that the grid takes for a blank row, though it may be none.
  optional<size_t> findDoubt(const Shape& shape, const Places& rows);

  /// Notes the rows of a whole grid, as a model for the next.
  void note(const Shape& shape, const Places& rows);
  /// After anything but a whole grid, the distance to the next one tells nothing.
  void interrupt() { isInterrupted_ = true; }

 private:
  // Where a grid stands, by the numbers of its lines.
  struct Frame {
    size_t width = 0;
    size_t top = 0;
    size_t bottom = 0;
    Cells rule{};                  // the last line between its rows that is not empty
    std::vector<Cells> margins{};  // the gaps right above and below it
  };

  Frame frameOf(const Shape& shape, const Places& rows);
  size_t nextRow(size_t place);
  optional<Places> gridAfter(const Shape& shape, const Places& rows);
  optional<size_t> distanceAfter(const Shape& shape, const Places& rows);
  optional<size_t> findLostRule(const Shape& shape, const Places& rows);
  bool isUsualMargin(const Line& line, const Shape& shape, const Places& rows);
  optional<bool> crowdsPrevious(const Shape& shape, const Places& rows);
  optional<bool> crowdsNext(const Shape& shape, const Places& rows);

  Splitter& lines_;
  Frame last_;
  bool isInterrupted_ = false;  // some other puzzle has come since the last grid
  optional<size_t> distance_;   // between the last two grids that had none between them
};

}  // namespace backtrack::sudoku::detail
