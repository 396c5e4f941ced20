#include "wrapped.hpp"

#include "../candidates.hpp"
#include "../decode.hpp"
#include "../symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

void appendCells(Line& line, const Line& next) {
  line.cells.insert(line.cells.end(), next.cells.begin(), next.cells.end());
}

// Whether whole grids can be made of the rows of places that start there.
bool fillWholeGrids(Splitter& lines, size_t place) {
  size_t end = place;
  while (isNear(lines[end].width(), classicCells) && continuesPlaces(lines[end], 0)) ++end;
  return end == Splitter::reach || (end - place) % classicSide == 0;
}

// A line whose cells are all solved is a valid puzzle too, so the lines after it decide.
size_t joinPlaces(Splitter& lines, size_t place, const ReadOptions& options) {
  Line joined = lines[place];
  bool isOpen = hasOpenCell(joined);
  size_t used = 1;
  for (; joined.width() < candidatePlaces && continuesPlaces(lines[place + used], joined.width());
       ++used) {
    isOpen = isOpen || hasOpenCell(lines[place + used]);
    appendCells(joined, lines[place + used]);
  }
  if (used == 1 || (!isOpen && !isValid(joined, options))) return 1;
  if (joined.width() != candidatePlaces) {
    joined.fault = concat("the candidates on ", used, " lines have ", joined.width(),
                          " places, but a 9x9 grid has ", candidatePlaces);
  } else if (used == classicSide && lines[place].width() == classicCells &&
             !fillWholeGrids(lines, place)) {
    joined.fault =
        "these nine lines of candidates may be one grid, or parts of two, as a line is "
        "missing or extra; part the grids with an empty line";
  }
  lines[place] = std::move(joined);
  return used;
}

// Only a grid in letters is long enough to be wrapped, so no other waits for the next line.
bool mayBeWrapped(const Line& line) {
  constexpr size_t widestPage = 132;
  const bool isPiece = line.width() <= widestPage && sideHolding(line.width()) == 0;
  if (line.kind != Kind::puzzle || line.spacing != Spacing::none || !isPiece) return false;
  return count_if(line.cells, [](Text cell) { return isValueLetter(cell[0]); }) > 1;
}

// Lines of equal width, and perhaps a shorter one, that make a valid puzzle.
size_t joinPieces(Splitter& lines, size_t place, const ReadOptions& options) {
  Line joined = lines[place];
  const size_t width = joined.width();
  for (size_t next = place + 1; joined.width() < largestSide * largestSide; ++next) {
    const Line& piece = lines[next];
    if (piece.width() == 0 || piece.width() > width) break;
    appendCells(joined, piece);
    if (sideHolding(joined.width()) > largestDigit && isValid(joined, options)) {
      lines[place] = std::move(joined);
      return next + 1 - place;
    }
    if (piece.width() < width) break;
  }
  return 1;
}

}  // namespace

size_t joinWrappedLines(Splitter& lines, size_t place, const ReadOptions& options) {
  if (lines[place].key.column != 0) return 1;
  if (startsPlaces(lines[place])) return joinPlaces(lines, place, options);
  return mayBeWrapped(lines[place]) ? joinPieces(lines, place, options) : 1;
}

}  // namespace backtrack::sudoku::detail
