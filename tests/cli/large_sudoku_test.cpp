#include <backtrack/random.hpp>
#include <set>

#include "support/shell.hpp"

namespace large_sudoku_test {

using namespace support;
using LargeSudoku = ShellTest;

std::string puzzleOf(std::uint64_t seed) {
  backtrack::Random random(seed);
  std::string cells;
  for (int cell = 0; cell < 625; ++cell) {
    const int row = cell / 25;
    cells += random.below(100) < 43
                 ? "123456789ABCDEFGHIJKLMNOP"[(row % 5 * 5 + row / 5 + cell) % 25]
                 : '.';
  }
  return cells;
}

bool solves(const std::string& solution, const std::string& puzzle) {
  std::set<std::pair<int, char>> seen;
  for (int cell = 0; cell < 625; ++cell) {
    if (solution.at(cell) == '.' || (puzzle[cell] != '.' && puzzle[cell] != solution[cell]))
      return false;
    for (const int unit : {cell / 25, 25 + cell % 25, 50 + cell / 125 * 5 + cell % 25 / 5})
      seen.emplace(unit, solution[cell]);
  }
  return seen.size() == 3UL * 625;
}

TEST_F(LargeSudoku, TurnsToLearningWhereItsOwnSearchGetsNowhere) {
  const std::string hard = puzzleOf(9);
  const std::string easy = puzzleOf(2);
  const std::string sudoku = "backtrack sudoku --format line ";
  EXPECT_EQ(run(sudoku + "--method propagate --max-nodes 10000 " + hard).status, 3);
  const std::string learnt = out(sudoku + hard);
  EXPECT_TRUE(solves(learnt, hard));
  EXPECT_EQ(out(sudoku + "--check " + hard), "multiple\n");
  EXPECT_EQ(run(sudoku + "--max-nodes 5010 " + hard + " " + hard).status, 3);

  const std::string quick = out(sudoku + "--method propagate " + easy);
  EXPECT_EQ(out(sudoku + easy), quick);
  EXPECT_EQ(out(sudoku + "--threads 2 " + hard + " " + easy + " " + hard), learnt + quick + learnt);
}

}  // namespace large_sudoku_test
