// Place so many stars in each row, each column and each region. No two touch, not even at a corner.

#include <backtrack/problems/pencil.hpp>
#include <map>

namespace backtrack::pencil {

csp::Puzzle starbattle(const Sheet& sheet) {
  const csp::Rectangle regionOf = gridOf(sheet);
  csp::Puzzle puzzle{.valueNames = {"empty", "a star"}};
  const csp::Rectangle stars(puzzle.model, sheet.rows, sheet.columns);
  const auto hasItsStars = [&](const auto& cells) { return csp::sum(cells) == sheet.stars; };

  for (int row = 0; row < sheet.rows; ++row)
    puzzle.model.require(hasItsStars(stars.row(row)), printing::concat("row ", row + 1));
  for (int column = 0; column < sheet.columns; ++column)
    puzzle.model.require(hasItsStars(stars.column(column)),
                         printing::concat("column ", column + 1));
  std::map<int, std::vector<csp::Place>> regions;
  std::vector<csp::Condition> apart;
  for (const csp::Place cell : stars.places()) {
    regions[regionOf[cell]].push_back(cell);
    apart.push_back(csp::sum(stars.block(cell, 2, 2)) <= 1);
  }
  puzzle.model.require(csp::allOf(apart), "stars do not touch");
  for (const auto& [number, cells] : regions)
    puzzle.addClue(hasItsStars(stars.at(cells)), "the region at ", cells.front());

  puzzle.model.drawAs([=](const csp::Known& known) {
    Picture picture = stars.draw(known, Picture::Shape::star);
    for (std::size_t cell = 0; cell < picture.cells.size(); ++cell)
      picture.cells[cell].region = sheet.cells[cell] + 1;
    return picture;
  });
  return puzzle;
}

}  // namespace backtrack::pencil
