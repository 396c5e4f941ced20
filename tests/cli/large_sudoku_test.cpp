#include <backtrack/backtrack.hpp>
#include <set>

#include "cli/commands/learning_sudoku.hpp"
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

TEST_F(LargeSudoku, ListsAndCountsWhereItsOwnSearchGetsNowhere) {
  const std::string hard = puzzleOf(9);
  const std::string list = "backtrack sudoku --format line --all " + hard;
  const std::string listed = out(list + " --limit 300 --threads 1");
  const auto solutions = linesOf(listed);
  EXPECT_EQ(std::set(solutions.begin(), solutions.end()).size(), 300U);
  for (const std::string& solution : solutions) EXPECT_TRUE(solves(solution, hard));
  EXPECT_EQ(out(list + " --limit 300 --threads 3"), listed);
  EXPECT_EQ(out(list + " " + hard + " --limit 300"), listed + listed);
  EXPECT_TRUE(listed.starts_with(out(list + " --limit 2")));
  EXPECT_EQ(out("backtrack sudoku --count --limit 300 " + hard), "300\n");
  EXPECT_EQ(out("backtrack sudoku --count --limit 300 " + hard + " " + hard), "300\n300\n");

  const Ran stored = run(list + " --checkpoint c --max-nodes 6000");
  EXPECT_EQ(stored.status, 3);
  EXPECT_THAT(stored.err, testing::HasSubstr("--checkpoint keeps to the plain search"));
}

// With next to no patience, learning is asked all over the tree.
TEST(LearningSudoku, LosesAndRepeatsNoSolutionWheneverLearningIsAsked) {
  using namespace backtrack;
  const auto cellsOf = [](auto grids) {
    std::vector<std::vector<std::uint8_t>> all;
    for (const sudoku::Grid& grid : grids) all.push_back(grid.cells);
    return all;
  };
  std::size_t most = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    sudoku::Grid puzzle = *first(shuffled(Sudoku({{2, 3}, std::vector<std::uint8_t>(36)}), seed));
    for (std::uint8_t& cell : puzzle.cells) {
      if (random.below(4) != 0) cell = 0;
      puzzle.candidates.push_back(0b1111110 & ~(random.below(6) == 0 ? 2U << random.below(6) : 0));
    }
    const auto plain = cellsOf(solutions(Sudoku(puzzle)));
    most = std::max(most, plain.size());
    for (const std::uint64_t patience : {3, 12, 40}) {
      const commands::LearningSudoku model(puzzle, {}, patience);
      const auto listed = cellsOf(solutions(model));
      EXPECT_THAT(std::multiset(listed.begin(), listed.end()),
                  std::multiset(plain.begin(), plain.end()));
      EXPECT_EQ(cellsOf(solutions(model, Threads{3})), listed);
    }
  }
  EXPECT_GT(most, 128U);  // more than learning lists in one go
}

}  // namespace large_sudoku_test
