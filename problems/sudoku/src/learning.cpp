#include <backtrack/csp/solve.hpp>
#include <backtrack/problems/sudoku/learning.hpp>

namespace backtrack::sudoku {
namespace {

struct Placement {
  std::size_t cell;
  int value;
};

/// The four demands that a placement meets: its cell's, and its value's in a row, a column and a
/// box.
std::array<std::size_t, 4> demandsMetBy(Box box, Placement placement) {
  const std::size_t side = box.side();
  const std::size_t row = placement.cell / side;
  const std::size_t column = placement.cell % side;
  const auto inUnit = [&](std::size_t kind, std::size_t unit) {
    return (kind * side + unit) * side + placement.value - 1;
  };
  return {placement.cell, inUnit(1, row), inUnit(2, column),
          inUnit(3, row / box.rows * box.rows + column / box.columns)};
}

}  // namespace

Result<std::vector<Grid>> solveByLearning(const Grid& puzzle, const Limits& limits) {
  validate(puzzle);
  std::vector<bool> met(4 * puzzle.cells.size());
  for (std::size_t cell = 0; cell < puzzle.cells.size(); ++cell) {
    if (puzzle.cells[cell] == 0) continue;
    for (const std::size_t demand : demandsMetBy(puzzle.box, {cell, puzzle.cells[cell]}))
      met[demand] = true;
  }

  csp::Model model;
  std::vector<Placement> placements;
  std::vector<csp::Var> made;
  std::vector<std::vector<csp::Condition>> ways(met.size());
  for (std::size_t cell = 0; cell < puzzle.cells.size(); ++cell) {
    for (const int value : candidatesOf(puzzle, cell)) {
      const auto demands = demandsMetBy(puzzle.box, {cell, value});
      if (std::ranges::any_of(demands, [&](std::size_t demand) { return met[demand]; })) continue;
      placements.push_back({cell, value});
      const csp::Condition isMade = made.emplace_back(model.var(0, 1)) == 1;
      for (const std::size_t demand : demands) ways[demand].push_back(isMade);
    }
  }
  for (std::size_t demand = 0; demand < met.size(); ++demand) {
    if (!met[demand]) model.require(csp::anyOf(ways[demand]));
    model.require(csp::sum(ways[demand]) <= 1);
  }

  std::vector<Grid> grids;
  auto found = csp::enumerate(model, made, limits);
  for (const csp::Solution& solution : found) {
    Grid& grid = grids.emplace_back(Grid{puzzle.box, puzzle.cells});
    for (std::size_t index = 0; index < made.size(); ++index) {
      if (solution[made[index]] == 1)
        grid.cells[placements[index].cell] = static_cast<std::uint8_t>(placements[index].value);
    }
  }
  return {std::move(grids), found.status(), found.stats()};
}

}  // namespace backtrack::sudoku
