#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/generate.hpp>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace sudoku_test {

using backtrack::count;
using backtrack::FastSudoku;
using backtrack::Limits;
using backtrack::Picture;
using backtrack::Random;
using backtrack::Status;
using backtrack::Sudoku;
using backtrack::sudoku::Box;
using backtrack::sudoku::findClash;
using backtrack::sudoku::generate;
using backtrack::sudoku::Grid;

using Cells = std::vector<std::uint8_t>;

static_assert(backtrack::Splittable<Sudoku> && backtrack::Splittable<FastSudoku>);
static_assert(backtrack::DescribesChoices<Sudoku> && backtrack::DrawsState<Sudoku>);

// From Peter Norvig's essay "Solving Every Sudoku Puzzle": no clues clash, but it has no solution.
constexpr std::string_view norvigImpossible =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

Grid parse(std::string_view text, Box box = {}) {
  Grid grid{box};
  for (const char symbol : text) {
    grid.cells.push_back(static_cast<std::uint8_t>(symbol == '.' ? 0 : symbol - '0'));
  }
  return grid;
}

Grid emptyGrid(Box box) { return {box, Cells(box.side() * box.side())}; }

Grid randomSolution(Box box, Random& random) {
  return backtrack::first(backtrack::shuffled(Sudoku(emptyGrid(box)), random.next())).value();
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

/// The same 9 by 9 puzzle with its digits, bands, stacks, rows and columns in another order.
Grid disguise(const Grid& grid, Random& random) {
  const auto shuffledLines = [&] {
    std::vector<std::size_t> lines;
    std::array<std::size_t, 3> bands{0, 3, 6};
    std::array<std::size_t, 3> offsets{0, 1, 2};
    random.shuffle(bands);
    for (const std::size_t band : bands) {
      random.shuffle(offsets);
      for (const std::size_t offset : offsets) lines.push_back(band + offset);
    }
    return lines;
  };
  const auto rows = shuffledLines();
  const auto columns = shuffledLines();
  std::array<std::uint8_t, 9> digits{1, 2, 3, 4, 5, 6, 7, 8, 9};
  random.shuffle(digits);
  const bool transposed = random.below(2) == 0;
  Grid result = emptyGrid(grid.box);
  for (std::size_t cell = 0; cell < 81; ++cell) {
    const std::uint8_t value = grid.cells[rows[cell / 9] * 9 + columns[cell % 9]];
    if (value != 0) result.cells[transposed ? cell % 9 * 9 + cell / 9 : cell] = digits[value - 1];
  }
  return result;
}

bool fits(const Grid& grid, std::size_t cell, std::size_t value) {
  const std::size_t side = grid.box.side();
  const std::size_t row = cell / side;
  const std::size_t column = cell % side;
  const std::size_t corner =
      (row - row % grid.box.rows) * side + column - column % grid.box.columns;
  for (std::size_t i = 0; i < side; ++i) {
    const std::size_t inBox = corner + i / grid.box.columns * side + i % grid.box.columns;
    for (const std::size_t other : {row * side + i, i * side + column, inBox}) {
      if (grid.cells[other] == value) return false;
    }
  }
  return true;
}

/// Every value in every blank, in reading order, so the solutions come out sorted.
void bruteForce(Grid& grid, std::vector<Cells>& found) {
  const auto blank = std::ranges::find(grid.cells, 0);
  if (blank == grid.cells.end()) return found.push_back(grid.cells);
  for (std::uint8_t value = 1; value <= grid.box.side(); ++value) {
    if (!fits(grid, blank - grid.cells.begin(), value)) continue;
    *blank = value;
    bruteForce(grid, found);
    *blank = 0;
  }
}

std::vector<Cells> bruteForce(Grid grid) {
  std::vector<Cells> found;
  bruteForce(grid, found);
  return found;
}

template <class Model>
std::vector<Cells> sortedSolutions(const Grid& puzzle) {
  std::vector<Cells> found;
  for (const Grid& grid : backtrack::solutions(Model(puzzle))) found.push_back(grid.cells);
  std::ranges::sort(found);
  return found;
}

template <class Model>
std::vector<typename Model::Choice> choicesOf(const Model& model) {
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

/// Runs a check on each Highway target that this machine has.
template <class Check>
void onEveryTarget(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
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
    ASSERT_EQ(sortedSolutions<TypeParam>(puzzle), expected) << "round " << round;
    ++verdicts[std::min<std::size_t>(expected.size(), 2)];
  }
  for (const int seen : verdicts) EXPECT_GT(seen, 10);
}

TYPED_TEST(SudokuModels, AFullGridIsItsOwnSolution) {
  Random random(2);
  const Grid full = randomSolution({3, 3}, random);
  const auto result = backtrack::first(TypeParam(full), Limits{});
  EXPECT_EQ(result.value, full);
  EXPECT_EQ(result.stats.nodes, 1U);
}

TYPED_TEST(SudokuModels, RefuseClashingCluesNamingBothCells) {
  Grid grid = emptyGrid({3, 3});
  grid.cells[1] = grid.cells[7] = 5;
  const std::string message = refusal<TypeParam>(grid);
  EXPECT_NE(message.find("row 1, column 2"), std::string::npos) << message;
  EXPECT_NE(message.find("row 1, column 8"), std::string::npos) << message;
}

TYPED_TEST(SudokuModels, RefuseAWrongFullGrid) {
  Random random(3);
  Grid grid = randomSolution({3, 3}, random);
  std::swap(grid.cells[0], grid.cells[1]);
  EXPECT_THROW(TypeParam{grid}, std::invalid_argument);
}

TYPED_TEST(SudokuModels, RefuseMalformedGrids) {
  EXPECT_THROW(TypeParam{Grid{}}, std::invalid_argument);
  EXPECT_THROW(TypeParam(Grid{{3, 3}, Cells(80)}), std::invalid_argument);
  EXPECT_THROW(TypeParam(Grid{{1, 9}, Cells(81)}), std::invalid_argument);
}

TYPED_TEST(SudokuModels, SeeThatNorvigsSparseGridIsImpossible) {
  Random random(4);
  Grid puzzle = parse(norvigImpossible);
  for (int round = 0; round < 50; ++round, puzzle = disguise(puzzle, random)) {
    const auto result = count(TypeParam(puzzle), Limits{.nodes = 1000});
    EXPECT_EQ(result.status, Status::exhausted);
    EXPECT_EQ(result.value, 0U);
  }
}

TYPED_TEST(SudokuModels, ARootWithNoSolutionStillShowsItsClues) {
  const Grid puzzle = parse(norvigImpossible);
  EXPECT_EQ(TypeParam(puzzle).state(), puzzle);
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
      ASSERT_EQ(sortedSolutions<Sudoku>(puzzle), bruteForce(puzzle))
          << box.rows << " by " << box.columns << ", round " << round;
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

TEST(Sudoku, EachFilledCellIsANode) {
  const auto result = count(Sudoku(parse("12.43.1221..4.21", {2, 2})), Limits{});
  EXPECT_EQ(result.value, 1U);
  EXPECT_EQ(result.stats.nodes, 1U + 5U);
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
  EXPECT_EQ(picture.columns, 10U);
  EXPECT_EQ(picture.rows(), 10U);
  EXPECT_EQ(picture.boxRows, 2U);
  EXPECT_EQ(picture.boxColumns, 5U);
  const auto shown = [&](std::size_t cell) {
    return std::pair(picture.cells[cell].text, picture.cells[cell].mark);
  };
  EXPECT_EQ(shown(0), std::pair(std::string("10"), Picture::Mark::given));
  EXPECT_EQ(shown(1), std::pair(std::string("3"), Picture::Mark::placed));
  EXPECT_EQ(shown(2), std::pair(std::string(), Picture::Mark::none));
  EXPECT_THROW(backtrack::sudoku::draw(puzzle, emptyGrid({2, 2})), std::invalid_argument);
}

TEST(FastSudoku, RefusesOtherSizes) {
  EXPECT_NE(refusal<FastSudoku>(emptyGrid({2, 2})).find("9x9"), std::string::npos);
}

TEST(FastSudoku, NoticesEveryClashAndEveryValueOutOfRange) {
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
    const Grid full = randomSolution({3, 3}, random);
    Grid grid = emptyGrid({3, 3});
    for (int clue = 0; clue < round % 15; ++clue) {
      const auto cell = random.below(81);
      grid.cells[cell] = full.cells[cell];
    }
    EXPECT_EQ(count(FastSudoku(grid), Limits{.solutions = 2, .nodes = 1000}).value, 2U);
  }
}

/// Minimal puzzles with one clue changed or dropped, which need real search.
std::vector<Grid> searchingPuzzles() {
  Random random(9);
  std::vector<Grid> puzzles;
  for (int round = 0; round < 100; ++round) {
    Grid puzzle = generate({3, 3}, random.next());
    if (round % 3 != 0) *std::ranges::max_element(puzzle.cells) = 0;
    if (round % 3 == 2) scribble(puzzle, random);
    puzzles.push_back(puzzle);
  }
  return puzzles;
}

TEST(FastSudoku, AgreesWithThePlainModel) {
  for (const Grid& puzzle : searchingPuzzles()) {
    ASSERT_EQ(sortedSolutions<FastSudoku>(puzzle), sortedSolutions<Sudoku>(puzzle));
  }
}

TEST(FastSudoku, SearchesTheSameTreeOnEveryTarget) {
  auto puzzles = searchingPuzzles();
  puzzles.push_back(emptyGrid({3, 3}));
  const auto search = [&] {
    std::vector<std::pair<std::vector<Grid>, std::uint64_t>> outcomes;
    for (const Grid& puzzle : puzzles) {
      auto range = backtrack::solutions(FastSudoku(puzzle), Limits{.solutions = 20});
      std::vector<Grid> found;
      for (const Grid& solution : range) found.push_back(solution);
      outcomes.emplace_back(found, range.stats().nodes);
    }
    return outcomes;
  };
  const auto expected = search();
  onEveryTarget([&] { EXPECT_EQ(search(), expected); });
}

TEST(SudokuGenerate, MakesMinimalPuzzlesWithOneSolution) {
  const Limits two{.solutions = 2};
  for (const Box box : {Box{2, 2}, Box{2, 3}, Box{4, 2}, Box{3, 3}, Box{3, 4}}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      Grid puzzle = generate(box, seed);
      ASSERT_EQ(puzzle.box, box);
      ASSERT_EQ(count(Sudoku(puzzle), two).value, 1U);
      for (std::uint8_t& cell : puzzle.cells) {
        if (cell == 0) continue;
        const std::uint8_t clue = std::exchange(cell, 0);
        ASSERT_EQ(count(Sudoku(puzzle), two).value, 2U);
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
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    source.request_stop();
  });
  EXPECT_TRUE(generate({5, 5}, 1, source.get_token()).cells.empty());
  EXPECT_TRUE(generate({3, 3}, 1, source.get_token()).cells.empty());
}

}  // namespace sudoku_test
