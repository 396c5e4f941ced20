#include <map>

#include "support/shell.hpp"

namespace examples_test {

using namespace support;
using testing::HasSubstr;
using Examples = ShellTest;

TEST_F(Examples, FirstModelPipelinesAndTextbook) {
  EXPECT_EQ(linesOf(out("first_model")).size(), 13U);  // a Fibonacci number
  EXPECT_THAT(out("pipelines"), HasSubstr("found after 114 nodes\n4 boards"));
  EXPECT_EQ(out("textbook"), "recursion: 92\nengine: 92\n");
}

TEST_F(Examples, SubsetSumAgreesWithBruteForce) {
  const std::vector numbers{5, -3, 0, 2, -2, 7, 1, 4, -6};
  std::string arguments;
  for (const int number : numbers) arguments += " " + std::to_string(number);
  for (const int target : {-8, 0, 4}) {
    int subsets = 0;
    for (unsigned subset = 0; subset < 1U << numbers.size(); ++subset) {
      int sum = 0;
      for (std::size_t at = 0; at < numbers.size(); ++at)
        sum += (subset >> at) % 2 ? numbers[at] : 0;
      subsets += sum == target ? 1 : 0;
    }
    EXPECT_EQ(
        std::stoi(out("subset_sum --count --threads 2 " + std::to_string(target) + arguments)),
        subsets);
  }
  EXPECT_EQ(out("subset_sum 3 1 2 3 --format json"), "[[1,2],[3]]\n");
}

TEST_F(Examples, GraphColoringMatchesTheChromaticPolynomialOfThePetersenGraph) {
  EXPECT_EQ(
      out("for k in 2 3 4; do graph_coloring $k $SOURCE/examples/data/petersen.col --count; done"),
      "0\n120\n12960\n");
  expectRefused(R"(printf 'p edge 2 1\r\ne 1 3\r\n' | graph_coloring 2)", "line 2: no such vertex");
}

TEST_F(Examples, GraphColoringReadsDimacsWholeOrNotAtAll) {
  const auto colorings = [&](const std::string& text) {
    write("g.col", text);
    return run("graph_coloring 3 g.col --count");
  };
  const std::string path = "e 1 2\ne 2 3\n";
  EXPECT_EQ(colorings("\xEF\xBB\xBFp edge 3 2\nd 2 L2\nv 1 0.5 0.5\nx SEED 1\n" + path).out,
            "12\n");
  for (const std::string header : {"p edge 3 2\n", "p edge 3 4\n"}) {
    EXPECT_EQ(colorings(header + path + "e 2 1\ne 3 2\n").out, "12\n");
  }
  EXPECT_EQ(colorings("p edge 3 2\re 1 2\re 2 3\r").out, "12\n");
  EXPECT_EQ(colorings("p edge 3 1\ne 1 2.5\n").status, 2);
  const Ran cut = colorings("p edge 3 3\n" + path);
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("declares 3 edges, but lists 2"));
  const Ran loop = colorings("p edge 90 1\ne 90 90\n");
  EXPECT_EQ(loop.out, "0\n");
  EXPECT_THAT(loop.err, HasSubstr("line 2: a loop joins vertex 90"));
}

TEST_F(Examples, CoinChangeAnswersABatchInOrder) {
  write("few", "100 50 25 10 5 1\r\n\r\n3 2\r\n4 two\r\n4 2 1");
  const Ran counted = run("coin_change few --count");
  EXPECT_EQ(counted.out, "292\n0\ninvalid\n3\n");  // Pólya's 292 ways to change a dollar
  EXPECT_EQ(counted.status, 2);
  EXPECT_EQ(run("coin_change few --limit 1").out, "50 50\nnone\ninvalid\n2 2\n");
  std::string expected;
  for (int amount = 1; amount <= 900; ++amount) expected += std::to_string(amount / 2 + 1) + "\n";
  EXPECT_EQ(out("seq -f '%g 2 1' 900 | coin_change --count --threads 8"), expected);
}

TEST_F(Examples, AUsersCommandHasCheckpointsThatKnowItsArguments) {
  const std::string petersen = " $SOURCE/examples/data/petersen.col --count --checkpoint c";
  EXPECT_EQ(run("graph_coloring 4" + petersen + " --max-nodes 999").status, 3);
  expectRefused("graph_coloring 5" + petersen, "its COLORS is '4', not '5'");
  expectRefused("echo p edge 1 0 | graph_coloring 4 --count --checkpoint c", "its FILE is");
  EXPECT_EQ(out("graph_coloring 4" + petersen + " --threads 3"), "12960\n");
}

TEST_F(Examples, KnightsTour) {
  EXPECT_EQ(out("knights_tour 5 --count"), "304\n");  // the known count from a corner
  std::istringstream numbers(out("knights_tour 30 --limit 1 --max-nodes 2000"));
  std::map<int, int> squareOf;
  for (int square = 0, number = 0; numbers >> number; ++square) squareOf[number] = square;
  ASSERT_EQ(squareOf.size(), 900U);
  for (int move = 2; move <= 900; ++move) {
    const int from = squareOf.at(move - 1);
    const int to = squareOf.at(move);
    ASSERT_EQ(std::abs((from / 30 - to / 30) * (from % 30 - to % 30)), 2);
  }
}

TEST_F(Examples, Cryptarithm) {
  EXPECT_EQ(out("cryptarithm 'send + more = money'"), "9567+1085=10652\n");
  EXPECT_EQ(out("cryptarithm FORTY+TEN+TEN=SIXTY"), "29786+850+850=31486\n");
  expectRefused("cryptarithm A+B", "one '='");
}

TEST_F(Examples, GolombRulersHaveTheKnownLengths) {
  // OEIS A003022.
  EXPECT_EQ(
      out("for n in 1 2 3 4 5 6 7; do golomb_ruler $n | tail -n 1 | cut -d: -f1; done | xargs"),
      "0 1 3 6 11 17 25\n");
  EXPECT_EQ(out("golomb_ruler 7 --threads 4"), out("golomb_ruler 7"));
  expectRefused("golomb_ruler 7 --checkpoint c", "--checkpoint cannot be used");
  const Ran watched = run("golomb_ruler 5 --trace --stats --tree t.dot");
  EXPECT_THAT(watched.err, HasSubstr("solution 0 1 4 9 11\n"));
  EXPECT_THAT(watched.err, HasSubstr("dead end: the cost, 15, cannot beat the best so far (11)\n"));
  EXPECT_THAT(watched.err, HasSubstr("nodes at level 0: 1\n"));
  // One edge for each choice that the trace tried.
  EXPECT_EQ(out("grep -c -- '->' t.dot"), out("golomb_ruler 5 --trace 2>&1 | grep -c ' *try '"));
  // The ruler starts only once its reader has gone.
  out("mkfifo gone; (cat gone; golomb_ruler 5 --tree closed.dot) | (exec <&-; : >gone)");
  EXPECT_EQ(out("grep -c class=solution closed.dot; tail -n 1 closed.dot"), "1\n}\n");
  const Ran hurried = run("golomb_ruler 20 --timeout 0.3");
  EXPECT_EQ(hurried.status, 3);
  EXPECT_NE(hurried.out, "");
}

TEST_F(Examples, SlidingTiles) {
  EXPECT_EQ(out("sliding_tiles 1 2 3 4 0 6 7 5 8"), "DR\n");
  const std::string moves = linesOf(out("sliding_tiles 8 6 7 2 5 4 3 0 1")).at(0);
  EXPECT_EQ(moves.size(), 31U);  // one of the two hardest
  std::string board = "867#254#301";
  for (const char move : moves) {
    const std::map<char, int> offsets{{'U', -4}, {'D', 4}, {'L', -1}, {'R', 1}};
    const std::size_t blank = board.find('0');
    ASSERT_NE(board.at(blank + offsets.at(move)), '#');
    std::swap(board[blank], board[blank + offsets.at(move)]);
  }
  EXPECT_EQ(board, "123#456#780");
  EXPECT_EQ(out("sliding_tiles 1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12"), "D\n");
  EXPECT_EQ(run("sliding_tiles 2 1 3 4 5 6 7 8 0").status, 1);
  EXPECT_THAT(run("sliding_tiles 1 2 0 3 --trace").err, HasSubstr("apply R\n  solution R\n"));
  expectRefused("sliding_tiles 1 2 0 3 --threads 2", "--threads");
}

TEST_F(Examples, Pentominoes) {
  EXPECT_EQ(out("pentominoes 3 --count"), "8\n");  // two tilings, each in four images
  const std::string picture = out("pentominoes 6 --limit 1");
  EXPECT_EQ(linesOf(picture).size(), 6U);
  for (const char piece : std::string("FILNPTUVWXYZ"))
    EXPECT_EQ(std::ranges::count(picture, piece), 5);
  EXPECT_EQ(
      out("pentominoes 6 --limit 1 --format svg | grep -o \"fill='#......'/\" | sort -u | wc -l"),
      "12\n");
}

}  // namespace examples_test
