// Counts that merging, a formula or a table can answer, with the options that concern the search.

#include <backtrack/cli.hpp>

#include "support/shell.hpp"

namespace shortcuts_test {

using namespace support;
using backtrack::printing::concat;
using testing::HasSubstr;

class Shortcuts : public ShellTest {
 protected:
  /// Writes the domino tilings of a square board as the file "board", and gives the command.
  std::string dominoes(int side) const {
    std::string items;
    std::string options;
    for (int cell = 0; cell < side * side; ++cell) {
      items += concat("c", cell, " ");
      if (cell % side + 1 < side) options += concat("c", cell, " c", cell + 1, "\n");
      if (cell / side + 1 < side) options += concat("c", cell, " c", cell + side, "\n");
    }
    write("board", items + "\n" + options);
    return "backtrack cover board ";
  }
};

// The numbers of tilings are Kasteleyn's, A004003 in the OEIS.
TEST_F(Shortcuts, ACheckpointKeepsAMergedCountOfAnySize) {
  for (const auto& [side, tilings] :
       {std::pair(10, "258584046368\n"), std::pair(14, "112202208776036178000000\n")}) {
    const std::string count = dominoes(side) + concat("--count --checkpoint c", side);
    EXPECT_EQ(out(count + " --limit 5000"), "5000\n");
    EXPECT_EQ(out(count), tilings);
    EXPECT_EQ(out(count + " --max-nodes 1"), tilings);  // which rules merging out
    EXPECT_EQ(out(count + " --limit 5000"), "5000\n");
    EXPECT_EQ(out(concat("backtrack merge c", side)), tilings);
  }
  EXPECT_THAT(read("c14"), HasSubstr("fingerprint"));  // so an edited model is refused
  EXPECT_THAT(read("c10"), HasSubstr("\"solutions\": 258584046368,"));
  EXPECT_EQ(backtrack::cli::mergeShards({folder / "c10"}), 258584046368U);
  EXPECT_THROW(backtrack::cli::mergeShards({folder / "c14"}), std::overflow_error);
}

TEST_F(Shortcuts, AHalfFinishedCheckpointGoesOnWithTheSearch) {
  const std::string count = dominoes(6) + "--count --checkpoint c";
  EXPECT_EQ(run(count + " --max-nodes 3000").status, 3);
  EXPECT_EQ(out(count), "6728\n");
}

TEST_F(Shortcuts, FormulasAndTablesServeACheckpointToo) {
  const std::string factorial = "15511210043330985984000000\n";
  EXPECT_EQ(out("backtrack permutations --range 25 --count --checkpoint p"), factorial);
  EXPECT_EQ(out("backtrack merge p"), factorial);
  EXPECT_EQ(out("peg_solitaire --count --checkpoint t; backtrack merge t"), "29760\n29760\n");
  const Ran tooLarge = run("peg_solitaire --english --count --checkpoint e --max-memory 1");
  EXPECT_EQ(tooLarge.status, 3);
  EXPECT_THAT(tooLarge.err, HasSubstr("out of reach"));
}

TEST_F(Shortcuts, ASearchThatGivesOneUpSaysSo) {
  const auto expectSaid = [&](const std::string& command, const std::string& cause) {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 3) << command;
    EXPECT_THAT(ran.err, HasSubstr(cause + " makes this count visit each solution")) << command;
  };
  const std::string count = dominoes(14) + "--count ";
  expectSaid(count + "--stats --timeout 0.3", "--stats");
  expectSaid(count + "--shard 1/2 --max-nodes 100", "--shard");
  expectSaid(count + "--checkpoint c --max-nodes 100", "--max-nodes");
  expectSaid(count + "--checkpoint c --timeout 0.3", "a checkpoint of a search under way");
  expectSaid("backtrack permutations --range 25 --count --shard 1/2 --max-nodes 100", "--shard");
  expectSaid("peg_solitaire --english --count --shard 1/2 --max-nodes 100", "--shard");

  const pid_t endless = start("exec " + count + "--shard 1/2 --threads 1 2>said");
  EXPECT_TRUE(awaitChange("said"));
  kill(endless, SIGTERM);
  finish(endless);
  EXPECT_THAT(read("said"), HasSubstr("merging may be far quicker"));
}

TEST_F(Shortcuts, AHopelessCoverIsOutOfReachWhenMemoryRunsOut) {
  for (const std::string job : {"--count", "--sample 1", "--count --checkpoint c"}) {
    const Ran ran = run("ulimit -v 150000; " + dominoes(22) + job);
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("out of reach"), HasSubstr("hopeless")));
  }
}

// Eight items choose among forty: 10^12 covers, and a subproblem for each set that is taken.
TEST_F(Shortcuts, ACoverWithinReachSaysThatItFallsBack) {
  std::string items = "|";
  std::string options;
  for (int place = 0; place < 40; ++place) items += concat(" s", place);
  for (int item = 0; item < 8; ++item) {
    items.insert(0, concat("p", item, " "));
    for (int place = 0; place < 40; ++place) options += concat("p", item, " s", place, "\n");
  }
  write("choices", items + "\n" + options);
  for (const std::string job : {"--count --threads 1", "--sample 1"}) {
    write("said", "");
    const pid_t slow = start("ulimit -v 100000; exec backtrack cover choices 2>said " + job);
    EXPECT_TRUE(awaitChange("said"));
    kill(slow, SIGTERM);
    EXPECT_EQ(finish(slow).status, 143);
    EXPECT_THAT(read("said"), HasSubstr("falls back on visiting each cover"));
  }
}

}  // namespace shortcuts_test
