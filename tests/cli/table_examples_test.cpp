#include <set>

#include "support/shell.hpp"

namespace table_examples_test {

using namespace support;
using TableExamples = ShellTest;

const std::string hardest = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo";

/// Moves a car one cell on the text of a board. False if something is in the way.
bool nudge(std::string& board, char car, bool forward) {
  const int first = static_cast<int>(board.find(car));
  const int last = static_cast<int>(board.rfind(car));
  const int step = first / 6 == last / 6 ? 1 : 6;
  const int to = forward ? last + step : first - step;
  if (to < 0 || to >= 36 || (step == 1 && to / 6 != first / 6) || board[to] != 'o') return false;
  std::swap(board[to], board[forward ? first : last]);
  return true;
}

TEST_F(TableExamples, RushHourTakesThePublishedNumberOfLegalMoves) {
  const std::string walled = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";
  for (auto [board, fewest] : {std::pair(hardest, 51), std::pair(walled, 60)}) {
    std::istringstream words(out("rush_hour " + board));
    std::string word;
    words >> word;
    EXPECT_EQ(word, std::to_string(fewest) + ":");
    for (; words >> word; --fewest) {
      for (int cells = word.at(2) - '0'; cells > 0; --cells) {
        ASSERT_TRUE(nudge(board, word[0], word[1] == '+')) << word;
      }
    }
    EXPECT_EQ(fewest, 0);
    EXPECT_EQ(board[17], 'A');
  }
}

TEST_F(TableExamples, RushHourProvesThatThereIsNoWayOut) {
  const Ran ran = run("rush_hour BB..........AA..x.C.....C...DD......");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.out, "");
}

TEST_F(TableExamples, RushHourRefusesABadBoard) {
  const auto expectBad = [&](std::string start, const std::string& cause) {
    start.resize(36, 'o');
    expectRefused("rush_hour " + start, cause);
  };
  expectRefused("rush_hour AA", "36 letters, not 2");
  expectBad("AAb", "letter 3 is not");
  expectBad("BB", "no red car");
  expectBad("AoooooA", "along a row");
  for (const char* start : {"AAB", "AABoB", "AAoooBB", "AABBooooB", "AABBooooBB"}) {
    expectBad(start, "car B is not a straight line");
  }
}

TEST_F(TableExamples, PegSolitaireHasThePublishedCountWithAndWithoutATable) {
  EXPECT_EQ(out("peg_solitaire --count"), "29760\n");
  EXPECT_EQ(out("peg_solitaire --count --max-nodes 9999999"), "29760\n");
}

TEST_F(TableExamples, ASampleOfPegSolitaireIsALegalGame) {
  const std::string games = out("peg_solitaire --sample 20 --seed 1");
  EXPECT_EQ(out("peg_solitaire --sample 20 --seed 1"), games);
  EXPECT_NE(out("peg_solitaire --sample 20 --seed 2"), games);
  ASSERT_EQ(linesOf(games).size(), 20U);
  for (const std::string& game : linesOf(games)) {
    std::set<std::pair<int, int>> empty{{'a', '1'}};
    std::istringstream jumps(game);
    for (std::string jump; jumps >> jump;) {
      const int right = jump.at(3) - jump[0];
      const int down = jump.at(4) - jump[1];
      ASSERT_TRUE(std::max(std::abs(right), std::abs(down)) == 2 && right % 2 == 0 &&
                  down % 2 == 0 && right != -down);
      ASSERT_TRUE(jump[0] >= 'a' && jump[0] - 'a' <= jump[1] - '1' && jump[1] <= '5');
      ASSERT_TRUE(empty.emplace(jump[0], jump[1]).second);
      ASSERT_TRUE(empty.emplace(jump[0] + right / 2, jump[1] + down / 2).second);
      ASSERT_EQ(empty.erase({jump[3], jump[4]}), 1U);
    }
    EXPECT_EQ(empty.size(), 14U);
  }
}

TEST_F(TableExamples, ACapOnMemoryStopsThem) {
  EXPECT_EQ(run("peg_solitaire --english --count --max-memory 1").status, 3);
  EXPECT_EQ(run("rush_hour BBoCCoDDoEEoAAoooxFFoGGoHHoIIoJJoKKo --max-memory 1").status, 3);
}

}  // namespace table_examples_test
