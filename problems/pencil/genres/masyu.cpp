// Draw one loop through the centres of cells, and through every pearl. It goes straight through a
// white pearl, and turns in a cell next to it. It turns on a black pearl, and in neither cell next
// to it.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle masyu(const Sheet& sheet) {
  using csp::Place;
  const csp::Rectangle pearls = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"off", "on"}};
  const csp::Edges lines(puzzle.model, sheet.rows, sheet.columns, csp::Points::centres);

  puzzle.model.require(csp::singleLoop(lines.graph(), lines), "one loop");
  for (const Place cell : pearls.places()) {
    const auto goes = [&](Place way) { return lines.leaving(cell, way); };
    const auto goesOn = [&](Place way) { return lines.leaving(cell + way, way); };
    const auto passes = [&](Place way) {
      return goes(way) && goes(-way) && !(goesOn(way) && goesOn(-way));
    };
    const auto hasLeg = [&](Place way) {
      return (goes(way) && goesOn(way)) || (goes(-way) && goesOn(-way));
    };
    if (pearls[cell] == whitePearl)
      puzzle.addClue(passes(Place::right) || passes(Place::down), "the white pearl at ", cell);
    if (pearls[cell] == blackPearl)
      puzzle.addClue(hasLeg(Place::right) && hasLeg(Place::down), "the black pearl at ", cell);
  }

  puzzle.model.drawAs([=](const csp::Known& known) { return withClues(lines.draw(known), sheet); });
  return puzzle;
}

}  // namespace backtrack::pencil
