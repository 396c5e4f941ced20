// Join the islands into one group by straight bridges that do not cross. At most two bridges join
// the same islands, and a number says how many end at its island.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle hashi(const Sheet& sheet) {
  using csp::Place;
  const csp::Rectangle islands = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"empty", "a single bridge", "a double bridge"}};
  const csp::Edges bridges(puzzle.model, sheet.rows, sheet.columns, csp::Points::centres, 2);

  std::vector<csp::Condition> isUsed;
  for (const Place cell : islands.places()) {
    const auto to = [&](Place way) { return bridges.leaving(cell, way); };
    const int number = islands[cell];
    isUsed.push_back(number != blank ? true : to(Place::left) > 0 || to(Place::up) > 0);
    if (number >= 0)
      puzzle.addClue(csp::sum(bridges.round(cell)) == number, "the ", number, " at ", cell);
    if (number != blank) continue;
    puzzle.model.require(to(Place::left) == to(Place::right) && to(Place::up) == to(Place::down) &&
                             (to(Place::left) == 0 || to(Place::up) == 0),
                         printing::concat("bridges go straight over ", cell, ", and do not cross"));
  }
  const auto isBuilt = bridges | std::views::transform([](const csp::Var& x) { return x > 0; });
  puzzle.model.require(csp::connected(bridges.graph(), isUsed, isBuilt),
                       "the islands hang together");

  puzzle.model.drawAs([=](const csp::Known& known) {
    return withClues(bridges.draw(known), sheet, Picture::Shape::whiteCircle);
  });
  return puzzle;
}

}  // namespace backtrack::pencil
