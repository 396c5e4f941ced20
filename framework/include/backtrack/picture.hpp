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

  /// What is drawn in a cell, behind its text. A dot says that the cell is known to stay empty.
  enum class Shape : char {
    none = '.',
    dot = 'd',
    shaded = 's',
    star = '*',
    whiteCircle = 'w',
    blackCircle = 'b',
  };

  struct Cell {
    std::string text{};
    Mark mark = Mark::none;
    std::size_t region = 0;  ///< SVG colours and outlines the cells that share one; 0 for none.
    Shape shape = Shape::none;
    std::string note{};  ///< Small text in the top left corner, such as a cage's sum.
  };

  /// The points that lines join. Both kinds are numbered row by row, so the corners of a grid of
  /// 2 by 3 cells go from 0 to 11.
  enum class Points { centres, corners };

  /// A line between two neighbouring points.
  struct Line {
    std::size_t from = 0;
    std::size_t to = 0;
    int strands = 1;      ///< With 0 it is off; with 2 it is a double bridge.
    bool isOpen = false;  ///< It may yet have more strands.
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
  Points points = Points::centres;
  std::vector<Line> lines{};
  /// Clues in the margins: none, or a list of words for each row, and likewise for each column.
  std::vector<std::vector<std::string>> rowClues{};
  std::vector<std::vector<std::string>> columnClues{};
  /// Draws it as a pencil puzzle even while it has no shape, note, line or clue to say so.
  bool asPuzzle = false;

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
