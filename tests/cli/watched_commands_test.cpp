// --learning, and the pages of scenes, from the command line.

#include "support/shell.hpp"

namespace watched_commands_test {

using namespace support;
using testing::HasSubstr;
using WatchedCommands = ShellTest;

TEST_F(WatchedCommands, LearningGivesTheSameResultsAndATrace) {
  EXPECT_EQ(out("zebra --learning --trace 2>steps"), out("zebra"));
  EXPECT_THAT(out("cat steps"), testing::StartsWith("start: "));
  EXPECT_THAT(out("tail -n 1 steps"), HasSubstr("end: there is no other solution"));
  EXPECT_EQ(out("zebra --check --learning --tree z.html"), "unique\n");
  EXPECT_THAT(out("backtrack sudoku 1............... --learning --trace 2>&1"),
              HasSubstr("decide: r"));
}

TEST_F(WatchedCommands, AnObjectiveIsShownByTheSearchThatLearns) {
  EXPECT_THAT(out("job_shop $SOURCE/examples/data/shop.txt --trace 2>&1"),
              HasSubstr("end: there is no better solution"));
}

TEST_F(WatchedCommands, WhatCannotBeShownIsRefused) {
  expectRefused("zebra --learning", "--learning needs --trace or --tree");
  expectRefused("zebra --learning --trace --threads 2", "more than one thread");
  expectRefused("zebra --learning --tree z.dot", "--learning needs a --tree that ends in .html");
  expectRefused("zebra --hints --tree z.dot", "--hints needs a --tree that ends in .html");
  expectRefused("zebra --hints --trace", "--trace cannot be used with --hints");
  expectRefused("zebra --hints --learning --tree z.html", "--learning cannot be used with --hints");
  expectRefused("zebra --why --tree z.html", "--tree cannot be used with --why");
  expectRefused("echo 5 2 1 | coin_change --trace", "as one of a batch");
}

TEST_F(WatchedCommands, AHalfSolvedKillerFitsATerminal) {
  const std::string grid = out("echo 3 r1c1 r1c2 | killer_sudoku --candidates");
  EXPECT_THAT(grid, HasSubstr("{1 2}"));
  for (const std::string& line : linesOf(grid)) {
    const auto startsACharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    EXPECT_LE(std::ranges::count_if(line, startsACharacter), 80);
  }
}

}  // namespace watched_commands_test
