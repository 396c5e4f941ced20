#pragma once

// What the three drawings of a pencil puzzle share: its checks, and where its lines go.
//
// A spot is a place on the grid, counted in half cells from the top left corner. A cell's centre
// has two odd coordinates, a corner two even ones, and the middle of a side one of each.

#include <backtrack/picture.hpp>
#include <backtrack/printing.hpp>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::detail {

using printing::concat;

using Clues = std::vector<std::vector<std::string>>;

/// How a line is drawn. The letters are those that the page reads.
enum class Stroke : char {
  none = '.',
  off = 'x',
  open = '?',
  one = '1',
  atLeastOne = '+',
  two = '2',
};

struct PuzzleLayout {
  const Picture& picture;
  long width = 0;  ///< The spot of the bottom right corner.
  long height = 0;
  /// For each side of a cell, in reading order, the line that runs along it or crosses it.
  std::vector<Stroke> strokes{};
  bool hasRegions = false;
  bool hasNotes = false;
  bool hasBoxes = false;
  bool hasGrid = true;  ///< Not among dots at the corners, nor among islands: circles with text.
};

inline std::size_t characterCount(std::string_view text) {
  std::size_t characters = 0;
  for (const char byte : text) characters += (byte & 0xC0) != 0x80 ? 1 : 0;
  return characters;
}

inline bool isCircle(Picture::Shape shape) {
  return shape == Picture::Shape::whiteCircle || shape == Picture::Shape::blackCircle;
}

inline bool isPuzzle(const Picture& picture) {
  for (const Picture::Cell& cell : picture.cells) {
    if (cell.shape != Picture::Shape::none || !cell.note.empty()) return true;
  }
  return picture.asPuzzle || picture.points == Picture::Points::corners || !picture.lines.empty() ||
         !picture.rowClues.empty() || !picture.columnClues.empty();
}

inline bool isOnGrid(const PuzzleLayout& layout, long x, long y) {
  return x >= 0 && y >= 0 && x <= layout.width && y <= layout.height;
}

/// The number of the cell whose centre is this spot.
inline std::size_t cellAt(const PuzzleLayout& layout, long x, long y) {
  return y / 2 * (layout.width / 2) + x / 2;
}

/// In reading order, every second spot is the middle of a side.
inline std::size_t sideAt(const PuzzleLayout& layout, long x, long y) {
  return (y * (layout.width + 1) + x) / 2;
}

inline Stroke strokeAt(const PuzzleLayout& layout, long x, long y) {
  return isOnGrid(layout, x, y) ? layout.strokes[sideAt(layout, x, y)] : Stroke::none;
}

/// The region of the cell whose centre is this spot, and 0 off the grid.
inline std::size_t regionAt(const PuzzleLayout& layout, long x, long y) {
  return isOnGrid(layout, x, y) ? layout.picture.cells[cellAt(layout, x, y)].region : 0;
}

/// Whether the cells on either hand of a side are of different regions.
inline bool isBorder(const PuzzleLayout& layout, long x, long y) {
  const long across = y % 2;
  const long down = x % 2;
  return regionAt(layout, x - across, y - down) != regionAt(layout, x + across, y + down);
}

inline bool isOnFrame(const PuzzleLayout& layout, long x, long y) {
  return x == 0 || y == 0 || x == layout.width || y == layout.height;
}

/// Whether a side is part of the heavy rule round a box.
inline bool isOnBox(const PuzzleLayout& layout, long x, long y) {
  const std::size_t cellsBefore = (y % 2 == 0 ? y : x) / 2;
  const std::size_t box = y % 2 == 0 ? layout.picture.boxRows : layout.picture.boxColumns;
  return (layout.hasBoxes && isOnFrame(layout, x, y)) || (box > 0 && cellsBefore % box == 0);
}

inline std::size_t mostWords(const Clues& clues) {
  std::size_t most = 0;
  for (const auto& words : clues) most = words.size() > most ? words.size() : most;
  return most;
}

inline void checkClues(const Clues& clues, std::size_t wanted, const char* kind) {
  if (clues.empty() || clues.size() == wanted) return;
  throw std::invalid_argument(concat("a picture's ", kind, "Clues must have one list for each ",
                                     kind, ", so ", wanted, ", not ", clues.size()));
}

/// The side that a line runs along or crosses. It throws if the line does not fit the grid.
inline std::size_t sideOfLine(const PuzzleLayout& layout, std::size_t index) {
  const Picture& picture = layout.picture;
  const Picture::Line& line = picture.lines[index];
  const auto refuse = [&](const std::string& fault) {
    throw std::invalid_argument(concat("line ", index, " of a picture, from point ", line.from,
                                       " to point ", line.to, ", ", fault));
  };
  const std::size_t extra = picture.points == Picture::Points::corners ? 1 : 0;
  const std::size_t perRow = picture.columns + extra;
  const std::size_t points = perRow * (picture.rows() + extra);
  const std::size_t low = line.from < line.to ? line.from : line.to;
  const std::size_t high = line.from < line.to ? line.to : line.from;
  if (high >= points) refuse(concat("leaves the grid, which has ", points, " points"));
  const bool areNeighbours = high - low == perRow || (high - low == 1 && high % perRow != 0);
  if (!areNeighbours) refuse("joins points that are not neighbours");
  if (line.strands < 0 || line.strands > 2) {
    refuse(concat("has ", line.strands, " strands, not 0, 1 or 2"));
  }
  return sideAt(layout, static_cast<long>(low % perRow + high % perRow + 1 - extra),
                static_cast<long>(low / perRow + high / perRow + 1 - extra));
}

inline Stroke strokeOf(const Picture::Line& line, bool isAnyOpen) {
  if (line.strands == 2) return Stroke::two;
  if (line.strands == 1) return line.isOpen ? Stroke::atLeastOne : Stroke::one;
  if (line.isOpen) return Stroke::open;
  return isAnyOpen ? Stroke::off : Stroke::none;
}

/// It throws `std::invalid_argument` for lines or clues that do not fit the grid.
inline PuzzleLayout layOut(const Picture& picture) {
  checkClues(picture.rowClues, picture.rows(), "row");
  checkClues(picture.columnClues, picture.columns, "column");
  PuzzleLayout layout{.picture = picture,
                      .width = static_cast<long>(2 * picture.columns),
                      .height = static_cast<long>(2 * picture.rows()),
                      .hasBoxes = picture.boxRows > 0 || picture.boxColumns > 0,
                      .hasGrid = picture.points == Picture::Points::centres};
  for (const Picture::Cell& cell : picture.cells) {
    if (cell.region != 0) layout.hasRegions = true;
    if (!cell.note.empty()) layout.hasNotes = true;
    if (isCircle(cell.shape) && !cell.text.empty() && !picture.lines.empty()) {
      layout.hasGrid = false;
    }
  }

  bool isAnyOpen = false;
  for (const Picture::Line& line : picture.lines) isAnyOpen = isAnyOpen || line.isOpen;
  layout.strokes.assign(sideAt(layout, layout.width, layout.height), Stroke::none);
  for (std::size_t index = 0; index < picture.lines.size(); ++index) {
    layout.strokes[sideOfLine(layout, index)] = strokeOf(picture.lines[index], isAnyOpen);
  }
  return layout;
}

}  // namespace backtrack::detail
