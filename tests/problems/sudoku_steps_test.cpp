// What the Sudoku models say of their nodes.

#include <gmock/gmock.h>

#include <backtrack/backtrack.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/text.hpp>
#include <backtrack/problems/sudoku/textbook.hpp>
#include <set>

namespace sudoku_steps_test {

using namespace backtrack;
using printing::concat;

constexpr const char* hardPuzzle =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

TEST(TextbookSudoku, ListsEveryGridInAscendingOrder) {
  const sudoku::Grid blank{{2, 2}, std::vector<std::uint8_t>(16)};
  std::vector<std::vector<std::uint8_t>> grids;
  for (const auto& grid : solutions(checked(TextbookSudoku(blank)))) {
    EXPECT_FALSE(sudoku::findClash(grid));
    grids.push_back(grid.cells);
  }
  EXPECT_EQ(std::set(grids.begin(), grids.end()).size(), 288U);  // OEIS A107739
  EXPECT_TRUE(std::ranges::is_sorted(grids));
  EXPECT_THROW(TextbookSudoku(blank, "AB"), std::invalid_argument);
  EXPECT_THROW(Sudoku(blank, "AB"), std::invalid_argument);
}

TEST(SudokuConsequences, NameEveryCandidateThatIsLostAndEveryDeadEnd) {
  std::vector<std::vector<int>> candidates;  // how many, for each node of the path and each cell
  bool saidToFail = false;
  int deadEnds = 0;
  const auto check = [&](const Step<Sudoku>& step) {
    if (step.event == Event::fail) ++deadEnds;
    EXPECT_EQ(std::exchange(saidToFail, false), step.event == Event::fail);
    if (step.event != Event::enter) return;
    const auto& cells = step.model.state().cells;
    const auto [forced, failure] = step.model.consequences();
    saidToFail = !failure.empty();
    candidates.resize(step.depth);
    auto& now = candidates.emplace_back(81);
    for (std::size_t cell = 0; cell < 81; ++cell) {
      for (int value = 1; value <= 9; ++value)
        now[cell] += step.model.isSafe({cell, value}) ? 1 : 0;
    }
    if (step.depth == 0 || saidToFail || step.model.isSolution()) return;

    std::set<std::size_t> named;
    std::set<std::size_t> changed;
    for (const Remark& remark : std::span(forced).first(forced.size() - 1)) {
      named.insert(remark.cells.begin(), remark.cells.end());
    }
    for (std::size_t cell = 0; cell < 81; ++cell) {
      if (cells[cell] == 0 && now[cell] != candidates[step.depth - 1][cell]) changed.insert(cell);
    }
    EXPECT_EQ(named, changed);
    EXPECT_EQ(forced.back().cells, std::vector{step.model.choices().front().cell});
    EXPECT_EQ(forced.back().text.starts_with("only"), step.model.choices().size() == 1);
  };
  EXPECT_EQ(count(Sudoku(sudoku::parse(hardPuzzle)), check).value, 1U);
  EXPECT_GT(deadEnds, 10);
}

TEST(SudokuConsequences, SayWhyTheCluesAloneFail) {
  const auto why = [](const char* puzzle) {
    return Sudoku(sudoku::parse(puzzle), "ABCD").consequences().failure.back().text;
  };
  EXPECT_EQ(why("12.....3..4....."), "row 1, column 3 has no value left");
}

TEST(FastSudoku, NamesTheValueThatItPlaces) {
  FastSudoku model(sudoku::parse(hardPuzzle));
  const int digit = *model.choices().begin();
  const auto [text, cells] = model.describe(digit);
  ASSERT_TRUE(model.apply(digit));
  const std::size_t cell = cells.at(0);
  EXPECT_EQ(text,
            concat(model.state().cells[cell], " in row ", cell / 9 + 1, ", column ", cell % 9 + 1));
}

}  // namespace sudoku_steps_test
