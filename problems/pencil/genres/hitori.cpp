// Shade cells so that no number is left twice in a row or a column. No two shaded cells touch along
// a side, and the white cells hang together.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle hitori(const Sheet& sheet) {
  const csp::Rectangle numbers = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"white", "shaded"}};
  const csp::Rectangle shaded(puzzle.model, sheet.rows, sheet.columns);
  const auto white = shaded.map([&](csp::Place cell) { return !shaded[cell]; });

  puzzle.model.require(csp::connected(white.graph(), white), "the white cells hang together");
  puzzle.model.require(csp::allOf(white.mapEdges(std::logical_or())), "shaded cells do not touch");
  for (const csp::Place cell : numbers.places()) {
    for (const csp::Place way : {csp::Place::right, csp::Place::down}) {
      for (csp::Place twin = cell + way; numbers.contains(twin); twin = twin + way) {
        if (numbers[twin] != numbers[cell] || numbers[cell] < 0) continue;
        puzzle.addClue(shaded[cell] || shaded[twin], "the ", numbers[cell], "s at ", cell, " and ",
                       twin);
      }
    }
  }

  puzzle.model.drawAs(
      [=](const csp::Known& known) { return withClues(shaded.draw(known), sheet); });
  return puzzle;
}

}  // namespace backtrack::pencil
