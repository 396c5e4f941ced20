// Sums and allDifferent: Killer Sudoku. Each line of the file is a cage, as in "15 r1c3 r1c4 r2c3".
// Or the file is one string that starts with "3x3::k:", as these puzzles are shared.

#include <backtrack/cli.hpp>
#include <backtrack/csp.hpp>
#include <backtrack/problems/line_reader.hpp>
#include <map>
#include <sstream>

namespace killer {

namespace csp = backtrack::csp;
using backtrack::Picture;
using backtrack::printing::concat;

struct Cage {
  int total = 0;
  std::vector<csp::Place> cells;
};

csp::Puzzle state(const std::vector<Cage>& cages) {
  csp::Puzzle puzzle;
  const csp::Rectangle board(puzzle.model, 9, 9, 1, 9);
  const auto house = [&](const csp::Rectangle<csp::Var>& cells, const std::string& name) {
    puzzle.model.require(csp::allDifferent(cells), name);
    puzzle.model.require(csp::sum(cells) == 45, name + " adds up to 45");
  };
  for (int i = 0; i < 9; ++i) house(board.row(i), concat("row ", i + 1));
  for (int i = 0; i < 9; ++i) house(board.column(i), concat("column ", i + 1));
  for (int i = 0; i < 9; ++i)
    house(board.block({i / 3 * 3, i % 3 * 3}, 3, 3), concat("box ", i + 1));
  for (const auto& [total, places] : cages) {
    const std::vector<csp::Var> cells = board.at(places);
    puzzle.addClue(csp::allDifferent(cells) && csp::sum(cells) == total, "the cage of ", total,
                   " at ", places[0]);
  }

  puzzle.model.drawAs([=](const csp::Known& known) {
    Picture picture = board.draw(known);
    picture.boxRows = picture.boxColumns = 3;
    for (std::size_t region = 1; const auto& [total, cells] : cages) {
      for (const csp::Place cell : cells) picture.cells[board.indexOf(cell)].region = region;
      picture.cells[board.indexOf(cells[0])].note = std::to_string(total);
      ++region;
    }
    return picture;
  });
  return puzzle;
}

/// After its head the string has a number for each cell: 256 times its cage's sum, plus a number
/// for the cage. A cell with the sum 0 is in no cage.
std::vector<Cage> readString(const std::string& text) {
  const std::string head = "3x3::k:";
  if (!text.starts_with(head))
    throw std::runtime_error("only strings that start with " + head + " are read");
  std::map<std::int64_t, Cage> cages;
  std::istringstream fields(text.substr(head.size()));
  int cell = 0;
  for (std::string field; std::getline(fields, field, ':'); ++cell) {
    const csp::Place place{cell / 9, cell % 9};
    const auto number = backtrack::cli::parseNumber<std::int64_t>(concat("the number of ", place),
                                                                  field, {0, 46 * 256 - 1});
    if (number < 256) continue;
    Cage& cage =
        cages.try_emplace(number % 256, Cage{static_cast<int>(number / 256), {}}).first->second;
    if (cage.total != number / 256)
      throw std::runtime_error(concat(place, " gives its cage a second sum"));
    cage.cells.push_back(place);
  }
  if (cell != 81) throw std::runtime_error(concat("the string has ", cell, " cells, and not 81"));
  const auto all = cages | std::views::values;
  return {all.begin(), all.end()};
}

std::vector<Cage> readCages(const std::string& text) {
  std::vector<Cage> cages;
  backtrack::LineReader lines(text);
  while (const auto next = lines.next()) {
    std::string line(*next);
    const std::string where = "line " + std::to_string(lines.lineNumber()) + ": ";
    std::ranges::replace_if(
        line, [](char c) { return c == ',' || c == ':' || c == '='; }, ' ');
    std::istringstream words(line.substr(0, line.find('#')));
    std::string word;
    if (!(words >> word)) continue;
    Cage& cage = cages.emplace_back();
    cage.total = static_cast<int>(
        backtrack::cli::parseNumber<std::int64_t>(where + "a cage's sum", word, {1, 45}));
    while (words >> word) {
      const auto isAxis = [&](int at, char letter) {
        return (word[at] | ' ') == letter && word[at + 1] >= '1' && word[at + 1] <= '9';
      };
      if (word.size() != 4 || !isAxis(0, 'r') || !isAxis(2, 'c'))
        throw std::runtime_error(where + "expected cells from r1c1 to r9c9");
      const csp::Place cell{word[1] - '1', word[3] - '1'};
      if (std::ranges::count(cage.cells, cell) > 0)
        throw std::runtime_error(where + "a cell is listed twice");
      cage.cells.push_back(cell);
    }
    if (cage.cells.empty()) throw std::runtime_error(where + "the cage has no cells");
  }
  if (cages.empty()) throw std::runtime_error("there is no cage, such as '3 r1c1 r1c2'");
  return cages;
}

/// A string may have been broken over several lines.
std::vector<Cage> read(const std::string& text) {
  std::string joined;
  backtrack::LineReader lines(text);
  while (const auto line = lines.next()) joined += line->substr(0, line->find('#'));
  std::erase_if(joined, [](char c) { return c == ' ' || c == '\t'; });
  return joined.starts_with("3x3:") ? readString(joined) : readCages(text);
}

}  // namespace killer

int main(int argc, char** argv) {
  std::string text;
  backtrack::cli::Command command(
      "killer_sudoku", "Solves a Sudoku in which cages of different digits have given sums.");
  command.input("FILE", text, "a cage on each line, as in: 15 r1c3 r1c4 r2c3; or a 3x3::k: string");
  return command.solve(argc, argv, [&] { return killer::state(killer::read(text)); });
}
