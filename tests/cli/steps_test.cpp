// The options that change what a search shows of itself.

#include "support/shell.hpp"

namespace steps_test {

using namespace support;
using testing::HasSubstr;
using Steps = ShellTest;

TEST_F(Steps, ALimitEndsTheSearchAtThatSolution) {
  // The root, and then a, ab, abc, ac, acb, b, ba, bac, bc and bca.
  EXPECT_THAT(run("backtrack permutations a b c --limit 4 --stats").err, HasSubstr("nodes: 11\n"));
  EXPECT_EQ(out("backtrack queens 8 --limit 10 --trace 2>&1 | grep -c '^ *solution'"), "10\n");
}

TEST_F(Steps, TheSudokuMethodsAgreeAndAreHonouredOrRefused) {
  const std::string two = "backtrack sudoku 1............... ................ --count --method ";
  for (const char* method : {"plain", "propagate", "fastest"})
    EXPECT_EQ(out(two + method), "72\n288\n");
  EXPECT_EQ(out("backtrack sudoku ................ ................ --format line --method plain"),
            "1234341221434321\n1234341221434321\n");
  expectRefused(two + "quick", "plain, propagate, fastest");
  expectRefused("backtrack sudoku 1............... --method fastest --trace", "--trace");
  expectRefused("backtrack sudoku --generate 1 --method plain", "--method");

  const std::string saved = "backtrack sudoku ................ --count --checkpoint c";
  EXPECT_EQ(run(saved + " --method plain --max-nodes 100").status, 3);
  EXPECT_EQ(run(saved).status, 2);
  EXPECT_EQ(out(saved + " --method plain"), "288\n");
}

TEST_F(Steps, TheTraceOfACoverHasTheNumbersOfTheResults) {
  const Ran ran = run("backtrack cover $SOURCE/examples/data/colors.dlx --format line --trace");
  EXPECT_EQ(ran.out, "1 3\n1 4\n2 4\n");
  EXPECT_THAT(ran.err,
              HasSubstr("apply option 2 (p x:blue)\n  => option 4 (q) is forced, as the only "
                        "one left for item q\n  solution 2 4\n"));
}

TEST_F(Steps, ACountFromATableCanBeWatched) {
  EXPECT_EQ(out("peg_solitaire --count --tree t.dot --tree-limit 2000"), "29760\n");
  EXPECT_THAT(read("t.dot"), HasSubstr("class=counted"));
}

}  // namespace steps_test
