// Checkpoints, shards and MPI.

#include <backtrack/cli.hpp>
#include <backtrack/problems/queens.hpp>

#include "support/shell.hpp"

namespace long_runs_test {

using namespace support;
using testing::HasSubstr;

class Checkpoints : public ShellTest {
 protected:
  /// Kills the command at a random moment after each save, a few times, and then lets it finish.
  Ran runWithKills(const std::string& command) {
    backtrack::Random random(1);
    int kills = 0;
    for (int round = 0; round < 6; ++round) {
      const std::string before = read("c");
      if (before.find("\"remaining\": [\n  ]") != std::string::npos) break;
      const pid_t process =
          start("exec " + command + " --checkpoint c --checkpoint-interval 0.002 --threads " +
                std::to_string(1 + round % 3));
      EXPECT_TRUE(awaitChange("c", before));
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(8000)));
      kill(process, SIGKILL);
      kills += finish(process).status == -SIGKILL ? 1 : 0;
    }
    EXPECT_GT(kills, 0);
    return run(command + " --checkpoint c");
  }
};

TEST_F(Checkpoints, ACountIsExactAfterKills) {
  EXPECT_EQ(runWithKills("backtrack queens 17 --count").out, "95815104\n");
}

TEST_F(Checkpoints, AListingIsIdenticalAfterKills) {
  const std::string listing = "backtrack queens 13 --method arrays --format json --limit 70000";
  EXPECT_EQ(runWithKills(listing + " --output o").status, 0);
  EXPECT_TRUE(read("o") == out(listing));
}

TEST_F(Checkpoints, AListingOnStandardOutputGoesOnAfterItsLimit) {
  std::string pages;
  for (int page = 0; page < 5; ++page)
    pages += out("backtrack queens 8 --format line --limit 25 --checkpoint c");
  EXPECT_EQ(pages, out("backtrack queens 8 --format line"));
}

TEST_F(Checkpoints, AFinishedOneGivesItsCountWithoutSearching) {
  EXPECT_EQ(out("backtrack queens 10 --count --checkpoint c"), "724\n");
  const Ran again = run("backtrack queens 10 --count --checkpoint c --stats");
  EXPECT_EQ(again.out, "724\n");
  EXPECT_THAT(again.err, HasSubstr("nodes: 0\n"));
}

TEST_F(Checkpoints, ABadOneIsRefusedAndLeftUntouched) {
  run("backtrack queens 12 --count --max-nodes 50 --checkpoint good");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(sed 's/"solutions": /&1/' good)", "checksum"},
      {"head -c 200 good", "damaged"},
      {R"(sed 's/"version": 1/"version": 2/' good)", "later version"},
      {"echo my notes", "not a checkpoint"},
      {"echo '{}'", "not a checkpoint"},
      {"true", "not a checkpoint"}};
  for (const auto& [make, cause] : cases) {
    const std::string before = out(make + " | tee c");
    expectRefused("backtrack queens 12 --count --checkpoint c", cause);
    EXPECT_EQ(read("c"), before);
  }

  const std::string before = read("good");
  expectRefused("backtrack queens 13 --count --checkpoint good", "its n is '12', not '13'");
  expectRefused("backtrack queens 12 --count --method bitset --checkpoint good", "tree version");
  expectRefused("backtrack queens 12 --count --shard 1/2 --checkpoint good", "shard 1/1");
  expectRefused("backtrack permutations a --checkpoint good", "its command is 'backtrack queens'");
  EXPECT_EQ(read("good"), before);
}

TEST_F(Checkpoints, OneInUseIsRefused) {
  const pid_t process = start(
      "exec backtrack queens 28 --count --threads 1 --checkpoint c --checkpoint-interval 0.001");
  ASSERT_TRUE(awaitChange("c"));
  for (int attempt = 0; attempt < 5; ++attempt)
    expectRefused("backtrack queens 28 --count --checkpoint c", "in use");
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 143);
}

// Where locks do not work, a second run gets as far as its first save.
TEST_F(Checkpoints, ARunStopsOnceAnotherHasSavedToItsFile) {
  out("backtrack queens 28 --count --max-nodes 5 --checkpoint other; true");
  const pid_t process = start("exec backtrack queens 28 --count --threads 1 --checkpoint c");
  ASSERT_TRUE(awaitChange("c"));
  const std::string others = read("other");
  std::filesystem::rename(folder / "other", folder / "c");
  kill(process, SIGTERM);
  EXPECT_THAT(finish(process).err, HasSubstr("in use by another process"));
  EXPECT_EQ(read("c"), others);
}

TEST_F(Checkpoints, AnUnwritablePathFailsAtTheStartAndCostsNothing) {
  write("o", "kept");
  expectRefused("backtrack queens 100 --checkpoint absent/c --output o", "cannot write");
  EXPECT_EQ(read("o"), "kept");
}

TEST_F(Checkpoints, AnOutputFileThatHasChangedIsRefused) {
  out("backtrack queens 8 --limit 5 --checkpoint c --output o");
  const std::string other(1000, 'x');
  write("o", other);
  expectRefused("backtrack queens 8 --checkpoint c --output o", "has changed");
  EXPECT_EQ(read("o"), other);
}

// Users keep such files. If one stops opening, mend the program and not the file.
TEST_F(Checkpoints, HalfFinishedFilesOfVersionOneResume) {
  const auto cases = linesOf(out("grep -v '^#' $SOURCE/tests/cli/checkpoints/commands.txt"));
  ASSERT_GE(cases.size(), 4U);
  for (const auto& line : cases) {
    SCOPED_TRACE(line);
    out("cp $SOURCE/tests/cli/checkpoints/* .");
    const std::string file = line.substr(0, line.find(' '));
    const std::string command = "backtrack" + line.substr(file.size());
    ASSERT_THAT(read(file), HasSubstr("\"from\":["));
    const std::string whole = out(command);
    const std::string rest = out(std::string(command).append(" --checkpoint ").append(file));
    if (line.find("--count") != std::string::npos) {
      EXPECT_EQ(rest, whole);
    } else {
      EXPECT_TRUE(!rest.empty() && rest.size() < whole.size() && whole.ends_with(rest));
    }
    EXPECT_THAT(read(file), testing::Not(HasSubstr("\"from\"")));
    if (line.find("--count") == std::string::npos && line.find("--shard") == std::string::npos) {
      EXPECT_EQ(std::stoul(out("backtrack merge " + file)), linesOf(whole).size());
    }
  }
}

TEST_F(Checkpoints, TheLibraryCanSaveAndResume) {
  using namespace backtrack;
  Result<std::uint64_t> result;
  int runs = 0;
  for (; result.status != Status::exhausted; ++runs) {
    const cli::Checkpoint file(folder / "c", {{"n", "8"}});
    result = count(Queens{8}, Limits{.nodes = 500}, file.snapshot(), file.saver());
  }
  EXPECT_EQ(result.value, 92U);
  EXPECT_EQ(runs, 5);
  EXPECT_THROW(cli::Checkpoint(folder / "c", {{"n", "9"}}), std::runtime_error);
}

using Shards = ShellTest;

TEST_F(Shards, TogetherTheyHoldEachSolutionOnce) {
  EXPECT_EQ(
      out("for i in 1 2 3 4 5; do backtrack queens 9 --format line --shard $i/5; done | sort"),
      out("backtrack queens 9 --format line"));
}

TEST_F(Shards, MergeAddsThemUpAndRefusesABadSet) {
  for (const auto& count : linesOf(out(
           "for i in 1 2 3; do backtrack queens 14 --count --shard $i/3 --checkpoint s$i; done"))) {
    EXPECT_NEAR(std::stod(count), 365596 / 3.0, 365596 / 30.0);
  }
  EXPECT_EQ(out("backtrack merge s3 s1 s2"), "365596\n");
  run("backtrack queens 14 --count --shard 3/3 --checkpoint half --max-nodes 5");
  out("backtrack queens 13 --count --shard 3/3 --checkpoint foreign");
  out("backtrack queens 14 --count --shard 3/4 --checkpoint quarter");
  expectRefused("backtrack merge s1 s3", "shard 2/3 is missing");
  expectRefused("backtrack merge s1 s2 s3 s2", "shard 2/3 is given twice");
  expectRefused("backtrack merge s1 s2 half", "half is unfinished");
  expectRefused("backtrack merge s1 s2 foreign", "another problem");
  expectRefused("backtrack merge s1 s2 quarter", "is one of 3");
}

class Mpi : public ShellTest {
 protected:
  void SetUp() override {
    if (run("command -v backtrack-mpi && command -v mpirun").status != 0)
      GTEST_SKIP() << "needs MPI";
  }

  static std::string ranks(int count) {
    return "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader --mca pml ob1 "
           "--mca oob_tcp_if_include lo -n " +
           std::to_string(count) + " ";
  }
};

TEST_F(Mpi, CountsAnyModel) {
  EXPECT_EQ(out(ranks(3) + "backtrack-mpi queens 16 --count"), "14772512\n");
  EXPECT_EQ(out(ranks(1) + "backtrack-mpi queens 8 --count"), "92\n");
  EXPECT_EQ(
      out(ranks(3) + "backtrack-mpi cover --count <$SOURCE/tests/cli/checkpoints/dominoes.dlx"),
      "6728\n");
  EXPECT_THAT(run(ranks(3) + "backtrack-mpi queens 12 --method bitset --count --stats").err,
              HasSubstr("nodes: 856189\n"));
  EXPECT_EQ(out(ranks(3) + "backtrack-mpi sudoku ................ --count"), "288\n");
  EXPECT_EQ(out(ranks(3) + BINARY_DIR "/tests/own_solver_mpi --count"), "12\n");
  EXPECT_THAT(out("ldd \"$(command -v backtrack)\""), testing::Not(HasSubstr("libmpi")));
}

TEST_F(Mpi, CountsASetOfConstraints) {
  // One cell in each row and column: the 6! permutations.
  write("p.non", "width 6\nheight 6\nrows\n1\n1\n1\n1\n1\n1\ncolumns\n1\n1\n1\n1\n1\n1\n");
  EXPECT_EQ(out(ranks(3) + BINARY_DIR "/tests/nonogram_mpi p.non --count"), "720\n");
}

TEST_F(Mpi, AProgramMayRunSeveralCommands) {
  EXPECT_EQ(out(ranks(2) + BINARY_DIR "/tests/two_commands_mpi --count"), "92\n352\n");
}

TEST_F(Mpi, RefusesWhatItCannotShare) {
  for (const std::string command :
       {"queens 8", "cover absent --count", "sudoku ................ ................ --count"}) {
    const Ran ran = run(ranks(3) + "backtrack-mpi " + command);
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_EQ(ran.out, "");
  }
}

TEST_F(Mpi, AJobThatLosesARankResumesWithOtherRanksAndWithoutMpi) {
  const std::string search = " queens 18 --count --checkpoint c --checkpoint-interval 0.02";
  // The other ranks outlive the lost one for a while. The limit keeps them from the end of the
  // tree, which has 5,593 nodes.
  const pid_t job =
      start("exec " + ranks(3) + "sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; exec backtrack-mpi" +
            search + " --max-nodes 4500'");
  ASSERT_TRUE(awaitChange("c") && awaitChange("c", read("c")));
  kill(std::stoi(read("rank2")), SIGKILL);
  EXPECT_NE(finish(job).status, 0);
  ASSERT_THAT(read("c"), HasSubstr("\"from\""));
  EXPECT_EQ(run(ranks(2) + "backtrack-mpi" + search + " --max-nodes 500").status, 3);
  EXPECT_EQ(out("backtrack" + search), "666090624\n");
}

}  // namespace long_runs_test
