// Draw one loop along the sides of the cells. A number says how many sides of its cell are on it.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle slitherlink(const Sheet& sheet) {
  const csp::Rectangle numbers = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"off", "on"}};
  const csp::Edges sides(puzzle.model, sheet.rows, sheet.columns, csp::Points::corners);

  puzzle.model.require(csp::singleLoop(sides.graph(), sides), "one loop");
  for (const csp::Place cell : numbers.places()) {
    const int number = numbers[cell];
    if (number < 0) continue;
    puzzle.addClue(csp::sum(sides.round(cell)) == number, "the ", number, " at ", cell);
  }

  puzzle.model.drawAs([=](const csp::Known& known) { return withClues(sides.draw(known), sheet); });
  return puzzle;
}

}  // namespace backtrack::pencil
