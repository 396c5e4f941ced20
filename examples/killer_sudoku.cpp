// Sums and allDifferent: Killer Sudoku. Each line of the file is a cage, as in "15 r1c3 r1c4 r2c3".

#include <backtrack/problems/line_reader.hpp>
#include <sstream>

#include "answer.hpp"
#include "board.hpp"

namespace killer {

using namespace examples;
using backtrack::printing::concat;

struct Cage {
  int total = 0;
  std::vector<int> cells;
};

/// A row, a column or a box is a cage of 45.
Board state(csp::Model& model, const std::vector<Cage>& cages) {
  Board board(model, 9, 9, 1, 9);
  const auto cage = [&](const Board::Cells& cells, int total, const auto&... name) {
    model.require(csp::allDifferent(cells) && csp::sum(cells) == total, concat(name...));
  };
  for (int i = 0; i < 9; ++i) cage(board.row(i), 45, "row ", i + 1);
  for (int i = 0; i < 9; ++i) cage(board.column(i), 45, "column ", i + 1);
  for (int i = 0; i < 9; ++i) cage(board.block(i / 3 * 3, i % 3 * 3, 3, 3), 45, "box ", i + 1);
  for (const auto& [total, cells] : cages)
    cage(board.at(cells), total, "the cage of ", total, " at ", board.nameOf(cells[0]));
  return board;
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
      const int cell = 9 * (word[1] - '1') + word[3] - '1';
      if (std::ranges::count(cage.cells, cell) > 0)
        throw std::runtime_error(where + "a cell is listed twice");
      cage.cells.push_back(cell);
    }
    if (cage.cells.empty()) throw std::runtime_error(where + "the cage has no cells");
  }
  if (cages.empty()) throw std::runtime_error("there is no cage, such as '3 r1c1 r1c2'");
  return cages;
}

}  // namespace killer

int main(int argc, char** argv) {
  using namespace killer;
  std::string text;
  bool check = false;
  backtrack::cli::Command command(
      "killer_sudoku", "Solves a Sudoku in which cages of different digits have given sums.");
  command.input("FILE", text, "a cage on each line, as in: 15 r1c3 r1c4 r2c3");
  return offerCheck(command, check).run(argc, argv, [&](Run& run) {
    const std::vector<Cage> cages = readCages(text);
    csp::Model model;
    const Board board = state(model, cages);
    return answer(run, model, board.cells(), check, [&](const csp::Solution& solution) {
      Picture picture{.columns = 9, .boxRows = 3, .boxColumns = 3};
      for (const int digit : solution) picture.cells.push_back({std::to_string(digit)});
      for (std::size_t cage = 0; cage < cages.size(); ++cage) {
        for (const int cell : cages[cage].cells) picture.cells[cell].region = cage + 1;
      }
      return picture;
    });
  });
}
