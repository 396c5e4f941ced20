// The flags of fzn-backtrack, its threads, and the ways in which a run ends early.

#include <sys/resource.h>

#include <map>

#include "minizinc/fixture.hpp"

namespace minizinc_test {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class FlatZincRun : public FlatZinc {
 protected:
  /// Starts to minimise, and waits until the best solution is known but not yet printed.
  pid_t startHoldingASolution(const std::string& flags = "") const {
    write("m.fzn", pigeons("solve minimize holes;"));
    write("log", "");
    const pid_t process = start("exec fzn-backtrack -v -t 200000 m.fzn 2>log " + flags);
    std::string log;
    while (log.find("has reached 30") == std::string::npos && awaitChange("log", log))
      log = read("log");
    return process;
  }

  /// Every order of `size` numbers, after variables that split the work very unevenly: five that
  /// are fixed, and five that leave a single solution unless all are 0.
  static std::string lopsidedPermutations(int size) {
    std::ostringstream text;
    std::string all;
    for (int i = 0; i < 5; ++i) {
      text << "var 7..7: fixed" << i << "; var bool: rare" << i << " :: output_var;\n";
      all += "fixed" + std::to_string(i) + ",";
    }
    std::string places;
    for (int place = 1; place <= size; ++place) {
      const std::string x = "x" + std::to_string(place);
      text << "var 1.." << size << ": " << x << ";\n";
      for (int i = 0; i < 5; ++i)
        text << "constraint int_eq_imp(" << x << ", " << place << ", rare" << i << ");\n";
      places += x + ",";
    }
    text << "array [1.." << size << "] of var int: x :: output_array([1.." << size << "]) = ["
         << places << "];\nconstraint fzn_all_different_int(x);\nsolve :: int_search([" << all
         << "rare0, rare1, rare2, rare3, rare4], input_order, indomain_max) satisfy;\n";
    return text.str();
  }
};

TEST_F(FlatZincRun, TakesTheFlagsAsGecodeDoes) {
  const std::string model = "var 1..3: x :: output_var; solve satisfy;";
  const auto all = solutionsIn(solve(model, "-a"));
  EXPECT_EQ(all.size(), 3U);
  for (const char* flags : {"-n 0", "-a -p 0", "-a -f -f", "-a -a -t 0", "-n 3 -n 3", "-a -v"})
    EXPECT_EQ(solutionsIn(solve(model, flags)), all) << flags;
  EXPECT_THAT(run("fzn-backtrack -v m.fzn").err, HasSubstr("searching on 1 thread\n"));
  EXPECT_EQ(run("fzn-backtrack m.fzn").err, "");
}

TEST_F(FlatZincRun, GuessesAtNoFlag) {
  for (const std::string flag : {"--f", "--file", "--stat"})
    expectRefused("fzn-backtrack " + flag + " m.fzn", "unrecognised option '" + flag + "'");
  expectRefused("fzn-backtrack -n 2 -n 3 m.fzn", "--num-solutions is given as both 2 and 3");
  expectRefused("fzn-backtrack -p 1025 m.fzn", "-p takes at most 1024 threads");
  expectRefused("fzn-backtrack -t -1 m.fzn", "cannot be negative");
  expectRefused("fzn-backtrack a.fzn b.fzn", "not both a.fzn and b.fzn");
  expectRefused("fzn-backtrack -a", "no FlatZinc file was given");
}

TEST_F(FlatZincRun, StatisticsSayWhatWasDoneAndWhatWasProved) {
  const auto statistics = [&](const std::string& model, const std::string& flags) {
    std::map<std::string, double> values;
    for (const std::string& line : linesOf(solve(model, flags + " -s | sed -n 's/^%.*: //p'")))
      values[line.substr(0, line.find('='))] = std::stod(line.substr(line.find('=') + 1));
    return values;
  };
  const auto cut = statistics(pigeons("solve minimize holes;"), "-n 1");
  EXPECT_GE(cut.at("objective"), 30);
  EXPECT_LT(cut.at("objectiveBound"), 30);
  EXPECT_GE(cut.at("peakDepth"), 20);

  const std::string model =
      "var 2..9: x; var 2..9: y; var 0..99: z; constraint int_times(x, y, z);"
      "constraint int_lin_le([1, 1], [x, y], 11); solve maximize z;";
  for (const char* flags : {"", "-p 2"}) {
    const auto proved = statistics(model, flags);
    EXPECT_EQ(proved.at("objective"), 30);
    EXPECT_EQ(proved.at("objectiveBound"), 30);
    EXPECT_GT(proved.at("propagations"), 0);
  }

  const std::string crowded = pigeons("constraint int_le(holes, 7); solve satisfy;");
  const auto refuted = statistics(crowded, "");
  for (const char* name : {"nodes", "failures", "restarts", "nogoods"})
    EXPECT_GT(refuted.at(name), 0) << name;
  EXPECT_FALSE(refuted.contains("objective") || refuted.contains("objectiveBound"));
}

TEST_F(FlatZincRun, StatisticsCountAListingThatIsCutShort) {
  for (const std::string flags : {"", "-p 2"}) {
    const std::string listed = solve(lopsidedPermutations(7), "-s -n 100 " + flags);
    EXPECT_THAT(listed, HasSubstr("solutions=100\n"));
    EXPECT_THAT(listed, testing::ContainsRegex("nodes=[1-9]"));
  }
}

TEST_F(FlatZincRun, TheLogHasTheBoundUnlessItMayRestOnOneOfOurs) {
  write("m.fzn", "var 4..9: x; solve minimize x;");
  EXPECT_THAT(run("fzn-backtrack -v m.fzn").err, EndsWith("solutions 1, bound 4\n"));
  write("m.fzn", "var 4..9: x; var int: y; solve minimize x;");
  EXPECT_THAT(run("fzn-backtrack -v m.fzn").err, EndsWith("solutions 1\n"));
}

TEST_F(FlatZincRun, ThreadsListWhatOneThreadDoes) {
  const std::string model = lopsidedPermutations(7);
  const auto all = solutionsIn(solve(model, "-a"));
  EXPECT_EQ(all.size(), 5040U + 31);
  for (const char* flags : {"-a -p 2", "-a -p 5", "-a -p 3 -f"}) {
    const std::string listed = solve(model, flags);
    EXPECT_TRUE(solutionsIn(listed) == all) << flags;
    EXPECT_THAT(listed, EndsWith("----------\n==========\n"));
  }
  const std::string some = solve(model, "-n 3000 -p 3");
  EXPECT_EQ(solutionsIn(some).size(), 3000U);
  EXPECT_THAT(some, EndsWith("----------\n"));
}

TEST_F(FlatZincRun, ThreadsListValuesBeyond32Bits) {
  const std::string model =
      "var int: far :: output_var; var 1..30000: x; var bool: b :: output_var;"
      "constraint int_lin_eq([1, 5000000000], [far, x], 0); solve satisfy;";
  const auto all = solutionsIn(solve(model, "-a"));
  EXPECT_EQ(all.size(), 60'000U);
  const std::string listed = solve(model, "-a -p 3");
  EXPECT_TRUE(solutionsIn(listed) == all);
  EXPECT_THAT(listed, EndsWith("----------\n==========\n"));
}

TEST_F(FlatZincRun, ThreadsShareAListingWhateverItsFirstVariablesAre) {
  constexpr int solutions = 362'880 + 31;
  write("m.fzn", lopsidedPermutations(9));
  const auto shares = linesOf(out(
      R"(fzn-backtrack -a -p 2 -v m.fzn 2>&1 >/dev/null | sed -n 's/.* listed \([0-9]*\) .*/\1/p')"));
  ASSERT_EQ(shares.size(), 2U);
  EXPECT_EQ(std::stoi(shares[0]) + std::stoi(shares[1]), solutions);
  for (const std::string& share : shares) EXPECT_GT(std::stoi(share), solutions / 10);
}

TEST_F(FlatZincRun, ATimeLimitEndsEveryKindOfSearch) {
  for (const std::string flags : {"", "-a", "-p 2", "-a -p 2"}) {
    EXPECT_EQ(solve(pigeons("constraint int_le(holes, 29); solve satisfy;"), "-t 50 " + flags),
              "=====UNKNOWN=====\n");
  }
}

TEST_F(FlatZincRun, ASignalLeavesTheBestSoFar) {
  for (const int signal : {SIGTERM, SIGINT, SIGUSR1, SIGXCPU}) {
    const pid_t process = startHoldingASolution();
    kill(process, signal);
    const Ran ran = finish(process);
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.out, "holes = 30;\n----------\n");
  }
}

#ifdef __linux__  // which can limit another process
TEST_F(FlatZincRun, RunningOutOfMemoryLeavesTheBestSoFar) {
  for (const char* flags : {"", "-p 2"}) {
    const pid_t process = startHoldingASolution(flags);
    const rlimit noMore{1, 1};
    ASSERT_EQ(prlimit(process, RLIMIT_DATA, &noMore, nullptr), 0);
    const Ran ran = finish(process);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "holes = 30;\n----------\n");
    EXPECT_THAT(read("log"), HasSubstr("m.fzn: ran out of memory"));
  }
}
#endif

TEST_F(FlatZincRun, TooManyThreadsEndTheRunWithOneMessage) {
  write("m.fzn", pigeons("solve minimize holes;\n"));
  // Memory may run out first for a stack, or for a search that has already begun.
  const Ran ran = run("ulimit -s 8192; ulimit -v 900000; fzn-backtrack -p 1000 m.fzn");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(linesOf(ran.err), ElementsAre(HasSubstr("lower -p")));
}

TEST_F(FlatZincRun, TheLimitOrASignalEndsAWaitForInput) {
  // The shell holds the pipe open. `head` ends only once the program has begun to read.
  const std::string waiting = "rm -f in; mkfifo in; exec 3<>in; ";
  EXPECT_EQ(out(waiting + "fzn-backtrack -t 50 - <in"), "=====UNKNOWN=====\n");
  for (const char* signal : {"TERM", "INT"}) {
    EXPECT_EQ(out(waiting + "fzn-backtrack - <in & head -c 2000000 /dev/zero >in; kill -" + signal +
                  " $!; wait $!"),
              "=====UNKNOWN=====\n");
  }
}

TEST_F(FlatZincRun, TheLimitEndsTheReadingOfALargeFile) {
  // Had it been read to its end, it would be refused.
  out("(echo 'var 1..9: x;'; yes 'constraint int_le(x, 9);' | head -n 2000000) >m.fzn");
  EXPECT_THAT(out("fzn-backtrack -s -t 1 m.fzn"),
              testing::AllOf(testing::StartsWith("=====UNKNOWN=====\n"), HasSubstr("nodes=0\n")));
}

TEST_F(FlatZincRun, TheLimitOrASignalEndsAWriteThatNobodyReads) {
  // One solution is more than a pipe holds. The runs wait side by side.
  std::string constants;
  for (int i = 0; i < 100'000; ++i) constants += "1000000000,";
  write("m.fzn", "array [1..100000] of var int: a :: output_array([1..100000]) = [" + constants +
                     "]; solve satisfy;");
  const Ran ran = run(R"(
      mkfifo full term int twice; exec 3<>full 4<>term 5<>int 6<>twice
      dd if=/dev/zero of=full oflag=nonblock bs=4096 2>/dev/null
      fzn-backtrack -a -t 50 m.fzn >full 2>full & limited=$!
      fzn-backtrack -a m.fzn >term 2>said & terminated=$!
      fzn-backtrack -a m.fzn >int 2>/dev/null & interrupted=$!
      fzn-backtrack -a m.fzn >twice 2>unsaid & urged=$!
      head -c 1 <term >/dev/null; kill -TERM $terminated
      head -c 1 <int >/dev/null; kill -INT $interrupted
      head -c 1 <twice >/dev/null; kill $urged; sleep 2; kill $urged
      for process in $limited $terminated $interrupted $urged; do wait $process; echo $?; done
      dd if=term iflag=nonblock of=written 2>/dev/null)");
  EXPECT_EQ(ran.out, "2\n143\n130\n143\n");
  EXPECT_EQ(read("unsaid"), "");
  EXPECT_THAT(read("said"), HasSubstr("stopped with its output unfinished"));
  const std::string written = read("written");
  EXPECT_GT(written.size(), 1000U);
  EXPECT_EQ(written.find_first_of("-%"), std::string::npos);
}

}  // namespace minizinc_test
