#include <set>

#include "support/shell.hpp"

namespace constraint_examples_test {

using namespace support;
using testing::ContainsRegex;
using testing::HasSubstr;
using ConstraintExamples = ShellTest;

TEST_F(ConstraintExamples, TheJapaneseOwnsTheZebra) {
  EXPECT_THAT(out("zebra"),
              ContainsRegex("Norwegian[ a-zA-Z]* Japanese\n *drink +water.*\n[ a-z]* zebra\n"));
  EXPECT_EQ(out("zebra --check; zebra --check --threads 2"), "unique\nunique\n");
}

TEST_F(ConstraintExamples, AKillerSudokuKeepsToItsCages) {
  out("cp $SOURCE/examples/data/killer.txt .");
  std::istringstream digits(out("killer_sudoku killer.txt --format line"));
  const std::vector<int> grid(std::istream_iterator<int>(digits), {});
  ASSERT_EQ(grid.size(), 81U);
  std::set<std::pair<int, int>> seen;
  for (int cell = 0; cell < 81; ++cell) {
    for (const int unit : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3})
      seen.emplace(unit, grid[cell]);
  }
  EXPECT_EQ(seen.size(), 243U);
  for (const std::string& line : linesOf(out("grep -v '#' killer.txt"))) {
    std::istringstream words(line);
    int left = 0;
    words >> left;
    for (std::string cell; words >> cell;) left -= grid[9 * (cell[1] - '1') + cell[3] - '1'];
    EXPECT_EQ(left, 0) << line;
  }
  EXPECT_EQ(out("killer_sudoku killer.txt --check"), "unique\n");
  EXPECT_EQ(out("echo 3: R1C1, R1C2 | killer_sudoku --check"), "multiple\n");
  EXPECT_EQ(out("echo 2 r1c1 r1c2 | killer_sudoku --check"), "none\n");
  expectRefused(R"(printf '3 r1c1\n4 r0c1' | killer_sudoku)",
                "line 2: expected cells from r1c1 to r9c9");
}

TEST_F(ConstraintExamples, AKillerSudokuIsReadFromTheStringInWhichItIsShared) {
  // Two cages, of 3 and of 17, and no other cell is in one.
  std::string text = "3x3::k:769:769:4354:4354:";
  for (int cell = 4; cell < 81; ++cell) text += cell == 40 ? "\r\n0:" : "0:";
  write("shared.txt", text);
  EXPECT_THAT(out("killer_sudoku shared.txt --candidates --format line"),
              testing::StartsWith("1,2 1,2 8,9 8,9 3,4,5,6,7 "));
  expectRefused("sed s/769:769/769:1025/ shared.txt | killer_sudoku",
                "r1c2 gives its cage a second sum");
  expectRefused("sed s/769:769/769/ shared.txt | killer_sudoku", "has 80 cells, and not 81");
}

TEST_F(ConstraintExamples, AJobShopEndsAsSoonAsItCan) {
  // Machine 1 has 6 to do, and neither job reaches it before 1.
  write("shop.txt", "2 2\n0 3 1 2\n0 1 1 4\n");
  EXPECT_THAT(out("job_shop shop.txt"), testing::EndsWith("cost 7, which is the best\n"));
  EXPECT_THAT(out("job_shop shop.txt --format json --threads 2"),
              testing::StartsWith(R"([{"cost":7,"bound":7,"solution":[)"));
  expectRefused("sed s/'1 4/2 4'/ shop.txt | job_shop", "line 3: a machine");
  expectRefused("head -n 2 shop.txt | job_shop", "says 2 jobs, but there are 1");
}

TEST_F(ConstraintExamples, ANonogramIsReadHoweverItIsSaved) {
  EXPECT_THAT(out("nonogram $SOURCE/examples/data/house.non"), HasSubstr("████████████████████\n"));
  for (const std::string text :
       {"width 3\nheight 3\nrows\n1,1\n0\n2\ncolumns\n1,1\n1\n1\n",
        "\xEF\xBB\xBFtitle \"x\"\r\nWidth 3\r\nheight 3\r\n\r\ncolumns\r\n\r\n1 "
        "1\r\n1\r\n1\r\n\r\nrows\r\n1, 1\r\n\r\n2\r\n\r\ngoal 101000110"}) {
    write("p.non", text);
    EXPECT_THAT(out("nonogram p.non"), testing::EndsWith("1 1 ██ .██\n  0  . . .\n  2 ████ .\n"));
  }
  write("p.non", "width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n");
  EXPECT_EQ(out("nonogram p.non --check"), "multiple\n");
  expectRefused("sed s/'height 2/height 3'/ p.non | nonogram",
                "the height is 3, but there are 2 rows");
  expectRefused("sed s/^1/1a/ p.non | nonogram", "line 4");
}

TEST_F(ConstraintExamples, GetCheckpointsAndShardsFromTheDriver) {
  // One cell in each row and column: the 7! permutations.
  write("p.non", "width 7\nheight 7\nrows\n1\n1\n1\n1\n1\n1\n1\ncolumns\n1\n1\n1\n1\n1\n1\n1\n");
  EXPECT_EQ(run("nonogram p.non --count --checkpoint c --max-nodes 3000").status, 3);
  EXPECT_EQ(out("nonogram p.non --count --checkpoint c --threads 2"), "5040\n");
  EXPECT_EQ(out("for i in 1 2 3; do nonogram p.non --count --shard $i/3; done | awk '{n += $1} END "
                "{print n}'"),
            "5040\n");
  EXPECT_EQ(out("nonogram p.non --count"), "5040\n");
}

}  // namespace constraint_examples_test
