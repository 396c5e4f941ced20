// `backtrack pencil`, and with it the driver's job for any constraint model.

#include <nlohmann/json.hpp>
#include <set>

#include "support/shell.hpp"

namespace pencil_command_test {

using namespace support;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class PencilCommand : public ShellTest {
 protected:
  PencilCommand() {
    write("open", "3 -\n- -\n");
    write("typo", "3 - -\n0 3 0\n- - 2\n");
  }
};

TEST_F(PencilCommand, PrintsASolutionInEachFormat) {
  write("ring", "1x2\n3 3\n");
  EXPECT_EQ(out("backtrack pencil slitherlink ring --format line"), "1 1 1 0 1 1 1\n");
  EXPECT_EQ(out("backtrack pencil slitherlink --format json <ring"), "[[1,1,1,0,1,1,1]]\n");
  EXPECT_THAT(out("backtrack pencil slitherlink ring"), ContainsRegex("3 +3"));
  EXPECT_THAT(out("backtrack pencil slitherlink ring --format svg"), StartsWith("<svg"));
  EXPECT_EQ(out("backtrack pencil slitherlink 'https://puzz.link/p?slither/2/1/33' --format line"),
            "1 1 1 0 1 1 1\n");
  EXPECT_EQ(out("echo 1 - 2 | backtrack pencil fillomino --format line"), "1 2 2\n");
  EXPECT_EQ(out("echo 2 - 2 | backtrack pencil hashi --format line"), "2 2\n");
  EXPECT_EQ(out("echo 1 - 1 | backtrack pencil nurikabe --format line"), "0 1 0\n");
}

TEST_F(PencilCommand, ChecksCountsAndSamples) {
  EXPECT_EQ(out("backtrack pencil slitherlink open --check"), "multiple\n");
  EXPECT_EQ(out("backtrack pencil slitherlink typo --check --threads 2"), "none\n");
  EXPECT_EQ(run("backtrack pencil slitherlink typo").status, 1);
  // The corner cell and one neighbour, with or without the far cell.
  EXPECT_EQ(out("backtrack pencil slitherlink open --count"), "4\n");
  EXPECT_EQ(linesOf(out("backtrack pencil slitherlink open --limit 3 --format line")).size(), 3U);
  EXPECT_EQ(out("backtrack pencil slitherlink open --sample 99 --format line | sort -u"),
            out("backtrack pencil slitherlink open --format line --threads 2 | sort"));

  const std::string empty = "yes -- '- - - - - -' | head -n 6 | backtrack pencil slitherlink ";
  EXPECT_EQ(out(empty + "--count"), "487150371\n");  // OEIS A140517
  EXPECT_EQ(out(empty + "--sample 5 --seed 1 --format line | sort -u | wc -l"), "5\n");
  const Ran late = run(empty + "--count --max-nodes 5000");
  EXPECT_EQ(late.status, 3);
  EXPECT_THAT(late.err, HasSubstr("node"));
}

TEST_F(PencilCommand, ThePlainSearchGivesEachFillingOfTheCellsOnce) {
  write("islands", "3 - - -\n- - - -\n- - - ?\n");
  const std::string listed = out("backtrack pencil nurikabe islands --format line | sort");
  EXPECT_GT(linesOf(listed).size(), 2U);
  EXPECT_EQ(out("for i in 1 2; do backtrack pencil nurikabe islands --format line --shard $i/2; "
                "done | sort"),
            listed);
}

TEST_F(PencilCommand, CandidatesAreWhatTheSolutionsHave) {
  std::vector<std::set<int>> values(12);
  for (const auto& solution :
       nlohmann::json::parse(out("backtrack pencil slitherlink open --format json"))) {
    for (std::size_t edge = 0; const int value : solution) values.at(edge++).insert(value);
  }
  EXPECT_EQ(
      nlohmann::json::parse(out("backtrack pencil slitherlink open --candidates --format json")),
      nlohmann::json(values));
  const Ran none = run("backtrack pencil slitherlink typo --candidates");
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.err, HasSubstr("--why names the cause"));
}

TEST_F(PencilCommand, WhyBlamesCluesBeforeRules) {
  write("typo", "- - - 1\n0 3 0 -\n- - - 2\n");
  EXPECT_THAT(out("backtrack pencil slitherlink typo --why"),
              StartsWith("These clues cannot all hold:\n  the 0 at r2c1\n  the 3 at r2c2\n"));
  EXPECT_EQ(out("backtrack pencil slitherlink open --why"), "The puzzle has a solution.\n");
  EXPECT_EQ(out("echo 0 | backtrack pencil slitherlink --why --format json"),
            R"({"solvable":false,"clues":["the 0 at r1c1"],"rules":["one loop"]})"
            "\n");
}

TEST_F(PencilCommand, HintsLeadToTheSolution) {
  out("backtrack pencil fillomino --generate 1 --size 4x4 --seed 2 >made");
  const auto solution = nlohmann::json::parse(out("backtrack pencil fillomino made --format json"));
  const auto hints =
      nlohmann::json::parse(out("backtrack pencil fillomino made --hints --format json"));
  std::set<int> filled;
  for (const auto& step : hints["steps"]) {
    const std::string name = step["fact"]["variable"];
    const int cell = 4 * (name[1] - '1') + name[3] - '1';
    if (step["fact"]["relation"] != "=") continue;
    EXPECT_EQ(step["fact"]["value"], solution[0][cell]) << name;
    filled.insert(cell);
  }
  EXPECT_EQ(filled.size(), 16U);

  const std::vector<std::string> lines = linesOf(out("backtrack pencil fillomino made --hints"));
  EXPECT_EQ(lines.size(), hints["steps"].size() + 1);
  EXPECT_THAT(lines.back(), ContainsRegex("^Difficulty: [0-9]+ steps of 1 rule"));
  EXPECT_THAT(out("echo 0 - - | backtrack pencil slitherlink --hints --limit 1"),
              EndsWith(" is off, by “the 0 at r1c1”.\nDifficulty so far: 1 step of 1 rule.\n"));
}

TEST_F(PencilCommand, GeneratesPuzzlesThatItReads) {
  for (const std::string genre : {"slitherlink", "masyu", "fillomino"}) {
    const std::string command = "backtrack pencil " + genre;
    out(command + " --generate 1 --size 4x7 --seed 5 >made");
    EXPECT_EQ(out(command + " made --check"), "unique\n");
    EXPECT_EQ(out(command + " --generate 4 --size 4x4 --seed 5 --threads 3"),
              out(command + " --generate 4 --size 4x4 --seed 5 --threads 1"));
  }
}

TEST_F(PencilCommand, RefusesWhatItCannotDo) {
  expectRefused("backtrack pencil kakuro open", "GENRE must be one of slitherlink, masyu");
  expectRefused("backtrack pencil masyu typo", "typo: line 1");
  expectRefused("backtrack pencil hitori --generate 1", "hitori has no generator");
  expectRefused("backtrack pencil masyu --generate 1 --size 1x9", "needs 2 rows and 2 columns");
  expectRefused("backtrack pencil masyu --generate 1 --size 9x201", "--size");
  expectRefused("backtrack pencil slitherlink open --size 9x9", "--size needs --generate");
  expectRefused("backtrack pencil slitherlink open --why --hints",
                "--hints cannot be used with --why");
  expectRefused("backtrack pencil slitherlink open --why --checkpoint c", "--checkpoint");
}

TEST_F(PencilCommand, ASudokuHasTheSameQuestions) {
  EXPECT_THAT(out("backtrack sudoku 12.....4........ --why"),
              StartsWith("These clues cannot all hold:\n  the 1 at r1c1\n  the 2 at r1c2\n"
                         "  the 4 at r2c4\nThe rules in the way:\n"));
  expectRefused("backtrack sudoku 1..1............ --why",
                "row 1, column 1 and at row 1, column 4");
  EXPECT_THAT(out("backtrack sudoku 123434122.4..... --candidates --format line"),
              StartsWith("1 2 3 4 3 4 1 2 2 1,3 4 1,3 4 1,3 2 1,3"));
  EXPECT_THAT(out("backtrack sudoku 123.341221434321 --hints"), HasSubstr("r1c4 is 4, by “"));
  expectRefused("printf '1...............\\n2...............\\n' | backtrack sudoku --hints",
                "one");
}

}  // namespace pencil_command_test
