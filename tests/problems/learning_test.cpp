#include <gmock/gmock.h>

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/queens/any.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/learning.hpp>
#include <backtrack/problems/sudoku/textbook.hpp>
#include <set>

namespace learning_test {

using namespace backtrack;

/// About as many free squares as make a board hardest.
queens::Rules blockedBoard(int n, std::uint64_t seed) {
  queens::Rules rules{.placed = {{0, 0}}};
  Random random(seed);
  for (int square = 1; square < n * n; ++square) {
    if (random.below(100) >= 21) rules.blocked.push_back({square / n, square % n});
  }
  return rules;
}

TEST(QueensByLearning, AnswersWhatItsOwnSearchTakesLongOver) {
  constexpr int n = 36;
  std::set<Status> learnt;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const queens::Rules rules = blockedBoard(n, seed);
    const auto found = queens::findAny(n, rules, 0);
    if (found.stats.nodes > 20'000) learnt.insert(found.status);
    if (!found.value) {
      EXPECT_EQ(found.status, Status::exhausted);
      EXPECT_FALSE(first(queens::FewestFirst(n, rules, 0))) << seed;
      continue;
    }
    EXPECT_EQ(found.value->at(0), 0);
    std::set<std::pair<int, int>> lines;
    for (int row = 0; row < n; ++row) {
      const int column = found.value->at(row);
      lines.insert({{0, column}, {1, row + column}, {2, row - column}});
      EXPECT_EQ(std::ranges::count(rules.blocked, queens::Square{row, column}), 0);
    }
    EXPECT_EQ(lines.size(), 3U * n);
  }
  EXPECT_THAT(learnt, testing::UnorderedElementsAre(Status::exhausted, Status::solutionLimit));
}

TEST(SudokuByLearning, FindsWhatTheOtherSearchesFind) {
  std::size_t total = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const sudoku::Box box = seed % 2 == 0 ? sudoku::Box{2, 3} : sudoku::Box{3, 2};
    sudoku::Grid puzzle = *first(shuffled(Sudoku({box, std::vector<std::uint8_t>(36)}), seed));
    for (std::uint8_t& cell : puzzle.cells) {
      if (random.below(3) != 0) cell = 0;
      puzzle.candidates.push_back(0b1111110 & ~(random.below(8) == 0 ? 2U << random.below(6) : 0));
    }
    const auto cellsOf = [](auto grids) {
      std::multiset<std::vector<std::uint8_t>> all;
      for (const sudoku::Grid& grid : grids) all.insert(grid.cells);
      return all;
    };
    const auto learnt = sudoku::solveByLearning(puzzle, Limits{});
    EXPECT_EQ(learnt.status, Status::exhausted);
    EXPECT_EQ(cellsOf(learnt.value), cellsOf(solutions(Sudoku(puzzle)))) << seed;
    EXPECT_EQ(cellsOf(learnt.value), cellsOf(solutions(TextbookSudoku(puzzle)))) << seed;
    total += learnt.value.size();
  }
  EXPECT_GT(total, 40U);
}

}  // namespace learning_test
