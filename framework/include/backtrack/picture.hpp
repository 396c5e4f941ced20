#pragma once

// What a model may return from its optional hooks, to be shown in traces, pages and SVG.

#include <backtrack/detail/portability.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace backtrack {

/// A state drawn as a grid.
struct Picture {
  enum class Mark : char { none = '.', given = 'g', placed = 'p', attacked = 'a', blocked = 'b' };

  struct Cell {
    std::string text{};
    Mark mark = Mark::none;
    std::size_t region = 0;  ///< SVG colours and outlines the cells that share one; 0 for none.
  };

  /// A labelled row of flags, numbered from `first`, shown under the grid. A name in braces is
  /// drawn as a set, and one in square brackets as an array. Without flags it is a line of text.
  struct Tracker {
    std::string name{};
    int first = 0;
    std::vector<bool> taken{};
  };

  std::size_t columns = 0;
  std::vector<Cell> cells{};  ///< Row by row.
  bool checkered = false;
  std::size_t boxRows = 0;  ///< A heavy rule after this many rows; 0 for none.
  std::size_t boxColumns = 0;
  std::vector<Tracker> trackers{};

  std::size_t rows() const { return columns == 0 ? 0 : cells.size() / columns; }
};

/// Words about a choice, and the cells of the Picture that they refer to.
struct Remark {
  std::string text{};
  std::vector<std::size_t> cells{};
};

/// What followed from the choice just applied, or at the root from the puzzle alone.
struct Consequences {
  std::vector<Remark> forced{};   ///< What the model deduced, in order.
  std::vector<Remark> failure{};  ///< At a dead end, the chain of reasons, the contradiction last.
};

}  // namespace backtrack
