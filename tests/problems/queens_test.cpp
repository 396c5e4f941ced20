#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <backtrack/problems/queens/any.hpp>
#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/mirror.hpp>
#include <backtrack/problems/queens/restricted.hpp>
#include <backtrack/problems/queens/text.hpp>
#include <set>
#include <sstream>

#include "support/targets.hpp"
#include "support/trees.hpp"

namespace queens_test {

using namespace backtrack;
using namespace backtrack::queens;
using namespace support;
using Board = std::vector<int>;

// OEIS A000170 and A002562, from n = 0.
constexpr std::array<std::uint64_t, 15> totals{1,  1,   0,   0,    2,     10,    4,     40,
                                               92, 352, 724, 2680, 14200, 73712, 365596};
constexpr std::array<std::uint64_t, 15> classes{1,  1,  0,  0,   1,    2,    1,    6,
                                                12, 46, 92, 341, 1787, 9233, 45752};

bool isSolved(const Board& board) {
  std::set<std::pair<int, int>> lines;
  for (int row = 0; row < std::ssize(board); ++row) {
    if (board[row] < 0 || board[row] >= std::ssize(board)) return false;
    lines.insert({{0, board[row]}, {1, row + board[row]}, {2, row - board[row]}});
  }
  return lines.size() == 3 * board.size();
}

std::vector<Board> bruteForce(int n, const Rules& rules = {}) {
  Board board = all(std::views::iota(0, n));
  const auto holds = [&](Square square) { return board[square.row] == square.column; };
  std::vector<Board> boards;
  do {
    if (std::ranges::all_of(rules.placed, holds) && std::ranges::none_of(rules.blocked, holds) &&
        isSolved(board)) {
      boards.push_back(board);
    }
  } while (std::ranges::next_permutation(board).found);
  return boards;
}

template <class... Trackers>
void expectListing(int n, const std::vector<Board>& boards) {
  for (const auto& listed : {all(solutions(BasicQueens<Trackers>(n)))...})
    EXPECT_EQ(listed, boards) << n;
}

TEST(Queens, TheWholeLadderAgreesWithBruteForce) {
  for (int n = 0; n <= 7; ++n) {
    const auto boards = bruteForce(n);
    EXPECT_EQ(boards.size(), totals[n]);
    expectListing<BruteTracker, BoardTracker, SetTracker, ArrayTracker, BitsetTracker,
                  BitmaskTracker>(n, boards);
    EXPECT_EQ(sorted(all(solutions(Mirrored(n)))), boards);
    EXPECT_EQ(all(solutions(FastQueens(n))), boards);
  }
  EXPECT_EQ(all(solutions(FastQueens(12))), all(solutions(BasicQueens<BitmaskTracker>(12))));
  EXPECT_EQ(first(FastQueens(23)), first(BasicQueens<BitmaskTracker>(23)));
}

TEST(Queens, SizesAtAndPastTheLimits) {
  EXPECT_THROW(Queens{-1}, std::invalid_argument);
  EXPECT_THROW(BasicQueens<BitmaskTracker>{65}, std::invalid_argument);
  EXPECT_THROW(fastCount(33), std::invalid_argument);
  EXPECT_EQ(BasicQueens<BitmaskTracker>{64}.choices().size(), 64U);
  EXPECT_EQ(count(Queens{1000}, Limits{.nodes = 500}).stats.nodes, 500U);
}

TEST(Queens, SolveNQueensGivesRows) {
  EXPECT_EQ(solveNQueens(4),
            (std::vector<std::vector<std::string>>{{".Q..", "...Q", "Q...", "..Q."},
                                                   {"..Q.", "Q...", "...Q", ".Q.."}}));
}

TEST(Queens, UniqueGivesTheSmallestOfEachClass) {
  for (int n = 0; n <= 9; ++n) {
    std::set<Board> smallest;
    for (Board board : solutions(Queens{n})) {
      std::set<Board> images;
      for (int turn = 0; turn < 4; ++turn) {
        const Board before = board;
        for (int row = 0; row < n; ++row) board[before[row]] = n - 1 - row;
        images.insert({board, Board(board.rbegin(), board.rend())});
      }
      smallest.insert(*images.begin());
    }
    EXPECT_EQ(smallest.size(), classes[n]);
    EXPECT_EQ(all(solutions(Restricted(n, {.unique = true}))), all(smallest));
  }
}

/// Some queens of a solution if the board has one, and some blocked squares.
Rules randomPosition(int n, Random& random) {
  Rules rules;
  const Board board = findAny(n, {}, random.next()).value.value_or(Board{});
  for (int row = 0; row < std::ssize(board); ++row) {
    if (random.below(n) < 2) rules.placed.push_back({row, board[row]});
  }
  for (auto blocks = random.below(3UL * n); blocks > 0; --blocks) {
    const Square square{static_cast<int>(random.below(n)), static_cast<int>(random.below(n))};
    if (std::ranges::count(rules.placed, square) == 0) rules.blocked.push_back(square);
  }
  return rules;
}

TEST(Queens, PositionsAgreeWithBruteForce) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const int n = 1 + static_cast<int>(random.below(7));
    const Rules rules = randomPosition(n, random);
    const auto boards = bruteForce(n, rules);
    RC_ASSERT(all(solutions(Restricted(n, rules))) == boards);
    RC_ASSERT(sorted(all(solutions(FewestFirst(n, rules, seed)))) == boards);
    RC_ASSERT(fastCount(n, rules) == boards.size());
    RC_ASSERT(findAny(n, rules, seed).value.has_value() == !boards.empty());
  }));
}

TEST(Queens, BadPositionsNameTheirCause) {
  const auto error = [](const Rules& rules) { return errorOf([&] { validated(8, rules); }); };
  EXPECT_EQ(error({{{0, 3}, {5, 4}, {2, 1}}}),
            "the queens at (0, 3) and (2, 1) attack each other along r + c = 3");
  EXPECT_THAT(error({{{1, 3}, {1, 5}}}), testing::HasSubstr("(1, 3) and (1, 5)"));
  EXPECT_THAT(error({{{8, 0}}}), testing::HasSubstr("(8, 0) is off"));
  EXPECT_THAT(error({{{1, 1}}, {{1, 1}}}), testing::HasSubstr("both placed and blocked"));
  EXPECT_THAT(error({{{1, 1}}, {}, true}), testing::HasSubstr("unique"));
  EXPECT_EQ(error({{{1, 1}, {1, 1}}}), "");
}

Position positionIn(const std::string& text) {
  std::istringstream in(text);
  return readPosition(in);
}

TEST(QueensText, ReadsABoardAsPeopleSaveIt) {
  for (const std::string text : {
           ".Q..\n....\nx..x\n....\n",
           "\xEF\xBB\xBF# a position\r\n\r\n.q..\r\n....\r\nX..X // blocked\r\n....",
           "Board 1\n.Q..\n....\nx..x\n....\n",
           "  . Q . . \n  . . . . \n  x . . x \n  . . . . \n\n",
           ",Q,,\n,,,\nx,,,x\n,,,\n",
           "\tQ\t\t\n\t\t\t\nx\t\t\tx\n\t\t\t\n",
       }) {
    SCOPED_TRACE(text);
    const auto [n, rules] = positionIn(text);
    EXPECT_EQ(n, 4);
    EXPECT_EQ(rules.placed, (std::vector<Square>{{0, 1}}));
    EXPECT_EQ(rules.blocked, (std::vector<Square>{{2, 0}, {2, 3}}));
  }
}

TEST(QueensText, ErrorsNameTheLineAndTheCause) {
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"...\n..\n...\n", "line 2: the row has 2 squares, but the first has 3"},
           {"#\nQ..\n...\n..Q\n", "line 4: the queens at (0, 0) and (2, 2) attack each other"},
           {"...\n.K.\n...\n", "line 2: unexpected symbol 'K'"},
           {".K.\n...\n...\n", "line 1: unexpected symbol 'K'"},
           {"...\n...\n", "line 2: the board is 3 squares wide, but ends after row 2"},
           {"..\n..\n\n..\n..\n", "line 4: the board is 2 squares wide, so this row is one too"},
           {"\n", "there is no board"},
           {"1 3 0 2\n", "there is no board; the text starts with '1 3 0 2'"},
           {std::string(largestPosition + 1, '.'), "line 1: the row has 10001 squares, but the"}}) {
    EXPECT_THAT(errorOf([&] { positionIn(entry.first); }), testing::HasSubstr(entry.second));
  }
}

TEST(FastCount, AgreesWithTheReferenceOnEveryTarget) {
  Random random(5);
  std::vector<std::tuple<int, Rules, std::uint64_t>> positions;
  for (int n = 8; n <= 10; ++n) {
    const Rules rules = randomPosition(n, random);
    positions.emplace_back(n, rules, count(Restricted(n, rules)));
  }
  // Every bit of the lanes, with the open rows far apart.
  Rules wide;
  const Board full = *construct(32);
  for (int row = 0; row < 32; ++row) {
    if (row % 3 == 1 || (row > 2 && row < 28 && row % 3 == 2))
      wide.placed.push_back({row, full[row]});
  }
  positions.emplace_back(32, wide, count(Restricted(32, wide)));

  onEveryTarget([&] {
    for (int n = 0; n <= 13; ++n) {
      EXPECT_EQ(fastCount(n), totals[n]) << n;
      EXPECT_EQ(fastCount(n, {.unique = true}), classes[n]) << n;
    }
    for (const auto& [n, rules, expected] : positions)
      EXPECT_EQ(fastCount(n, rules), expected) << n;
  });
}

TEST(FastCount, SplitsBelowItsKernelAndKeepsLimits) {
  std::uint64_t total = 0;
  std::uint64_t unique = 0;
  for (std::uint64_t index = 1; index <= 3; ++index) {
    total += fastCount(14, {}, Shard{index, 3}, Threads{2}).value;
    unique += fastCount(12, {.unique = true}, Shard{index, 3}).value;
  }
  EXPECT_EQ(total, totals[14]);
  EXPECT_EQ(unique, classes[12]);
  EXPECT_EQ(fastCount(30, {}, Limits{.time = Seconds(0.01)}).status, Status::timeLimit);
}

TEST(AnyQueens, EverySizeGetsASolution) {
  for (int n = 0; n <= 150; ++n) {
    for (const auto& board : {construct(n), findAny(n, {}, n).value}) {
      ASSERT_EQ(board.has_value(), n != 2 && n != 3) << n;
      EXPECT_TRUE(!board || (std::ssize(*board) == n && isSolved(*board))) << n;
    }
  }
}

TEST(AnyQueens, ProvesThatALargePositionHasNoCompletion) {
  Rules rules;
  for (int row = 0; row < 200; ++row) rules.blocked.push_back({row, 77});
  EXPECT_EQ(findAny(200, rules, 1).status, Status::exhausted);
}

TEST(Queens, EveryModelPassesTheChecker) {
  const auto passes = [](auto... models) { return ((count(checked(models)) == 4) && ...); };
  EXPECT_TRUE(passes(Queens{6}, BasicQueens<BoardTracker>(6), BasicQueens<SetTracker>(6),
                     BasicQueens<ArrayTracker>(6), BasicQueens<BitmaskTracker>(6), Mirrored(6),
                     Restricted(6, {}), FastQueens(6), FewestFirst(6, {}, 1)));
  EXPECT_EQ(count(checked(BasicQueens<BruteTracker>(4))), 2U);
  EXPECT_EQ(count(checked(FastQueens(12)), Limits{.solutions = 50}).value, 50U);
  // Its full boards have weights, and are no solutions that the checker could count.
  EXPECT_GT(count(checked(depthLimited(WeightedCount(8, {}), 8)), Limits{}).stats.nodes, 50U);
}

}  // namespace queens_test
