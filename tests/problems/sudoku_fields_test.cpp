// Which column, key or tag holds the puzzles, and which inputs are refused as a whole.

#include "support/sudoku_text.hpp"

namespace sudoku_fields_test {

using namespace backtrack::sudoku;
using namespace support::sudoku_text;
using testing::HasSubstr;

const std::string solved = lineOf(randomGrid({}, 100, 1));
const std::string puzzle = lineOf(randomGrid({}, 40, 1));
const std::string otherSolved = lineOf(randomGrid({}, 100, 2));
const std::string other = lineOf(randomGrid({}, 40, 2));

// A file of records, in which @ stands for the puzzle and $ for its solution.
struct Layout {
  std::string head;
  std::string record;
  std::string between = "\n";
  std::string tail{};

  std::string file(const Strings& puzzles) const {
    Strings records;
    for (const std::string& text : puzzles)
      records.push_back(replaced(replaced(record, "$", solved), "@", text));
    return head + joined(records, between) + tail;
  }
};

const std::vector<Layout> layouts = {
    {"puzzle,solution\n", "@,$"},
    {"id;answer;quiz\n", "7;$;@"},
    {"\"full\"\t\"puzzle\"\n", "\"$\"\t\"@\""},
    {"full\tpuzzle\n", "$\t@"},
    {"[", R"({"full": "$", "puzzle": "@"})", ",\n", "]"},
    {"", R"({"id": 7, "unsolved": "@", "solved": "$"})"},
    {"<all>\n", "<game>\n<puzzle>@</puzzle>\n<Solution>$</Solution>\n</game>", "\n", "</all>"},
    {"<all>", R"(<game full="$" puzzle="@"/>)", "", "</all>"}};

std::string refusalOf(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream input(text);
  Reader reader(input, options);
  int entries = 0;
  for (Entry entry; reader.read(entry);) ++entries;
  EXPECT_LE(entries, 1) << text;
  return reader.refusal();
}

TEST(SudokuFields, NoBlankSendsUsToTheSolution) {
  for (const Layout& layout : layouts) {
    for (const std::string blank : {".", "0", " ", "?", "+", "#", "o", "~", ":", "/", "é"}) {
      const std::string text = layout.file(Strings(2, replaced(puzzle, ".", blank)));
      EXPECT_EQ(read(text), Strings(2, puzzle)) << text;
    }
  }
}

TEST(SudokuFields, ABadPuzzleIsInvalidInItsPlace) {
  for (const Layout& layout : layouts) {
    for (const std::string& bad : Strings{"", "N/A", "#REF!", "9.0004E+70", "9E+70",
                                          puzzle.substr(1), "11" + puzzle.substr(2)}) {
      for (const Strings& given : {Strings{bad}, {bad, puzzle}, {puzzle, bad, bad, puzzle}}) {
        Strings expected = given;
        std::ranges::replace(expected, bad, invalid);
        EXPECT_EQ(read(layout.file(given)), expected) << layout.file(given);
      }
    }
  }
  EXPECT_EQ(faultOf(layouts[0].file({"9.0004E+70"})),
            "line 2: a spreadsheet has turned the puzzle into the number 9.0004E+70");
}

TEST(SudokuFields, ARowOfAnotherShapeNeverGivesItsSolution) {
  EXPECT_EQ(read(solved + "," + puzzle + "\n" + solved + "\n" + solved + "\n" + other),
            (Strings{puzzle, invalid, invalid, other}));
  EXPECT_EQ(read("very hard " + puzzle + " " + solved + "\neasy " + other + " " + otherSolved),
            (Strings{puzzle, other}));
}

TEST(SudokuFields, ALabelledSolutionIsNoPuzzle) {
  for (const Layout& layout :
       std::vector<Layout>{{"", "- puzzle: \"@\"\n  solution: \"$\""}, {"", "Quiz=@\nAnswer=$"}}) {
    EXPECT_EQ(read(layout.file({puzzle, puzzle})), Strings(2, puzzle));
  }
}

TEST(SudokuFields, EveryKeyThatHoldsAPuzzleIsRead) {
  const auto record = [](const std::string& key) {
    return "{\"" + key + "\": \"" + puzzle + "\"}";
  };
  EXPECT_EQ(read("[" + joined({record("puzzle"), record("unsolved"), record("puzzle")}, ",") + "]"),
            Strings(3, puzzle));
  EXPECT_EQ(read(R"({"easy": ")" + puzzle + R"(", "hard": ")" + other + "\"}"),
            (Strings{puzzle, other}));
}

TEST(SudokuFields, TwoReadingsAreRefusedUnlessAFieldIsGiven) {
  const std::string table = "a,b\n" + puzzle + "," + other + "\n" + puzzle + "," + other;
  EXPECT_EQ(refusalOf(table),
            "line 2: the puzzles may be under 'a' or under 'b'; choose with --field");
  EXPECT_EQ(read(table, {.field = "A"}), Strings(2, puzzle));
  EXPECT_EQ(read(table, {.field = "2"}), Strings(2, other));
  EXPECT_THAT(refusalOf(table, {.field = "c"}),
              HasSubstr("no puzzle under 'c'; it has values under 'a' 'b'"));

  const std::string later = lineOf(randomGrid({}, 60, 1));
  const std::string game = R"({"start": ")" + puzzle + R"(", "now": ")" + later + "\"}";
  EXPECT_THAT(refusalOf(game), HasSubstr("choose with --field"));
  EXPECT_EQ(read(game, {.field = "now"}), Strings{later});
  EXPECT_EQ(read(replaced(game, "start", "puzzle")), Strings{puzzle});
  EXPECT_EQ(read(layouts[6].file({puzzle}), {.field = "solution"}), Strings{solved});
}

TEST(SudokuFields, AnInputThatWeDoNotReadGetsOneMessage) {
  const auto many = [](const std::string& part) { return joined(Strings(30, part), ""); };
  EXPECT_THAT(refusalOf("[" + many(R"({"value": null, "marks": [1, 2, 4, 5, null]},)") + "{}]"),
              HasSubstr("values under 'value' 'marks'"));
  EXPECT_THAT(refusalOf("<a>\n" + many("<cell><x>4</x><y>0</y><v>8</v></cell>\n") + "</a>"),
              HasSubstr("values under 'a.cell.x' 'a.cell.y' 'a.cell.v'"));
  EXPECT_THAT(refusalOf(many("1 2 3 4 5 6 7\n\n")), HasSubstr("line 1: nothing reads as a puzzle"));
  EXPECT_THAT(refusalOf("Dear reader,\n"), HasSubstr("its text starts with 'Dear reader,'"));
}

}  // namespace sudoku_fields_test
