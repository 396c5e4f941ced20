// Each genre against brute force, with its rules written a second time, on numbers alone.

#include <gmock/gmock.h>

#include <backtrack/problems/pencil.hpp>
#include <map>

#include "csp/checkers.hpp"

namespace pencil_test {

using namespace backtrack::pencil;
using namespace support;
using backtrack::Random;
using Filling = std::vector<std::int64_t>;
using Check = std::function<bool(const Sheet&, const Filling&)>;

/// The edges of a grid, by the points at their ends.
class Lines {
 public:
  Lines(int rows, int columns, const Filling& values) : graph(csp::gridGraph(rows, columns)) {
    for (std::size_t edge = 0; edge < values.size(); ++edge) {
      const auto [a, b] = graph.edges[edge];
      values_[{a / columns, a % columns, b / columns, b % columns}] = values[edge];
      values_[{b / columns, b % columns, a / columns, a % columns}] = values[edge];
    }
  }

  std::int64_t from(int r, int c, int down, int right) const {
    const auto found = values_.find({r, c, r + down, c + right});
    return found == values_.end() ? 0 : found->second;
  }

  csp::Graph graph;

 private:
  std::map<std::array<int, 4>, std::int64_t> values_;
};

bool everyCell(const Sheet& sheet, const std::function<bool(int, int, int)>& holds) {
  return std::ranges::all_of(std::views::iota(0, sheet.rows * sheet.columns), [&](int cell) {
    return holds(cell / sheet.columns, cell % sheet.columns, sheet.cells[cell]);
  });
}

std::set<int> areaOf(int cell, const Sheet& sheet, const Filling& cells) {
  const csp::Graph grid = csp::gridGraph(sheet.rows, sheet.columns);
  Filling alike;
  for (const auto& [a, b] : grid.edges) alike.push_back(cells[a] == cells[b] ? 1 : 0);
  return reachedFrom(cell, grid, alike);
}

bool isSlitherlink(const Sheet& sheet, const Filling& edges) {
  const Lines lines(sheet.rows + 1, sheet.columns + 1, edges);
  return isSingleLoop(lines.graph, edges) && everyCell(sheet, [&](int r, int c, int clue) {
           return clue < 0 || clue == lines.from(r, c, 0, 1) + lines.from(r, c, 1, 0) +
                                          lines.from(r + 1, c, 0, 1) + lines.from(r, c + 1, 1, 0);
         });
}

bool isMasyu(const Sheet& sheet, const Filling& edges) {
  const Lines lines(sheet.rows, sheet.columns, edges);
  const auto isStraight = [&](int r, int c) {
    return lines.from(r, c, 0, 1) == lines.from(r, c, 0, -1);
  };
  return isSingleLoop(lines.graph, edges) && everyCell(sheet, [&](int r, int c, int clue) {
           std::vector<bool> next;
           for (const auto& [down, right] : {std::pair(0, 1), {1, 0}, {0, -1}, {-1, 0}}) {
             if (lines.from(r, c, down, right) != 0)
               next.push_back(isStraight(r + down, c + right));
           }
           return clue == blank || (!next.empty() && isStraight(r, c) == (clue == whitePearl) &&
                                    (next[0] && next[1]) == (clue == blackPearl));
         });
}

bool isHashi(const Sheet& sheet, const Filling& edges) {
  const Lines lines(sheet.rows, sheet.columns, edges);
  Filling isUsed;
  const auto fits = [&](int r, int c, int clue) {
    const std::array ends{lines.from(r, c, 0, 1), lines.from(r, c, 0, -1), lines.from(r, c, 1, 0),
                          lines.from(r, c, -1, 0)};
    const std::int64_t total = ends[0] + ends[1] + ends[2] + ends[3];
    isUsed.push_back(clue != blank || total > 0 ? 1 : 0);
    if (clue != blank) return clue == hidden || total == clue;
    return ends[0] == ends[1] && ends[2] == ends[3] && ends[0] * ends[2] == 0;
  };
  return everyCell(sheet, fits) && isConnected(lines.graph, isUsed, edges);
}

bool isNurikabe(const Sheet& sheet, const Filling& sea) {
  const int width = sheet.columns;
  return isConnected(csp::gridGraph(sheet.rows, width), sea) &&
         everyCell(sheet, [&](int r, int c, int clue) {
           const int cell = r * width + c;
           if (sea[cell] != 0) {
             return clue == blank &&
                    (r == 0 || c == 0 ||
                     sea[cell - 1] + sea[cell - width] + sea[cell - width - 1] < 3);
           }
           const std::set<int> island = areaOf(cell, sheet, sea);
           return std::ranges::count_if(island, [&](int x) { return sheet.cells[x] != blank; }) ==
                      1 &&
                  (clue < 0 || std::ssize(island) == clue);
         });
}

bool isHitori(const Sheet& sheet, const Filling& shaded) {
  Filling white;
  for (const std::int64_t x : shaded) white.push_back(1 - x);
  std::set<std::array<int, 3>> seen;
  return isConnected(csp::gridGraph(sheet.rows, sheet.columns), white) &&
         everyCell(sheet, [&](int r, int c, int number) {
           const int cell = r * sheet.columns + c;
           if (shaded[cell] != 0) return areaOf(cell, sheet, shaded).size() == 1;
           return seen.insert({0, r, number}).second && seen.insert({1, c, number}).second;
         });
}

bool isStarBattle(const Sheet& sheet, const Filling& stars) {
  std::map<std::pair<int, int>, std::int64_t> counts;
  std::vector<std::pair<int, int>> placed;
  const auto standsApart = [&](int r, int c, int region) {
    const std::int64_t star = stars[r * sheet.columns + c];
    for (const auto& house : {std::pair(0, r), {1, c}, {2, region}}) counts[house] += star;
    if (star == 0) return true;
    placed.emplace_back(r, c);
    return std::ranges::count_if(placed, [&](const auto& other) {
             return std::abs(other.first - r) <= 1 && std::abs(other.second - c) <= 1;
           }) == 1;
  };
  return everyCell(sheet, standsApart) && std::ranges::all_of(counts, [&](const auto& house) {
           return house.second == sheet.stars;
         });
}

bool isFillomino(const Sheet& sheet, const Filling& sizes) {
  return everyCell(sheet, [&](int r, int c, int clue) {
    const int cell = r * sheet.columns + c;
    return (clue < 0 || clue == sizes[cell]) &&
           std::ssize(areaOf(cell, sheet, sizes)) == sizes[cell];
  });
}

const Genre& genreNamed(std::string_view name) {
  return *std::ranges::find(genres(), name, &Genre::name);
}

std::set<Filling> solutionsOf(const Genre& genre, const Sheet& sheet, std::uint64_t most) {
  const csp::Puzzle puzzle = genre.rules(sheet);
  std::set<Filling> found;
  for (const csp::Solution& solution : csp::enumerate(puzzle.withClues(), puzzle.unknowns(),
                                                      backtrack::Limits{.solutions = most})) {
    const std::vector<int> values = solution[puzzle.unknowns()];
    found.emplace(values.begin(), values.end());
  }
  return found;
}

struct Case {
  const char* genre;
  Check check;
  int rows;
  int columns;
  std::vector<int> clues;  // drawn from at random
  std::size_t unknowns;
  int least;
  int most;
};

std::set<Filling> bruteForce(const Case& kind, const Sheet& sheet) {
  std::set<Filling> found;
  for (Filling filling(kind.unknowns, kind.least);;) {
    if (kind.check(sheet, filling)) found.insert(filling);
    auto digit = filling.begin();
    for (; digit != filling.end() && *digit == kind.most; ++digit) *digit = kind.least;
    if (digit == filling.end()) return found;
    ++*digit;
  }
}

class Genres : public testing::TestWithParam<Case> {};

TEST_P(Genres, HaveJustTheSolutionsOfBruteForce) {
  const Case& kind = GetParam();
  const Genre& genre = genreNamed(kind.genre);
  std::size_t solvable = 0;
  for (Random random(1); solvable < 4;) {
    Sheet sheet{kind.rows, kind.columns};
    for (int cell = 0; cell < kind.rows * kind.columns; ++cell)
      sheet.cells.push_back(kind.clues[random.below(kind.clues.size())]);
    sheet.stars = 1;
    const std::set<Filling> found = solutionsOf(genre, sheet, backtrack::unlimited);
    // Most random sheets have no solution, and brute force is slow.
    if (found.empty() && random.below(16) != 0) continue;
    ASSERT_EQ(found, bruteForce(kind, sheet)) << testing::PrintToString(sheet.cells);
    solvable += found.empty() ? 0 : 1;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Pencil, Genres,
    testing::Values(
        Case{"slitherlink", isSlitherlink, 2, 2, {blank, blank, hidden, 0, 1, 2, 3}, 12, 0, 1},
        Case{
            "masyu", isMasyu, 3, 3, {blank, blank, blank, blank, whitePearl, blackPearl}, 12, 0, 1},
        Case{"hashi", isHashi, 2, 3, {blank, blank, hidden, 1, 2, 3}, 7, 0, 2},
        Case{"nurikabe",
             isNurikabe,
             3,
             4,
             {blank, blank, blank, blank, blank, blank, blank, blank, hidden, 1, 2, 4},
             12,
             0,
             1},
        Case{"hitori", isHitori, 3, 4, {1, 2, 3, 4}, 12, 0, 1},
        Case{"starbattle", isStarBattle, 4, 4, {0, 1, 2, 3}, 16, 0, 1},
        Case{"fillomino", isFillomino, 2, 3, {blank, blank, blank, 1, 2, 3}, 6, 1, 6}),
    [](const auto& named) { return named.param.genre; });

TEST(Pencil, AGeneratedPuzzleHasOneSolutionAndNoClueToSpare) {
  for (const auto& [name, check] : {std::pair<const char*, Check>{"slitherlink", isSlitherlink},
                                    {"masyu", isMasyu},
                                    {"fillomino", isFillomino}}) {
    const Genre& genre = genreNamed(name);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      Sheet sheet = generate(genre, 5, 6, seed);
      SCOPED_TRACE(toText(sheet, genre.notation));
      EXPECT_EQ(sheet, generate(genre, 5, 6, seed));
      const std::set<Filling> only = solutionsOf(genre, sheet, 2);
      ASSERT_EQ(only.size(), 1U);
      EXPECT_TRUE(check(sheet, *only.begin()));
      for (int& cell : sheet.cells) {
        if (cell == blank) continue;
        const int clue = std::exchange(cell, blank);
        const std::set<Filling> two = solutionsOf(genre, sheet, 2);
        EXPECT_EQ(std::ranges::count_if(two, std::bind_front(check, sheet)), 2);
        cell = clue;
      }
    }
  }
}

TEST(Pencil, AGeneratedLoopWandersOverTheWholeBoard) {
  for (const auto& [name, points] : {std::pair("slitherlink", 81), {"masyu", 64}}) {
    const Genre& genre = genreNamed(name);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      const Filling loop = *solutionsOf(genre, generate(genre, 8, 8, seed), 1).begin();
      EXPECT_GT(std::ranges::count(loop, 1), points * 2 / 3) << name << seed;
    }
  }
}

TEST(Pencil, GeneratingEndsAtALimitAndRefusesWhatCannotBeMade) {
  backtrack::StopSource stopped;
  stopped.request_stop();
  EXPECT_THAT(generate(genreNamed("masyu"), 9, 9, 1, {.stop = stopped.get_token()}).cells,
              testing::IsEmpty());
  EXPECT_THROW(generate(genreNamed("masyu"), 1, 5, 1), std::invalid_argument);
  EXPECT_THROW(generate(genreNamed("hitori"), 5, 5, 1), std::invalid_argument);
  EXPECT_THROW(generate(genreNamed("fillomino"), 0, 5, 1), std::invalid_argument);
}

}  // namespace pencil_test
