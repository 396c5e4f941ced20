#pragma once

#include "blank_rows.hpp"
#include "proposer.hpp"
#include "runs.hpp"

namespace backtrack::sudoku::detail {

/// The second stage. It groups lines into puzzles.
class Finder {
 public:
  Finder(Splitter& lines, const ReadOptions& options);

  /// Uses up at least one line, unless the input has ended. Gives the puzzle that it found, if any.
  optional<Line> step();

  /// Notes a puzzle on one line that has bypassed this stage.
  void noteLine() { previous_ = Previous::line; }

 private:
  std::nullopt_t pass(size_t used, Previous what);
  void interrupt();

  Line takeLine(size_t place);
  optional<Line> takeStub(size_t place);
  optional<Line> takeBlankGrid(size_t first);
  optional<Line> takeRows(size_t first);
  Line takeUnsupported(size_t first, const Shape& shape);
  Line takeGrid(size_t first, const Shape& shape, const optional<Proposal>& proposal);

  optional<std::string> findDoubt(const Shape& shape, const Cut& cut,
                                  const optional<Proposal>& proposal);
  optional<size_t> findMarks(size_t gaps);
  Rows sampleRows(size_t first, size_t most);
  optional<Proposal> propose(const Shape& shape, size_t from);
  optional<Proposal> chooseSide(Shape& shape, const Rows& sample, size_t from);

  bool followsLine() const {
    return previous_ == Previous::line || previous_ == Previous::smallLine;
  }
  bool isRestOfLine();
  bool isSmallPuzzle(size_t first);
  bool isCutAtEnd(size_t first);
  bool startsGrid(size_t first, const Rows& sample, const Shape& shape);
  bool isHeading(size_t first);
  bool standsAlone(size_t first, const Rows& sample, const Shape& shape);
  bool hasEmptyLineBeside(const Places& rows);

  Splitter& lines_;
  const ReadOptions& options_;
  size_t forced_;  // the side that the options fix, or 0
  Previous previous_ = Previous::nothing;
  size_t cellsMissing_ = 0;  // from the last puzzle on one line
  size_t restLine_ = 0;      // the line after that
  RunCutter runs_{lines_, options_};
  BlankRowCheck blankRows_{lines_};
};

}  // namespace backtrack::sudoku::detail
