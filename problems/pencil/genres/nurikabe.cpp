// Shade a sea that hangs together, and has no pool of 2 by 2 cells. Each island of white cells has
// one number, which is its size.

#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

csp::Puzzle nurikabe(const Sheet& sheet) {
  using csp::Place;
  const csp::Rectangle numbers = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"land", "sea"}};
  csp::Model& model = puzzle.model;
  const csp::Rectangle sea(model, sheet.rows, sheet.columns);
  puzzle.cells.assign(sea.begin(), sea.end());

  model.require(csp::connected(sea.graph(), sea), "the sea hangs together");
  for (const auto& pool : sea.blocks(2, 2))
    model.require(!csp::allOf(pool), printing::concat("no pool at ", pool.places().front()));
  auto owners = sea.map([&](Place cell) { return csp::Expr(sea[cell]); });
  for (const Place clue : numbers.places()) {
    if (numbers[clue] == blank) continue;
    const int reach = numbers[clue] == hidden ? sheet.rows + sheet.columns : numbers[clue] - 1;
    const auto island = sea.around(clue, reach).map([&](Place cell) -> csp::Condition {
      return distance(cell, clue) <= reach ? csp::Condition(model.boolean()) : false;
    });
    std::vector<csp::Condition> parts{island[clue], csp::connected(island.graph(), island)};
    if (numbers[clue] != hidden) parts.push_back(csp::sum(island) == numbers[clue]);
    for (const Place cell : island.places()) {
      owners[cell] += island[cell];
      for (const Place way : Place::directions) {
        if (sea.contains(cell + way))
          parts.push_back(!island[cell] || island.valueOr(cell + way, false) || sea[cell + way]);
      }
    }
    puzzle.addClue(csp::allOf(parts), "the island at ", clue);
  }
  for (const Place cell : sea.places())
    model.require(owners[cell] == 1, printing::concat(cell, " is sea or in one island"));

  model.drawAs([=](const csp::Known& known) { return withClues(sea.draw(known), sheet); });
  return puzzle;
}

}  // namespace backtrack::pencil
