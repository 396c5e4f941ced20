// No lost file, and no ignored limit.

#include <backtrack/cli.hpp>
#include <backtrack/problems/queens.hpp>

#include "support/shell.hpp"

namespace safety_test {

using namespace support;
using testing::HasSubstr;
using testing::Not;
using Files = ShellTest;
using Signals = ShellTest;
using Timeouts = ShellTest;

const std::string endless = "backtrack queens 28 --count";

TEST_F(Files, NothingIsTouchedUntilEveryOutputCanBeOpened) {
  write("t.dot", "kept");
  write("o", "kept");
  expectRefused("backtrack queens 6 --tree t.dot --output absent/o", "cannot write absent/o");
  expectRefused("backtrack queens 6 --tree absent/t.dot --output o", "cannot write absent/t.dot");
  expectRefused("backtrack queens 6 --tree absent/t.dot --output new", "cannot write");
  expectRefused("backtrack queens 6 --tree t.png --output new", ".html or .dot");
  expectRefused("backtrack queens 6 --checkpoint new --output absent/o", "cannot write");
  expectRefused("backtrack queens 6 --checkpoint absent/c --output new", "cannot write");
  expectRefused("golomb_ruler 5 --tree t.dot --output absent/o", "cannot write");
  expectRefused("sliding_tiles 1 2 0 3 --tree t.dot --seed 1", "--seed");
  expectRefused("backtrack queens 12 --checkpoint --count", "--checkpoint needs a value");
  expectRefused("backtrack queens 12 --output --count", "--output needs a value");
  EXPECT_EQ(out("ls; cat t.dot o"), "o\nt.dot\nkeptkept");
}

TEST_F(Files, NoOutputOrTemporaryIsAnInputOrAnotherOutput) {
  write("x.saving", "a\na\n");
  out("ln x.saving hard.dot; ln -s x.saving soft; ln -s later dangling");
  for (const std::string options :
       {"--checkpoint x", "--checkpoint soft", "--tree hard.dot", "--output soft", ">>x.saving"}) {
    expectRefused("backtrack cover x.saving --count " + options, "is an input");
    expectRefused("backtrack cover <x.saving --count " + options, "is an input");
  }
  expectRefused("backtrack sudoku ................ x.saving --output soft", "is an input");
  expectRefused("backtrack queens 4 --checkpoint dangling --output later", "a file of its own");
  expectRefused("backtrack queens 4 --tree hard.dot >>x.saving", "a file of its own");
  EXPECT_EQ(out("backtrack queens 4 --count --checkpoint x"), "2\n");
  EXPECT_EQ(read("x.saving"), "a\na\n");
}

TEST_F(Files, AnOutputThatAnotherRunHoldsIsRefused) {
  out("echo older >o.dot");
  const pid_t process = start("exec " + endless + " --checkpoint c --output o.dot");
  ASSERT_TRUE(awaitChange("c"));
  for (const std::string options :
       {"--output o.dot --checkpoint other", "--tree o.dot", "--output c"}) {
    expectRefused("backtrack queens 4 " + options, "in use by another process");
  }
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 143);
  EXPECT_EQ(out("ls; cat o.dot"), "c\no.dot\nolder\n");
}

TEST_F(Files, APipeIsWaitedFor) {
  out("mkfifo f");
  EXPECT_EQ(run("backtrack queens 6 --checkpoint c --output f --timeout 0.1").status, 3);
  EXPECT_EQ(out("ls"), "f\n");
  EXPECT_EQ(out("backtrack queens 6 --format line --checkpoint c --output f & wc -l <f; wait"),
            "4\n");
  EXPECT_EQ(out("head -n 1 f & backtrack queens 14 --format line --checkpoint d --output f; wait"),
            out("backtrack queens 14 --format line --limit 1"));
}

TEST_F(Files, ACheckpointKeepsItsModeAndItsLinkAndClearsItsStrays) {
  const std::string slice = endless + " --max-nodes 5 --checkpoint link; true";
  out("ln -s c link; " + slice);
  out("chmod 600 c; cp c c.4711-0; head -c 70 c >c.saving; echo notes >c.1-0; cp c c.1-4; " +
      slice);
  EXPECT_EQ(out("ls; stat -c %a c; readlink link"), "c\nc.1-0\nc.1-4\nlink\n600\nc\n");
}

TEST_F(Files, AnotherRunsFileIsNoStray) {
  const std::string search = "backtrack queens 8 --count --checkpoint ";
  out(search + "q.1-0 --shard 1/3; " + search + "q.saving --shard 2/3; " + search +
      "q --shard 3/3");
  EXPECT_EQ(out("backtrack merge q q.1-0 q.saving"), "92\n");
  out(R"(printf '\0\0mine' >z.saving; )" + search + "z");
  EXPECT_EQ(read("z.saving").size(), 6U);
}

TEST_F(Files, ARunWithoutAnAnswerDoesNotPassForOne) {
  write("o", "older");
  EXPECT_EQ(run(endless + " --max-nodes 5 --output o").status, 3);
  EXPECT_EQ(out("backtrack queens 4 --count --output /dev/stdout >>o; cat o"), "older2\n");
  expectRefused(
      "mkfifo t.dot; head -c 1 t.dot >/dev/null & backtrack queens 12 --count --tree t.dot",
      "the reader of the tree has gone");
}

TEST_F(Files, ACheckpointWithAnythingAfterItIsDamaged) {
  out(R"(backtrack queens 4 --count --checkpoint c; printf '\0rest' >>c)");
  expectRefused("backtrack merge c", "damaged");
  write("deep", R"({"format": "backtrack-checkpoint", "a": )" + std::string(200'000, '[') +
                    std::string(200'000, ']') + "}");
  expectRefused("backtrack merge deep", "damaged");
}

TEST_F(Files, TheFolderOfAListingIsSyncedBeforeTheFirstSave) {
  if (run("strace true").status != 0) GTEST_SKIP() << "needs strace";
  const auto synced =
      linesOf(out("mkdir a b; strace -f -y -e fsync -o log backtrack queens 6 --checkpoint a/c "
                  "--output b/o; grep fsync log"));
  EXPECT_THAT(synced.at(0), HasSubstr("/b>"));
}

TEST_F(Files, TheLibrarysCheckpointRecordsItsShard) {
  using namespace backtrack;
  const auto countInto = [&](const char* name, auto... options) {
    const cli::Checkpoint file(folder / name, {{"n", "8"}});
    return count(Queens{8}, file.snapshot(), file.saver(), options...).value;
  };
  countInto("one", Shard{1, 2}, Limits{.nodes = 50});
  EXPECT_THROW(countInto("one"), std::invalid_argument);
  EXPECT_THROW(countInto("one", Shard{2, 2}), std::invalid_argument);
  EXPECT_EQ(countInto("one", Shard{1, 2}) + countInto("two", Shard{2, 2}), 92U);
  expectRefused("backtrack merge one", "shard 2/2 is missing");
  EXPECT_EQ(out("backtrack merge one two"), "92\n");
  countInto("whole", Limits{.nodes = 50});
  EXPECT_THROW(countInto("whole", Shard{1, 2}), std::invalid_argument);

  // The first release wrote 1/1 into this file of shard 1/2.
  out("cp $SOURCE/tests/released/library-shard.json old");
  EXPECT_EQ(countInto("old", Shard{1, 2}), 49U);
  EXPECT_EQ(out("backtrack merge old two"), "92\n");
}

TEST_F(Signals, EachThatEndsAJobSavesFirst) {
  const std::string command = "exec env --default-signal " + endless + " --checkpoint ";
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU}) {
    const auto name = std::to_string(signal);
    const pid_t process = start(command + name);
    ASSERT_TRUE(awaitChange(name));
    const auto firstSave = std::filesystem::last_write_time(folder / name);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    kill(process, signal);
    const Ran ran = finish(process);
    // Only a death by SIGINT makes a shell leave its loop.
    EXPECT_EQ(ran.status, signal == SIGINT ? -SIGINT : 128 + signal);
    EXPECT_THAT(ran.err, HasSubstr("interrupted with"));
    EXPECT_GT(std::filesystem::last_write_time(folder / name), firstSave);
  }
}

TEST_F(Signals, OneThatWasIgnoredStaysIgnored) {
  const pid_t process = start("trap '' HUP; exec " + endless + " --checkpoint c");
  ASSERT_TRUE(awaitChange("c"));
  kill(process, SIGHUP);
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 143);
}

/// Runs a user's program, which has a thread of its own, in a child process.
int statusOf(const std::vector<const char*>& arguments,
             const std::function<int(backtrack::cli::Run&)>& body) {
  const pid_t child = fork();
  if (child == 0) {
    std::thread([] { std::this_thread::sleep_for(std::chrono::hours(1)); }).detach();
    _exit(backtrack::cli::Command("own", "").run(static_cast<int>(arguments.size()),
                                                 arguments.data(), body));
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

TEST_F(Signals, AnEarlierThreadDoesNotCostTheCheckpointAndChildrenInheritNothing) {
  const std::string checkpoint = folder / "c";
  const std::string probe = "exec grep -E 'Sig(Blk|Ign)' /proc/self/status >" + folder.string();
  ASSERT_EQ(std::system((probe + "/before").c_str()), 0);
  const int status =
      statusOf({"own", "--checkpoint", checkpoint.c_str()}, [&](backtrack::cli::Run& run) {
        if (std::system((probe + "/within").c_str()) != 0) return 1;
        return run.search(backtrack::Queens{14}, [](std::string& /*out*/, const auto& /*model*/) {
          kill(getpid(), SIGTERM);
        });
      });
  EXPECT_EQ(status, 143);
  EXPECT_THAT(read("c"), Not(HasSubstr("\"from\":[]")));
  const auto maskOf = [&](const char* file, std::size_t line) {
    return std::stoull(linesOf(read(file)).at(line).substr(std::strlen("SigBlk:")), nullptr, 16);
  };
  for (const std::size_t line : {0, 1})
    EXPECT_EQ(maskOf("within", line) & ~maskOf("before", line), 0U);
}

TEST_F(Timeouts, EndAProgramThatHasNotReachedItsSearch) {
  const auto hang = [](backtrack::cli::Run& /*run*/) {
    std::this_thread::sleep_for(std::chrono::hours(1));
    return 0;
  };
  EXPECT_EQ(statusOf({"own", "--timeout", "0.05"}, hang), 3);
}

TEST_F(Timeouts, LeaveAProgramThatKeepsToThemTimeToFinish) {
  const auto report = [](backtrack::cli::Run& run) {
    backtrack::count(backtrack::Queens{30}, run.limits());
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return 7;
  };
  EXPECT_EQ(statusOf({"own", "--timeout", "0.05"}, report), 7);
}

// Each of these would run for minutes or for ever.
TEST_F(Timeouts, EndEveryPhase) {
  for (const std::string command :
       {"(echo a; yes a) | backtrack cover --count",
        "yes 1..1............ | backtrack sudoku --check",
        "backtrack permutations $(yes a b | head -n 10000) --derangements --length 10000 --count",
        "backtrack queens 10000 --method arrays --shard 1/100000"}) {
    EXPECT_EQ(run(command + " --timeout 0.2 2>/dev/null").status, 3) << command;
  }
}

TEST_F(Timeouts, EndABlockedWriteAndStillSave) {
  EXPECT_EQ(out("mkfifo f; exec 3<>f; backtrack queens 14 --timeout 2 --checkpoint c >f; echo $?"),
            "3\n");
  EXPECT_THAT(read("c"), testing::ContainsRegex("\"solutions\": [1-9]"));
}

}  // namespace safety_test
