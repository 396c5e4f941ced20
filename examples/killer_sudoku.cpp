// Sums and allDifferent: Killer Sudoku. Each line of the file is a cage, as in "15 r1c3 r1c4 r2c3".

#include <sstream>

#include "answer.hpp"

namespace killer {

using namespace examples;
using backtrack::printing::concat;

struct Cage {
  int total = 0;
  std::vector<int> cells;
};

std::string nameOf(int cell) { return concat("r", cell / 9 + 1, "c", cell % 9 + 1); }

std::vector<csp::Var> state(csp::Model& model, const std::vector<Cage>& cages) {
  std::vector<csp::Var> grid;
  std::vector<std::vector<csp::Var>> units(27);
  for (int r = 0; r < 9; ++r) {
    for (int c = 0; c < 9; ++c) {
      grid.push_back(model.var(1, 9, nameOf(9 * r + c)));
      for (const int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) units[unit].push_back(grid.back());
    }
  }
  for (int unit = 0; unit < 27; ++unit) {
    model.require(csp::allDifferent(units[unit]) && csp::sum(units[unit]) == 45,
                  concat(std::array{"row ", "column ", "box "}[unit / 9], unit % 9 + 1));
  }
  for (const Cage& cage : cages) {
    const auto cells = cage.cells | std::views::transform([&](int cell) { return grid[cell]; });
    model.require(csp::allDifferent(cells) && csp::sum(cells) == cage.total,
                  concat("the cage of ", cage.total, " at ", nameOf(cage.cells[0])));
  }
  return grid;
}

std::vector<Cage> readCages(const std::string& text) {
  std::vector<Cage> cages;
  int number = 0;
  for (std::string line : linesOf(text)) {
    const std::string where = "line " + std::to_string(++number) + ": ";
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
    const std::vector<csp::Var> grid = state(model, cages);
    return answer(run, model, grid, check, [&](const csp::Solution& solution) {
      Picture picture{.columns = 9, .boxRows = 3, .boxColumns = 3};
      for (const int digit : solution) picture.cells.push_back({std::to_string(digit)});
      for (std::size_t cage = 0; cage < cages.size(); ++cage) {
        for (const int cell : cages[cage].cells) picture.cells[cell].region = cage + 1;
      }
      return picture;
    });
  });
}
