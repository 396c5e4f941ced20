// Divide the grid into regions, and write each region's size in all its cells. Regions of one size
// do not touch along a side.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle fillomino(const Sheet& sheet) {
  const csp::Rectangle numbers = gridOf(sheet);
  csp::Puzzle puzzle;
  const csp::Rectangle sizes(puzzle.model, sheet.rows, sheet.columns, 1,
                             sheet.rows * sheet.columns);

  puzzle.model.require(csp::regionSizes(sizes.graph(), sizes.mapEdges(std::equal_to()), sizes),
                       "a region is as large as its number");
  for (const csp::Place cell : numbers.places()) {
    const int number = numbers[cell];
    if (number >= 0) puzzle.addClue(sizes[cell] == number, "the ", number, " at ", cell);
  }

  puzzle.model.drawAs([=](const csp::Known& known) {
    Picture picture = sizes.draw(known);
    for (const csp::Place cell : sizes.places())
      picture.cells[sizes.indexOf(cell)].region = known.value(sizes[cell]).value_or(0);
    return withClues(std::move(picture), sheet);
  });
  return puzzle;
}

}  // namespace backtrack::pencil
