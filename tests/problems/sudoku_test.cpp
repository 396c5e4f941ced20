#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/generate.hpp>
#include <backtrack/stop.hpp>
#include <chrono>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "support/targets.hpp"

namespace sudoku_test {

using support::onEveryTarget;
using namespace backtrack;
using namespace backtrack::sudoku;

using Cells = std::vector<std::uint8_t>;
using Solutions = std::multiset<std::string>;

static_assert(Splittable<Sudoku> && Splittable<FastSudoku>);
static_assert(DescribesChoices<Sudoku> && DrawsState<Sudoku>);

Grid parse(const std::string& text, Box box = {}) {
  Grid grid{box};
  for (const char symbol : text) {
    grid.cells.push_back(static_cast<std::uint8_t>(symbol == '.' ? 0 : symbol - '0'));
  }
  return grid;
}

Grid emptyGrid(Box box) { return {box, Cells(box.side() * box.side())}; }

Grid randomSolution(Box box, Random& random) {
  return first(shuffled(Sudoku(emptyGrid(box)), random.next())).value();
}

/// Writes a random value into a random cell, unless it would clash.
void scribble(Grid& grid, Random& random) {
  std::uint8_t& cell = grid.cells[random.below(grid.cells.size())];
  const auto value = static_cast<std::uint8_t>(1 + random.below(grid.box.side()));
  const std::uint8_t before = std::exchange(cell, value);
  if (findClash(grid)) cell = before;
}

/// About `percent` of a solution, often with a wrong clue: it may have any number of solutions.
Grid randomPuzzle(Box box, std::uint64_t percent, Random& random) {
  Grid grid = randomSolution(box, random);
  for (std::uint8_t& cell : grid.cells) {
    if (random.below(100) >= percent) cell = 0;
  }
  for (auto tries = random.below(5); tries > 0; --tries) scribble(grid, random);
  return grid;
}

bool fits(const Grid& grid, std::size_t cell, std::size_t value) {
  const std::size_t side = grid.box.side();
  const std::size_t row = cell / side;
  const std::size_t column = cell % side;
  const std::size_t corner = cell - row % grid.box.rows * side - column % grid.box.columns;
  for (std::size_t i = 0; i < side; ++i) {
    const std::size_t inBox = corner + i / grid.box.columns * side + i % grid.box.columns;
    for (const std::size_t other : {row * side + i, i * side + column, inBox}) {
      if (grid.cells[other] == value) return false;
    }
  }
  return true;
}

/// Every value in every blank, in reading order.
Solutions bruteForce(Grid grid, Solutions found = {}) {
  const auto blank = std::ranges::find(grid.cells, 0);
  if (blank == grid.cells.end()) found.emplace(grid.cells.begin(), grid.cells.end());
  for (std::uint8_t value = 1; blank != grid.cells.end() && value <= grid.box.side(); ++value) {
    const std::size_t cell = blank - grid.cells.begin();
    const bool isAllowed = grid.candidates.empty() || (grid.candidates[cell] >> value & 1) != 0;
    if (!isAllowed || !fits(grid, cell, value)) continue;
    *blank = value;
    found = bruteForce(grid, std::move(found));
    *blank = 0;
  }
  return found;
}

template <class Model>
Solutions allSolutions(const Grid& puzzle) {
  Solutions found;
  for (const auto& grid : solutions(Model(puzzle)))
    found.emplace(grid.cells.begin(), grid.cells.end());
  return found;
}

template <class Model>
auto choicesOf(const Model& model) {
  std::vector<typename Model::Choice> choices;
  for (const auto choice : model.choices()) choices.push_back(choice);
  return choices;
}

template <class Model>
std::string refusal(const Grid& grid) {
  try {
    const Model model(grid);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

template <class Model>
class SudokuModels : public testing::Test {};
using Models = testing::Types<Sudoku, FastSudoku>;
TYPED_TEST_SUITE(SudokuModels, Models, );

TYPED_TEST(SudokuModels, AgreeWithBruteForce) {
  Random random(1);
  std::array<int, 3> verdicts{};
  for (int round = 0; round < 150; ++round) {
    const Grid puzzle = randomPuzzle({3, 3}, 45 + random.below(20), random);
    const auto expected = bruteForce(puzzle);
    ASSERT_EQ(allSolutions<TypeParam>(puzzle), expected) << "round " << round;
    ++verdicts[std::min<std::size_t>(expected.size(), 2)];
  }
  for (const int seen : verdicts) EXPECT_GT(seen, 10);
}

TYPED_TEST(SudokuModels, GiveEachBlankOneOfItsCandidates) {
  Random random(7);
  std::array<int, 3> verdicts{};
  for (int round = 0; round < 100; ++round) {
    Grid puzzle = randomPuzzle({3, 3}, 50 + random.below(10), random);
    puzzle.candidates.assign(81, 0b11'1111'1110);
    for (auto erased = random.below(30); erased > 0; --erased) {
      puzzle.candidates[random.below(81)] &= ~(2U << random.below(9));
    }
    const auto expected = bruteForce(puzzle);
    ASSERT_EQ(allSolutions<TypeParam>(puzzle), expected) << "round " << round;
    ++verdicts[std::min<std::size_t>(expected.size(), 2)];
  }
  for (const int seen : verdicts) EXPECT_GT(seen, 0);
}

TYPED_TEST(SudokuModels, ABlankWithNoCandidateLeavesNoSolution) {
  Grid grid = emptyGrid({3, 3});
  grid.candidates.assign(81, 0b11'1111'1110);
  grid.candidates[40] = 0;
  EXPECT_FALSE(first(TypeParam(grid)));
}

TYPED_TEST(SudokuModels, RefuseMalformedCandidates) {
  Grid grid = emptyGrid({3, 3});
  grid.candidates.assign(80, 2);
  EXPECT_EQ(refusal<TypeParam>(grid), "the grid has 81 cells, but candidates for 80");
  grid.candidates.push_back(1U << 10);
  EXPECT_EQ(refusal<TypeParam>(grid), "the candidates at row 9, column 9 are not all from 1 to 9");
}

TYPED_TEST(SudokuModels, AcceptARightFullGridAndRefuseAWrongOne) {
  Random random(2);
  Grid full = randomSolution({3, 3}, random);
  EXPECT_EQ(first(TypeParam(full)), full);
  std::swap(full.cells[0], full.cells[1]);
  EXPECT_THROW(TypeParam{full}, std::invalid_argument);
}

TYPED_TEST(SudokuModels, RefuseClashingCluesNamingBothCells) {
  Grid grid = emptyGrid({3, 3});
  grid.cells[1] = grid.cells[7] = 5;
  const std::string message = refusal<TypeParam>(grid);
  EXPECT_NE(message.find("row 1, column 2"), std::string::npos) << message;
  EXPECT_NE(message.find("row 1, column 8"), std::string::npos) << message;
}

TYPED_TEST(SudokuModels, RefuseMalformedGrids) {
  EXPECT_THROW(TypeParam(Grid{{3, 3}, Cells(80)}), std::invalid_argument);
  EXPECT_THROW(TypeParam(Grid{{1, 9}, Cells(81)}), std::invalid_argument);
}

// From Peter Norvig's essay "Solving Every Sudoku Puzzle", in each of its four rotations.
TYPED_TEST(SudokuModels, SeeThatNorvigsSparseGridIsImpossible) {
  Grid grid =
      parse(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........");
  for (int turn = 0; turn < 4; ++turn) {
    const auto result = count(TypeParam(grid), Limits{.nodes = 1000});
    EXPECT_EQ(result.status, Status::exhausted);
    EXPECT_EQ(result.value, 0U);
    EXPECT_EQ(TypeParam(grid).state(), grid);
    const Cells before = grid.cells;
    for (std::size_t i = 0; i < 81; ++i) grid.cells[i % 9 * 9 + 8 - i / 9] = before[i];
  }
}

TYPED_TEST(SudokuModels, UndoIsExactAndCopiesAreIndependent) {
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    TypeParam model(randomPuzzle({3, 3}, 25, random));
    for (auto choices = choicesOf(model); !choices.empty(); choices = choicesOf(model)) {
      const Grid before = model.state();
      const TypeParam copy = model;
      for (const auto choice : choices) {
        ASSERT_TRUE(model.isSafe(choice));
        model.apply(choice);
        ASSERT_EQ(copy.state(), before);
        ASSERT_EQ(choicesOf(copy), choices);
        model.undo(choice);
        ASSERT_EQ(model.state(), before);
        ASSERT_EQ(choicesOf(model), choices);
      }
      model.apply(choices[random.below(choices.size())]);
    }
  }
}

TEST(Sudoku, CountsAllFourByFourGrids) { EXPECT_EQ(count(Sudoku(emptyGrid({2, 2}))), 288U); }

TEST(Sudoku, AgreesWithBruteForceOnOtherShapes) {
  Random random(6);
  for (const Box box : {Box{2, 2}, Box{2, 3}, Box{3, 2}, Box{2, 4}, Box{5, 2}, Box{3, 4}}) {
    for (int round = 0; round < 25; ++round) {
      const Grid puzzle = randomPuzzle(box, 15 + 4 * box.side(), random);
      ASSERT_EQ(allSolutions<Sudoku>(puzzle), bruteForce(puzzle)) << box.side() << ' ' << round;
    }
  }
}

TEST(Sudoku, NearlyEmptyGridsOfEverySizeHaveSeveralSolutionsAtOnce) {
  Random random(7);
  for (const Box box : {Box{2, 3}, Box{3, 3}, Box{4, 3}, Box{4, 4}, Box{2, 11}, Box{5, 5}}) {
    Grid grid = emptyGrid(box);
    for (int round = 0; round < 2; ++round) {
      const Limits limits{.solutions = 2, .nodes = 2 * grid.cells.size()};
      EXPECT_EQ(count(Sudoku(grid), limits).value, 2U) << box.rows << " by " << box.columns;
      for (int clue = 0; clue < 3; ++clue) scribble(grid, random);
    }
  }
}

TEST(Sudoku, BothModelsPassTheChecker) {
  EXPECT_EQ(count(checked(Sudoku(emptyGrid({2, 2}))), Limits{.solutions = 50}).value, 50U);
  EXPECT_EQ(count(checked(FastSudoku(emptyGrid({3, 3}))), Limits{.solutions = 50}).value, 50U);
}

TEST(Sudoku, EachFilledCellIsANode) {
  EXPECT_EQ(count(Sudoku(parse("12.43.1221..4.21", {2, 2})), Limits{}).stats.nodes, 1U + 5U);
}

TEST(Sudoku, DescribesAChoice) {
  const auto remark = Sudoku(emptyGrid({2, 3})).describe({.cell = 8, .value = 5});
  EXPECT_EQ(remark.text, "5 in row 2, column 3");
  EXPECT_EQ(remark.cells, std::vector<std::size_t>{8});
}

TEST(Sudoku, DrawsCluesApartFromPlacedValues) {
  Grid puzzle = emptyGrid({2, 5});
  puzzle.cells[0] = 10;
  Sudoku model(puzzle);
  model.apply({.cell = 1, .value = 3});
  const Picture picture = model.draw();
  EXPECT_EQ(std::tuple(picture.rows(), picture.columns, picture.boxRows, picture.boxColumns),
            std::tuple(10U, 10U, 2U, 5U));
  const auto shown = [&](int cell) {
    return picture.cells[cell].text + static_cast<char>(picture.cells[cell].mark);
  };
  EXPECT_EQ(shown(0) + ' ' + shown(1) + ' ' + shown(2), "10g 3p .");
  EXPECT_THROW(draw(puzzle, emptyGrid({2, 2})), std::invalid_argument);
}

TEST(FastSudoku, RefusesOtherSizesEveryClashAndValuesOutOfRange) {
  EXPECT_NE(refusal<FastSudoku>(emptyGrid({2, 2})).find("9x9"), std::string::npos);
  onEveryTarget([] {
    for (std::size_t first = 0; first < 81; ++first) {
      Grid grid = emptyGrid({3, 3});
      grid.cells[first] = static_cast<std::uint8_t>(first % 2 == 0 ? 10 + first : 256 - first);
      ASSERT_THROW(FastSudoku{grid}, std::invalid_argument);
      grid.cells[first] = static_cast<std::uint8_t>(1 + first % 9);
      for (std::size_t second = 0; second < first; ++second) {
        grid.cells[second] = grid.cells[first];
        ASSERT_EQ(refusal<FastSudoku>(grid).empty(), !findClash(grid)) << first << ' ' << second;
        grid.cells[second] = 0;
      }
    }
  });
}

TEST(FastSudoku, NearlyEmptyGridsHaveSeveralSolutionsAtOnce) {
  Random random(8);
  for (int round = 0; round < 200; ++round) {
    Grid grid = emptyGrid({3, 3});
    for (int clue = 0; clue < round % 8; ++clue) scribble(grid, random);
    EXPECT_EQ(count(FastSudoku(grid), Limits{.solutions = 2, .nodes = 1000}).value, 2U);
  }
}

/// Minimal puzzles with one clue changed or dropped, which need real search.
std::vector<Grid> searchingPuzzles() {
  Random random(9);
  std::vector<Grid> puzzles;
  for (int round = 0; round < 60; ++round) {
    Grid puzzle = generate({3, 3}, random.next());
    if (round % 3 != 0) *std::ranges::max_element(puzzle.cells) = 0;
    if (round % 3 == 2) scribble(puzzle, random);
    puzzles.push_back(puzzle);
  }
  return puzzles;
}

TEST(FastSudoku, AgreesWithThePlainModel) {
  for (const Grid& puzzle : searchingPuzzles()) {
    ASSERT_EQ(allSolutions<FastSudoku>(puzzle), allSolutions<Sudoku>(puzzle));
  }
}

TEST(FastSudoku, SearchesTheSameTreeOnEveryTarget) {
  const auto puzzles = searchingPuzzles();
  const auto search = [&] {
    std::vector<std::pair<Grid, std::uint64_t>> outcomes;
    for (const Grid& puzzle : puzzles) {
      auto range = solutions(FastSudoku(puzzle), Limits{.solutions = 20});
      for (const Grid& solution : range) outcomes.emplace_back(solution, range.stats().nodes);
      outcomes.emplace_back(puzzle, range.stats().nodes);
    }
    return outcomes;
  };
  const auto expected = search();
  onEveryTarget([&] { EXPECT_EQ(search(), expected); });
}

TEST(SudokuGenerate, MakesMinimalPuzzlesWithOneSolution) {
  for (const Box box : {Box{2, 2}, Box{2, 3}, Box{4, 2}, Box{3, 3}, Box{3, 4}}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      Grid puzzle = generate(box, seed);
      ASSERT_EQ(puzzle.box, box);
      ASSERT_EQ(count(Sudoku(puzzle), Limits{.solutions = 2}).value, 1U);
      for (std::uint8_t& cell : puzzle.cells) {
        if (cell == 0) continue;
        const std::uint8_t clue = std::exchange(cell, 0);
        ASSERT_EQ(count(Sudoku(puzzle), Limits{.solutions = 2}).value, 2U);
        cell = clue;
      }
    }
  }
}

TEST(SudokuGenerate, ASeedFixesThePuzzleEverywhere) {
  const Grid expected =
      parse("4....3..2......3.....569.........9..5...4.8..947....2..3647...8....9......13..6..");
  onEveryTarget([&] { EXPECT_EQ(generate({3, 3}, 1), expected); });
  EXPECT_NE(generate({3, 3}, 2), expected);
  EXPECT_EQ(generate({2, 3}, 1), parse("...5...5.14...26..1....5.....2..4...", {2, 3}));
}

TEST(SudokuGenerate, RefusesABadBox) {
  for (const Box box : {Box{0, 0}, Box{1, 4}, Box{5, 6}, Box{100'000, 100'000}}) {
    EXPECT_THROW(generate(box, 1), std::invalid_argument);
  }
}

TEST(SudokuGenerate, ReturnsNoCellsWhenStopped) {
  StopSource source;
  const JoiningThread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    source.request_stop();
  });
  EXPECT_TRUE(generate({5, 5}, 1, source.get_token()).cells.empty());
  EXPECT_TRUE(generate({3, 3}, 1, source.get_token()).cells.empty());
}

}  // namespace sudoku_test
