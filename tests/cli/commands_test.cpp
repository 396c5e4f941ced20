// What each command adds to the driver.

#include <map>

#include "support/shell.hpp"

namespace commands_test {

using namespace support;
using testing::ElementsAre;
using testing::HasSubstr;
using QueensCommand = ShellTest;
using PermutationsCommand = ShellTest;
using CoverCommand = ShellTest;
using SudokuCommand = ShellTest;

TEST_F(QueensCommand, Formats) {
  EXPECT_EQ(out("backtrack queens 4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
  EXPECT_EQ(out("backtrack queens 4 --format line"), "1 3 0 2\n2 0 3 1\n");
  EXPECT_EQ(out("backtrack queens 4 --format json"),
            R"([[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])"
            "\n");
  EXPECT_EQ(out("backtrack queens 0 --format json"), "[[]]\n");
}

TEST_F(QueensCommand, ALineHasTheColumnsOfTheBoard) {
  for (const std::string n : {"1", "11", "100", "101"}) {
    const std::string any = "backtrack queens " + n + " --any --format ";
    EXPECT_EQ(out(any + "line"),
              out(any + R"(board | awk '{ print index($0, "Q") - 1 }' | xargs)"));
  }
}

TEST_F(QueensCommand, EveryMethodGivesTheSameSolutions) {
  const std::string every = out("backtrack queens 7 --format line");
  const std::string unique = out("backtrack queens 7 --unique");
  for (const std::string method :
       {"brute", "board", "sets", "arrays", "bitset", "bitmask", "mirror", "fastest"}) {
    const auto command = "backtrack queens 7 --method " + method;
    EXPECT_EQ(out(command + " --format line" + (method == "mirror" ? " | sort" : "")), every);
    EXPECT_EQ(out(command + " --unique"), unique);
    EXPECT_EQ(out(command + " --count"), "40\n");
    if (method == "mirror") continue;
    EXPECT_EQ(out(command + " --place 3,3 --block 0,1 --count"),
              out("backtrack queens 7 --format line | grep -c '^[^1] . . 3'"));
  }
  EXPECT_EQ(out("backtrack queens 15 --count"), "2279184\n");
  EXPECT_EQ(out("backtrack queens 15 --count --unique"), "285053\n");
}

TEST_F(QueensCommand, Refusals) {
  expectRefused("backtrack queens 8 --place 0,0 --place 2,2", "(0, 0) and (2, 2)");
  expectRefused("backtrack queens 8 --place 3", "R,C");
  expectRefused("backtrack queens 8 --block 0,0 --unique", "unique");
  expectRefused("backtrack queens 8 --block 0,0 --method mirror", "mirror");
  expectRefused("backtrack queens 65 --method bitmask", "at most 64");
  expectRefused("backtrack queens 8 --method quick", "--method must be one of");
  expectRefused("backtrack queens 8 --any --count", "--any");
  expectRefused("backtrack queens 10000001 --any", "to 10000000");
  EXPECT_EQ(run("backtrack queens 65 --count --max-nodes 10").status, 3);
}

TEST_F(QueensCommand, ABoardWorksWherePlaceAndBlockDo) {
  write("board",
        "...Q....\n.x......\n........\n........\n........\n........\n........\n........\n");
  for (const std::string options : {"", "--count", "--any", "--sample 2", "--method sets",
                                    "--format svg", "--shard 1/2", "--block 2,0"}) {
    EXPECT_EQ(out("backtrack queens --board board " + options),
              out("backtrack queens 8 --place 0,3 --block 1,1 " + options));
  }
  EXPECT_EQ(out("backtrack queens 9 --limit 1 | backtrack queens --board -"),
            out("backtrack queens 9 --limit 1"));
  EXPECT_EQ(out("backtrack queens 8 --board board --count"),
            out("backtrack queens 8 --format line | grep -c '^3 [^1]'"));
  expectRefused("backtrack queens 9 --board board", "N is 9, but --board has 8 rows");
  expectRefused("backtrack queens --board board --unique", "unique");
  expectRefused("backtrack queens --board board --output board", "would be overwritten");
  expectRefused("backtrack queens", "N is missing");
  write("ragged", "..\n.\n");
  expectRefused("backtrack queens --board ragged", "ragged: line 2: the row has 1 square");
}

TEST_F(QueensCommand, Any) {
  EXPECT_EQ(out("backtrack queens 100000 --any | wc -w"), "100000\n");
  EXPECT_EQ(out("backtrack queens 10000000 --any | wc -w"), "10000000\n");
  EXPECT_THAT(out("backtrack queens 50 --any --place 0,17 --format line"),
              testing::StartsWith("17 "));
  EXPECT_NE(out("backtrack queens 50 --any --seed 1"), out("backtrack queens 50 --any --seed 2"));
  EXPECT_EQ(run("backtrack queens 3 --any").status, 1);
  EXPECT_EQ(run("backtrack queens 6 --any --place 0,0").status, 1);
}

TEST_F(QueensCommand, AListingThatGivesUpWithNothingPointsToAny) {
  EXPECT_THAT(run("backtrack queens 50 --limit 1 --timeout 0.1").err, HasSubstr("--any"));
  EXPECT_THAT(run("backtrack queens 50 --count --timeout 0.1").err,
              testing::Not(HasSubstr("--any")));
}

TEST_F(QueensCommand, TheEnvironmentMayNarrowTheVectors) {
  for (const std::string name : {"", "avx2", "sse4"})
    EXPECT_EQ(out("BACKTRACK_VECTORS=" + name + " backtrack queens 12 --count"), "14200\n");
  const auto refused = run("BACKTRACK_VECTORS=wide backtrack queens 12 --count");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("BACKTRACK_VECTORS must be avx2, sse4 or empty, not 'wide'"));
}

TEST_F(QueensCommand, CompareAndEstimate) {
  const std::string table = out("backtrack queens 6 --compare --timeout 60");
  EXPECT_THAT(table, testing::ContainsRegex("\nbitset +153 +894 +4 "));
  EXPECT_THAT(table, testing::ContainsRegex("\nN\\^N +46656\nN! +720\n"));
  EXPECT_THAT(out("backtrack queens 30 --compare --timeout 0.01"),
              testing::ContainsRegex("\nbrute +skipped"));

  const std::string estimate = out("backtrack queens 16 --estimate --method bitset --seed 3");
  EXPECT_NEAR(std::stod(estimate.substr(estimate.find("nodes: ") + 7)), 1'141'190'303,
              0.05 * 1'141'190'303);
  EXPECT_THAT(estimate, testing::ContainsRegex("\nsolutions: [0-9]+ \\+/- [0-9]+\nseconds: [0-9]"));
  EXPECT_THAT(out("backtrack permutations --range 1800 --estimate"),
              testing::ContainsRegex("^nodes: [0-9.]+e\\+[0-9]+ or more\n"));
  EXPECT_THAT(out("backtrack permutations --range 200 --estimate"),
              testing::ContainsRegex("\nsolutions: 7.88658e\\+374 \\+/- [1-9][0-9.]+e\\+369\n"));
}

TEST_F(PermutationsCommand, ListsAndCounts) {
  EXPECT_EQ(out("backtrack permutations b a b"), "b b a\nb a b\na b b\n");
  EXPECT_EQ(out("backtrack permutations --range 3 --derangements"), "2 3 1\n3 1 2\n");
  EXPECT_EQ(out("backtrack permutations -5 --length 1 -- --count"), "-5\n--count\n");
  EXPECT_EQ(out("backtrack permutations 'a\"\\' '' 7 --limit 1 --format json"),
            R"([["a\"\\","","7"]])"
            "\n");
  EXPECT_EQ(out("backtrack permutations \uFFFE \uFFFF --limit 1 --format json"),
            "[[\"\uFFFE\",\"\uFFFF\"]]\n");
  EXPECT_EQ(out("backtrack permutations --range 25 --count"), "15511210043330985984000000\n");
  EXPECT_EQ(out("backtrack permutations --range 25 --count --limit 9"), "9\n");
  EXPECT_EQ(out("backtrack permutations --range 5000 --limit 2 | wc -w"), "10000\n");
  EXPECT_EQ(run("backtrack permutations a --length 2").status, 1);
  expectRefused("backtrack permutations a --range 2", "either");
  expectRefused("backtrack permutations --range 20001", "to 20000");
}

using Sampling = ShellTest;

TEST_F(Sampling, DrawsEachSolutionAboutEquallyOften) {
  constexpr int each = 400;
  for (const std::string search :
       {"queens 7", "queens 8 --place 0,3", "queens 8 --unique", "permutations a b a c",
        "permutations --range 4 --derangements", "permutations --range 4 --length 2",
        "permutations a a a b c --length 2", "permutations a a b b c d --derangements",
        "cover $SOURCE/examples/data/colors.dlx"}) {
    SCOPED_TRACE(search);
    const auto command = "backtrack " + search + " --format line";
    const auto every = linesOf(out(command));
    std::map<std::string, int> times;
    for (const auto& line :
         linesOf(out(command + " --seed 5 --sample " + std::to_string(each * every.size()))))
      ++times[line];
    EXPECT_EQ(times.size(), every.size());
    for (const auto& line : every) EXPECT_NEAR(times[line], each, 90);  // 4.5 standard deviations
  }
}

TEST_F(Sampling, FollowsTheSeedAndSaysWhatIsOutOfReach) {
  const std::string large = "backtrack permutations --range 500 --sample 2 --seed ";
  EXPECT_EQ(out(large + "1"), out(large + "1"));
  EXPECT_NE(out(large + "1"), out(large + "2"));
  EXPECT_EQ(run("backtrack queens 3 --sample 1").status, 1);
  EXPECT_EQ(run("backtrack permutations a --derangements --sample 1").status, 1);
  expectRefused("backtrack queens 30 --sample 1", "out of reach");
  expectRefused("backtrack queens 8 --sample 1 --count", "--count cannot be used");
  const Ran ran =
      run("backtrack permutations $(seq 40) $(seq 40) --derangements --sample 1 --max-memory 8");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("out of reach"));
}

TEST_F(CoverCommand, PrintsOptionsOrTheirNumbers) {
  EXPECT_EQ(out("backtrack cover $SOURCE/examples/data/colors.dlx --limit 2"),
            "p x:red\nq x:red\n\np x:red\nq\n");
  EXPECT_EQ(out("backtrack cover --format line <$SOURCE/examples/data/colors.dlx"),
            "1 3\n1 4\n2 4\n");
  write("bad.dlx", "a b\na c\n");
  expectRefused("backtrack cover bad.dlx", "bad.dlx: line 2: unknown item 'c'");
  expectRefused("backtrack cover absent.dlx", "absent.dlx: No such file");
  expectRefused("backtrack cover bad.dlx --output bad.dlx", "would be overwritten");
  EXPECT_EQ(read("bad.dlx"), "a b\na c\n");
}

TEST_F(CoverCommand, NamesInWindows1252StayApartOnAPage) {
  write("ansi.dlx", "caf\xE9 caf\xE8\r\ncaf\xE9\r\ncaf\xE8\r\n");
  EXPECT_EQ(out("backtrack cover ansi.dlx --tree t.dot"), "caf\xE9\ncaf\xE8\n");
  out("backtrack cover ansi.dlx --tree t.html; iconv -f UTF-8 -t UTF-8 t.html t.dot");
  EXPECT_THAT(read("t.html"), AllOf(HasSubstr(R"(caf\\xE9)"), HasSubstr(R"(caf\\xE8)")));
}

const std::string oneSolution = "1.....2..3.....4";
const std::string noSolution = "12.....3..4.....";
const std::string clashing = "1..1............";

TEST_F(SudokuCommand, APuzzleMayBeTheArgument) {
  EXPECT_EQ(out("backtrack sudoku " + oneSolution),
            "1 2 | 4 3\n3 4 | 2 1\n----+----\n4 3 | 1 2\n2 1 | 3 4\n");
  EXPECT_EQ(out("backtrack sudoku --1------------- --count"), "72\n");
  EXPECT_EQ(out("backtrack sudoku w.....x..y.....z --alphabet WXYZ --format line"),
            "WXZYYZXWZYWXXWYZ\n");
  EXPECT_EQ(run("backtrack sudoku " + noSolution).status, 1);
  EXPECT_EQ(out("backtrack sudoku --check " + noSolution), "none\n");
}

TEST_F(SudokuCommand, ABadPuzzleDoesNotCostOrShiftTheOthers) {
  write("batch", oneSolution + "\n\n" + clashing + "\n\n" + noSolution + "\n\n................\n");
  const Ran ran = run("backtrack sudoku batch --format line");
  EXPECT_THAT(linesOf(ran.out),
              ElementsAre("1243342143122134", "invalid", "none", testing::SizeIs(16)));
  EXPECT_THAT(
      ran.err,
      HasSubstr("batch: line 3: clues clash: 1 is at row 1, column 1 and at row 1, column 4"));
  EXPECT_EQ(ran.status, 2);
  EXPECT_EQ(run("backtrack sudoku batch --check").out, "unique\ninvalid\nnone\nmultiple\n");
  EXPECT_EQ(run("backtrack sudoku batch --count --limit 7").out, "1\ninvalid\n0\n7\n");
  EXPECT_EQ(run("backtrack sudoku batch --count --format json").out, "1\nnull\n0\n288\n");
  EXPECT_EQ(linesOf(run("backtrack sudoku batch --all --format line").out).size(), 3U + 288);

  EXPECT_EQ(run("backtrack sudoku " + oneSolution + " " + noSolution).status, 1);
  EXPECT_EQ(run("backtrack sudoku --check " + oneSolution + " " + noSolution).status, 0);
  const Ran missing = run("backtrack sudoku --check absent.txt " + oneSolution);
  EXPECT_EQ(missing.out, "unique\n");
  EXPECT_EQ(missing.status, 2);
}

TEST_F(SudokuCommand, Refusals) {
  write("prose", "no puzzle here\n");
  expectRefused("backtrack sudoku prose", "prose: there is no puzzle");
  expectRefused("backtrack sudoku /dev/zero", "not a text file");
  expectRefused("backtrack sudoku my-favourite-puzzles.txt", "No such file");
  expectRefused("backtrack sudoku --check --all " + oneSolution, "--all");
  expectRefused("backtrack sudoku --box 6x6 " + oneSolution, "25");
  for (const std::string option : {"--checkpoint c", "--shard 1/2", "--trace"}) {
    expectRefused("backtrack sudoku ................ ................ " + option, "a batch");
  }
}

TEST_F(SudokuCommand, TwoReadingsAreRefusedUntilFieldSettlesThem) {
  write("two", "a,b\n" + oneSolution + "," + noSolution + "\n");
  expectRefused("backtrack sudoku two", "may be under 'a' or under 'b'; choose with --field");
  EXPECT_EQ(out("backtrack sudoku two --check --field a"), "unique\n");
  EXPECT_EQ(out("backtrack sudoku two --check --field 2"), "none\n");
  expectRefused("backtrack sudoku two --field c", "no puzzle under 'c'");
}

TEST_F(SudokuCommand, CandidatesHoldInCountsChecksAndCheckpoints) {
  const std::string rest =
      " 1234 1234 1234\n1234 1234 1234 1234\n1234 1234 1234 1234\n"
      "1234 1234 1234 1234\n";
  write("two", "12" + rest);
  write("three", "123" + rest);
  // Each value stands in the corner of 72 of the 288 grids.
  EXPECT_EQ(out("backtrack sudoku two three --count"), "144\n216\n");
  EXPECT_EQ(out("backtrack sudoku two --count --checkpoint saved"), "144\n");
  EXPECT_EQ(run("backtrack sudoku three --count --checkpoint saved").status, 2);
  write("none", "12 12 12 1234" + rest.substr(rest.find('\n')));
  EXPECT_EQ(out("backtrack sudoku two none --check"), "multiple\nnone\n");
}

TEST_F(SudokuCommand, ASinglePuzzleTakesShardsAndCheckpoints) {
  out("for i in 1 2 3; do backtrack sudoku ................ --count --shard $i/3 --checkpoint $i; "
      "done");
  EXPECT_EQ(out("backtrack merge 1 2 3"), "288\n");
}

TEST_F(SudokuCommand, ReadsItsOwnOutput) {
  for (const std::string box : {"2x2", "2x3", "3x3", "3x4"}) {
    const auto generate = "backtrack sudoku --generate 3 --seed 9 --box " + box;
    const std::string solved = out(generate + " --format line | backtrack sudoku --format line");
    for (const std::string format : {" --format grid", " --format json"}) {
      EXPECT_EQ(out(generate + format + " | backtrack sudoku --check"), "unique\nunique\nunique\n");
      EXPECT_EQ(out(std::string(generate)
                        .append(" | backtrack sudoku")
                        .append(format)
                        .append(" | backtrack sudoku --format line")),
                solved);
    }
  }
}

TEST_F(SudokuCommand, AnswersEachPuzzleBeforeTheNextArrivesAndStopsWaitingOnASignal) {
  out("backtrack sudoku --generate 1 --format line --output one; mkfifo feed");
  const pid_t process =
      start("exec 3<>feed; cat one >&3; exec backtrack sudoku --check <feed >answers");
  ASSERT_TRUE(awaitChange("answers"));
  EXPECT_EQ(read("answers"), "unique\n");
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 143);
}

TEST_F(SudokuCommand, ABatchKeepsLimits) {
  const std::string blank = " " + std::string(81, '.');
  const Ran ran = run("backtrack sudoku --count --timeout 0.3 " + oneSolution + blank + blank);
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.out, testing::AnyOf("1\n", ""));
  EXPECT_THAT(run("backtrack sudoku --count --max-nodes 99 --stats" + blank + blank).err,
              HasSubstr("nodes: 99\n"));
  EXPECT_EQ(run("backtrack sudoku --generate 1 --box 5x5 --timeout 0.1").status, 3);
}

}  // namespace commands_test
