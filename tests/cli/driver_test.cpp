// The options and exit statuses that all commands share.

#include <backtrack/observers/dot.hpp>

#include "support/shell.hpp"
#include "support/trees.hpp"

namespace driver_test {

using namespace support;
using testing::HasSubstr;
using testing::Not;
using Driver = ShellTest;

TEST_F(Driver, HelpAndVersion) {
  for (const std::string command : {"", "queens", "sudoku", "permutations", "cover", "merge"}) {
    EXPECT_THAT(out("backtrack " + command + " --help"), HasSubstr("Examples:"));
    EXPECT_THAT(out("backtrack " + command + " --version"),
                testing::MatchesRegex("backtrack [0-9.]+\n"));
  }
}

TEST_F(Driver, BadUsageGetsOneLine) {
  for (const std::string size : {"-5", "8x", "1e99", "10001", "''", "99999999999999999999"}) {
    expectRefused("backtrack queens " + size, "N must be a whole number from 0 to 10000");
  }
  expectRefused("backtrack", "COMMAND is missing");
  expectRefused("backtrack kings", "unknown command 'kings'");
  expectRefused("backtrack queens", "N is missing");
  expectRefused("backtrack queens 8 9", "unexpected argument '9'");
  expectRefused("backtrack queens 8 --cou", "'--cou'");
  expectRefused("backtrack queens 8 -c", "'-c'");
  expectRefused("backtrack queens 8 --limit", "--limit");
  expectRefused("backtrack queens 8 --checkpoint ''", "a file's name cannot be empty");
  expectRefused("backtrack queens 8 --limit ''", "--limit must be");
  expectRefused("backtrack queens 8 --limit -1", "--limit must be");
  expectRefused("backtrack queens 8 --limit 1 --limit 2", "twice");
  expectRefused("backtrack queens 8 --timeout nan", "--timeout must be");
  expectRefused("backtrack queens 8 --threads 0", "--threads must be");
  expectRefused("backtrack queens 8 --format 'a\nb'", "--format must be one of board, line");
  expectRefused("backtrack queens 8 --shard 4/3", "--shard");
}

TEST_F(Driver, CombinationsThatCannotBeHonouredAreRefused) {
  expectRefused("backtrack queens 8 --count --format board", "--count");
  expectRefused("backtrack queens 8 --seed 1", "--seed");
  expectRefused("backtrack queens 8 --trace --threads 2", "one thread");
  expectRefused("backtrack queens 8 --tree t.dot --shard 1/2", "--shard");
  expectRefused("backtrack queens 8 --estimate --limit 3", "--limit");
  expectRefused("backtrack queens 8 --checkpoint-interval 1", "needs --checkpoint");
  expectRefused("backtrack queens 8 --output f --checkpoint ./f", "a file of its own");
  expectRefused("backtrack queens 8 --tree t.png", ".html or .dot");
}

TEST_F(Driver, AValueMayLookLikeAShortOptionOrLikeItsOwnName) {
  out("for name in -x output; do backtrack queens 4 --count --output $name; done");
  EXPECT_EQ(out("backtrack queens 4 --count --output=--y; cat ./-x output ./--y"), "2\n2\n2\n");
}

TEST_F(Driver, HelpListsAnOptionOnlyIfTheCommandHonoursIt) {
  for (const std::string command :
       {"golomb_ruler 3", "sliding_tiles 1 2 0 3", "coin_change", "backtrack merge c"}) {
    const std::string help = out(command + " --help");
    for (const std::string option : {"--checkpoint c", "--shard 1/1", "--estimate", "--trace",
                                     "--threads 2", "--seed 1", "--sample 1", "--stats"}) {
      const bool listed =
          help.find("\n  " + option.substr(0, option.find(' ')) + " ") != std::string::npos;
      const Ran ran = run(std::string(command).append(" ").append(option));
      EXPECT_EQ(ran.err.find("cannot be used") == std::string::npos, listed)
          << command << ' ' << option;
    }
  }
}

TEST_F(Driver, AFailureToStartThreadsNamesTheOption) {
  for (const std::string command : {"queens 17 --count", "sudoku --generate 9999 --output o"}) {
    expectRefused("ulimit -s 8192; ulimit -v 900000; backtrack " + command + " --threads 4096",
                  "--threads");
  }
}

TEST_F(Driver, ExitStatuses) {
  EXPECT_EQ(out("backtrack queens 3 --count"), "0\n");
  EXPECT_EQ(out("backtrack queens 8 --count --limit 5"), "5\n");
  EXPECT_EQ(out("backtrack queens 8 --limit 0"), "");
  EXPECT_EQ(run("backtrack queens 3").status, 1);
  EXPECT_EQ(run("backtrack queens 3 --format json").out, "[]\n");
  for (const std::string stop : {"--timeout 0.05", "--max-nodes 20"}) {
    const Ran ran = run("backtrack queens 28 --count " + stop);
    EXPECT_EQ(ran.status, 3);
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr("solutions so far"));
  }
}

TEST_F(Driver, ASignalStopsASearchThatFindsNothing) {
  for (const auto& [signal, search] : {std::pair{SIGINT, "200"}, {SIGTERM, "28 --count"}}) {
    const auto name = std::to_string(signal);
    const pid_t process =
        start("exec backtrack queens " + std::string(search) + " --checkpoint " + name);
    ASSERT_TRUE(awaitChange(name));
    kill(process, signal);
    const Ran ran = finish(process);
    EXPECT_EQ(ran.status, signal == SIGINT ? -SIGINT : 128 + signal);
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr("interrupted"));
  }
}

TEST_F(Driver, AFullDiskIsAnErrorAndAClosedPipeIsNot) {
  for (const std::string command :
       {"queens 8", "queens 8 --count", "--help", "sudoku --generate 2"}) {
    expectRefused("backtrack " + command + " >/dev/full", "No space left");
  }
  expectRefused("backtrack queens 8 --output /dev/full", "No space left");
  const Ran ran = run("backtrack permutations --range 30 | head -n 3");
  EXPECT_EQ(linesOf(ran.out).size(), 3U);
  EXPECT_EQ(ran.err, "");
}

TEST_F(Driver, ATraceOrStatisticsThatCannotBeWrittenEndTheRun) {
  EXPECT_EQ(run("backtrack queens 4 --trace 2>/dev/full").status, 2);
  EXPECT_EQ(run("backtrack queens 4 --stats 2>/dev/full").status, 2);
  const auto statusUnderHead = [&](const std::string& options) {
    return out("(backtrack queens 30 --trace --timeout 20 " + options +
               " 2>&1; echo $? >status) | head -n 1 >/dev/null; cat status");
  };
  EXPECT_EQ(statusUnderHead("--count"), "0\n");
  EXPECT_EQ(statusUnderHead("--output cut"), "2\n");
}

TEST_F(Driver, AFileIsReplacedOnlyByResults) {
  const std::string old(500, 'x');
  write("o", old);
  for (const std::string command :
       {"sudoku absent1 absent2 --format json", "queens 11 --format svg", "cover absent"}) {
    EXPECT_EQ(run("backtrack " + command + " --output o").status, 2);
    EXPECT_EQ(read("o"), old) << command;
  }
  EXPECT_EQ(out("backtrack permutations a --count --output o; cat o"), "1\n");
  EXPECT_EQ(run("backtrack queens 3 --output o").status, 1);
  EXPECT_EQ(read("o"), "");
  expectRefused("backtrack queens 6 --checkpoint c --output c.saving", "a file of its own");
}

TEST_F(Driver, AClosedStandardStreamIsNotReusedForAFile) {
  expectRefused("backtrack queens 8 --checkpoint c >&-", "cannot write to standard output");
  EXPECT_EQ(out("backtrack queens 4 --format line --stats --output o 2>&-; cat o"),
            "1 3 0 2\n2 0 3 1\n");
}

TEST_F(Driver, OutputDoesNotDependOnThreads) {
  out("backtrack sudoku --generate 150 --format line --output puzzles");
  for (const std::string command :
       {"queens 10 --method bitset", "queens 12 --format json --limit 3000", "queens 13 --count",
        "permutations --range 7", "cover $SOURCE/tests/cli/checkpoints/dominoes.dlx --format line",
        "sudoku ................ --all", "sudoku puzzles", "sudoku --generate 20"}) {
    const std::string expected = out("backtrack " + command + " --threads 1");
    for (const std::string threads : {" --threads 2", " --threads 8", " --threads 64"}) {
      EXPECT_TRUE(out(std::string("backtrack ").append(command).append(threads)) == expected)
          << command << threads;
    }
  }
}

TEST_F(Driver, StatsReproduceThePublishedFigures) {
  for (const std::string threads : {"", " --threads 8"}) {
    const Ran ran = run("backtrack queens 8 --count --method bitset --stats" + threads);
    EXPECT_EQ(ran.out, "92\n");
    EXPECT_THAT(ran.err,
                HasSubstr("nodes: 2057\ntests: 15720\nsolutions: 92\nstatus: exhausted\n"));
    EXPECT_THAT(ran.err, HasSubstr("nodes at level 5: 568\n"));
    EXPECT_THAT(ran.err, HasSubstr("dead ends at level 7: 220\n"));
  }
}

TEST_F(Driver, TraceAndTreeRunThePlainModel) {
  const Ran ran = run("backtrack queens 4 --count --trace --tree t.dot");
  EXPECT_EQ(ran.out, "2\n");
  EXPECT_THAT(ran.err, HasSubstr("\n  reject row 1, column 0: column 0 is taken"));
  EXPECT_EQ(out("grep -c -- '->' t.dot"), "60\n");
  EXPECT_THAT(run("backtrack queens 4 --trace --method bitmask").err, Not(HasSubstr("reject")));
}

TEST_F(Driver, ALargeTreeIsCutAndTheSearchGoesOn) {
  const Ran ran = run("backtrack queens 8 --count --tree t.html --tree-limit 100");
  EXPECT_EQ(ran.out, "92\n");
  EXPECT_THAT(ran.err, HasSubstr("cut after 100"));
  EXPECT_THAT(read("t.html"), HasSubstr("\"cut\":true"));
}

TEST_F(Driver, GraphvizAndAnXmlParserAcceptTheDrawings) {
  if (run("command -v dot && command -v xmllint").status != 0)
    GTEST_SKIP() << "needs dot and xmllint";
  out(R"(backtrack permutations '</script><b>"' '\N&amp;' --tree t.dot)");
  const std::string drawn = out("dot -Tsvg t.dot");
  EXPECT_THAT(drawn, HasSubstr(">&lt;/script&gt;&lt;b&gt;&quot;</text>"));
  EXPECT_THAT(drawn, HasSubstr(">\\N&amp;amp;</text>"));
  out("backtrack permutations $(seq -f item%05g 2000) --limit 1 --tree long.dot --tree-limit 9");
  EXPECT_THAT(out("dot -Tsvg long.dot"), HasSubstr("item02000"));
  const std::string countTexts =
      " --format svg | xmllint --xpath 'count(//*[local-name()=\"text\"])' -";
  EXPECT_THAT(out("backtrack queens 6" + countTexts), testing::StartsWith("24"));
  EXPECT_THAT(out("backtrack sudoku --generate 2 | backtrack sudoku" + countTexts),
              testing::StartsWith("162"));
  expectRefused("backtrack queens 11 --format svg", "at most 1000");
}

TEST_F(Driver, GraphvizKeepsTheTextOfATooltip) {
  if (run("command -v dot && command -v xmllint").status != 0)
    GTEST_SKIP() << "needs dot and xmllint";
  static constexpr const char* reason = R"(\N \\ \n "<b>" & &amp; &#65;)";
  struct Refusing : Words {
    bool isSafe(std::uint64_t /*digit*/) const { return false; }
    std::string whyUnsafe(std::uint64_t /*digit*/) const { return reason; }
  };
  backtrack::TreeRecorder tree;
  backtrack::count(Refusing{{1, 1}}, tree);
  std::ostringstream text;
  writeDot(text, tree, "");
  write("t.dot", text.str());
  EXPECT_EQ(
      linesOf(out("dot -Tsvg t.dot | xmllint --xpath 'string(//@*[local-name()=\"title\"])' -"))
          .at(0),
      reason);
}

TEST_F(Driver, ATerminalGetsAProgressBarAndAHint) {
  if (run("command -v script").status != 0) GTEST_SKIP() << "needs script, for a terminal";
  const std::string screen =
      run("NO_COLOR=1 script -qec 'backtrack queens 100 --timeout 4 --threads 1' /dev/null").out;
  EXPECT_THAT(screen, testing::ContainsRegex("\\[[#.]{20}\\] [0-9.]+%, 0 solutions, 0/s"));
  EXPECT_THAT(screen, HasSubstr("--any"));
  EXPECT_THAT(screen, Not(HasSubstr("\033[32m")));
}

}  // namespace driver_test
