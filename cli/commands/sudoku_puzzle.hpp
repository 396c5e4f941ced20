#pragma once

#include <backtrack/csp.hpp>
#include <backtrack/problems/sudoku/text.hpp>

namespace backtrack::commands {

/// A Sudoku as rules and clues, for a setter's questions.
inline csp::Puzzle puzzleOf(const sudoku::Entry& entry) {
  using printing::concat;
  const sudoku::Grid& grid = entry.grid;
  const std::string alphabet = entry.notation.alphabet;
  const auto side = static_cast<int>(grid.box.side());
  const auto boxRows = static_cast<int>(grid.box.rows);
  const auto boxColumns = static_cast<int>(grid.box.columns);
  csp::Puzzle puzzle{.valueNames = {""}};
  for (int value = 1; value <= side; ++value)
    puzzle.valueNames.push_back(alphabet.empty() ? concat(value) : alphabet.substr(value - 1, 1));
  const csp::Rectangle cells(puzzle.model, side, side, 1, side);

  for (int i = 0; i < side; ++i)
    puzzle.model.require(csp::allDifferent(cells.row(i)), concat("row ", i + 1));
  for (int i = 0; i < side; ++i)
    puzzle.model.require(csp::allDifferent(cells.column(i)), concat("column ", i + 1));
  for (int i = 0; i < side; ++i) {
    const auto box =
        cells.block({i / boxRows * boxRows, i % boxRows * boxColumns}, boxRows, boxColumns);
    puzzle.model.require(csp::allDifferent(box), concat("box ", i + 1));
  }
  for (const csp::Place cell : cells.places()) {
    const std::size_t index = cells.indexOf(cell);
    if (const int given = grid.cells[index]; given != 0) {
      puzzle.addClue(cells[cell] == given, "the ", puzzle.valueNames[given], " at ", cell);
      continue;
    }
    std::vector<csp::Condition> marks;
    for (const int value : sudoku::candidatesOf(grid, index)) marks.push_back(cells[cell] == value);
    if (std::ssize(marks) < side) puzzle.addClue(csp::anyOf(marks), "the candidates at ", cell);
  }

  puzzle.model.drawAs([=, names = puzzle.valueNames](const csp::Known& known) {
    Picture picture{.columns = grid.box.side(),
                    .boxRows = grid.box.rows,
                    .boxColumns = grid.box.columns,
                    .trackers = {{.first = 1}}};
    for (const csp::Var& x : cells) {
      std::vector<std::string> words;
      for (const int value : known[x]) words.push_back(names[value]);
      const bool isGiven = grid.cells[picture.cells.size()] != 0;
      Picture::Cell& cell = picture.cells.emplace_back(
          known.value(x) ? Picture::Cell{words[0]} : Picture::Cell::ofCandidates(words));
      cell.mark = isGiven ? Picture::Mark::given : Picture::Mark::placed;
    }
    return picture;
  });
  return puzzle;
}

}  // namespace backtrack::commands
