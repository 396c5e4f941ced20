#pragma once

#include <cstddef>
#include <optional>

#include "block.hpp"
#include "draft.hpp"
#include "sample.hpp"
#include "window.hpp"

namespace backtrack::sudoku::detail {

/// Finds where each puzzle starts and how large it is, passing over titles and headers.
class PuzzleFinder {
 public:
  PuzzleFinder(Window& window, const ReadOptions& options) : window_(&window), options_(&options) {}

  /// Takes the next puzzle from the window. Gives nothing if it passed over a line instead.
  std::optional<Draft> step();

  /// To be called for each puzzle on one line, even one that has bypassed the window.
  void notePuzzleLine() {
    previous_ = previous_ == Previous::number ? Previous::text : Previous::unnumberedLine;
  }

 private:
  enum class Previous { nothing, text, number, unnumberedLine, grid, gridEndToEnd };
  enum class Role { title, wholeEntry, row };

  std::optional<Draft> takeRows(std::size_t first);
  std::optional<Draft> takeBlankGrid(std::size_t first);
  Draft takeLine(std::size_t index);
  Draft takeUnsupported(const Block& block);
  Sample sampleRows(std::size_t first);
  Block measure(std::size_t first, const Sample& sample);
  bool isHeader(std::size_t first);
  Role roleOfFirstLine(const Block& block, const Sample& sample);
  Sixteen judgeSixteens(std::size_t first, const Sample& sample);
  bool isSound(std::size_t start, const Block& block);
  bool startsSoundGrids(std::size_t start, const Block& block);
  void realign(Rows& rows, const Block& block);
  void pass(std::size_t count, Previous what);

  Window* window_;
  const ReadOptions* options_;
  Previous previous_ = Previous::nothing;
};

}  // namespace backtrack::sudoku::detail
