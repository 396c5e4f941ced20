// Puzzles in JSON, XML, YAML and AMPL.

#include "support/sudoku_text.hpp"

namespace sudoku_languages_test {

using namespace backtrack::sudoku;
using namespace support::sudoku_text;

const std::string small = "1..4.4..2..3...1";
const std::string one = lineOf(randomGrid({}, 40, 1));
const std::string two = lineOf(randomGrid({}, 40, 2));

// The text with those puzzles for @ and $.
Strings readWithPuzzles(const std::string& text) {
  return read(replaced(replaced(text, "@", one), "$", two));
}

TEST(SudokuLanguages, JsonStringsMayHoldAnything) {
  EXPECT_EQ(readWithPuzzles(R"({"name": "it’s “x” ] \" # [", "puzzle": "@"})"), Strings{one});
  EXPECT_EQ(read(R"({"puzzle": "1\u002e.4\n.4..\r\n2..3\n...1"})"), Strings{small});
  EXPECT_EQ(readWithPuzzles("{\"name\": \"caf\xE9\", \"puzzle\": \"@\"}"), Strings{one});
}

TEST(SudokuLanguages, WhatStopsBeingJsonStillReads) {
  for (const std::string text :
       {"[[1,0,0,4],\n[0,4,0,0],\n[2,None,0,3],\n[0,0,0,1]]",
        "[[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,0,1],]",
        "[[1,0,0,4], // first\n[0,4,0,0],[2,0,0,3],[0,0,0,1]]",
        "[[1, 0, 0, 04], [0, 4, 0, 0], [2, 0, 0, 3], [0., 0., 0., 1.]]",
        R"({"1..4", ".4..", "2..3", "...1"})", R"({"id": 1, 'board': '1..4\n.4..\n2..3\n...1'})"}) {
    EXPECT_EQ(read(text), Strings{small}) << text;
  }
}

TEST(SudokuLanguages, ALongListIsAnsweredBeforeItEnds) {
  for (const std::string form :
       {"[\n{\"puzzle\": \"@\"},\n|{\"puzzle\": \"@\"},\n", "<all>\n|<game data='@'/>\n"}) {
    const std::size_t bar = form.find('|');
    std::string text = form.substr(0, bar) + joined(Strings(3000, form.substr(bar + 1)), "");
    // Reading as far as this line would throw.
    std::istringstream input(replaced(text, "@", one) + std::string(maxLineBytes + 1, '.'));
    Reader reader(input);
    Entry entry;
    for (int index = 0; index < 2500; ++index) ASSERT_TRUE(reader.read(entry));
    EXPECT_EQ(lineOf(entry.grid), one);
    EXPECT_EQ(entry.line, 2501U);
  }
}

TEST(SudokuLanguages, ARecordCutAnywhereKeepsItsPlace) {
  const std::vector<std::pair<std::string, std::size_t>> forms = {
      {R"({"id": 7, "tags": ["a"], "puzzle": "@"})", 1}, {R"(<game id="7" data="@"/>)", 2}};
  for (const auto& [form, shortest] : forms) {
    const std::string record = replaced(form, "@", one);
    for (std::size_t kept = shortest; kept < form.find('@') + one.size(); ++kept) {
      const std::string text = joined({record, record.substr(0, kept), record}, "\n");
      EXPECT_EQ(read(text), (Strings{one, invalid, one})) << text;
    }
  }
  EXPECT_EQ(entriesOf("[{\"puzzle\": \"" + one + "\"},\n{\"id\": 2,").at(1).error,
            "the list that starts here is cut short");
}

TEST(SudokuLanguages, ReadsXmlAsItIsSpecified) {
  for (const std::string text :
       {"<a><puzzle><![CDATA[@]]></puzzle>\n<puzzle>$</puzzle></a>",
        "<a>\n<g n='a > b' d='@'/>\n<!-- <g d='@'/>\n<g d='@'/> -->\n<g\n n='it’s'\n d='$'/></a>",
        "<?xml version='1.0'?>\n<g d='@'/>\n<?xml version='1.0'?>\n<g d='$'/>",
        "<?xml version='1.0' encoding='ISO-8859-1'?>\n<a><g n='caf\xE9' d='@'/><g d='$'/></a>"}) {
    EXPECT_EQ(readWithPuzzles(text), (Strings{one, two})) << text;
  }
  EXPECT_EQ(read("<puzzle>&#49;..4.4..2..3...1</puzzle>"), Strings{small});
}

TEST(SudokuLanguages, BrokenXmlCostsOnlyTheBrokenTag) {
  EXPECT_EQ(readWithPuzzles("<!doctype html>\n<p>Q & A<br>&nbsp;</p></b><pre>\n@\n$\n</pre>"),
            (Strings{one, two}));
  EXPECT_EQ(readWithPuzzles("<Puzzle 1>\n@\n<Puzzle 2>\n$"), (Strings{one, two}));
  EXPECT_EQ(readWithPuzzles(joined(Strings(200, "<p>"), "") + "\n@\n$"), (Strings{one, two}));
  const auto entries = entriesOf("<a>\n\n<g d=" + one + "/>\n<g d='" + two + "'/></a>");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].line, 3U);
  EXPECT_THAT(entries[0].error, testing::StartsWith("the XML is broken: "));
  EXPECT_EQ(lineOf(entries[1].grid), two);
}

TEST(SudokuLanguages, NoEntityIsExpanded) {
  const std::string text = "<!DOCTYPE a [\n<!ENTITY p '" + one + "'>\n]>\n<puzzle>&p;</puzzle>";
  EXPECT_EQ(faultOf(text + "<puzzle>" + two + "</puzzle>"),
            "line 4: the word '&p;' stands in place of a puzzle");
}

TEST(SudokuLanguages, ReadsYaml) {
  const std::string rows = "  - [1,0,0,4]\n  - [0,4,0,0]\n  - [2,0,0,3]  # third\n  - [0,0,0,1]\n";
  const std::string solution = "  - [1,2,3,4]\n  - [3,4,1,2]\n  - [2,1,4,3]\n  - [4,3,2,1]\n";
  for (const std::string& text :
       Strings{rows, "board:\n" + rows, joined({"solution:\n", solution, "puzzle:\n", rows}, ""),
               "---\n- 1..4\n- .4..\n- 2..3\n- ...1\n",
               "rows:\n- '1004'\n- '0400'\n- '2003'\n- '0001'\n",
               "rows:\n- 1 . . 4\n- . 4 . .\n- 2 . . 3\n- . . . 1\n",
               replaced("grid:\n- - 1,0,0,4\n- - 0,4,0,0\n- - 2,0,0,3\n- - 0,0,0,1\n", ",",
                        "\n  - ")}) {
    EXPECT_EQ(read(text), Strings{small}) << text;
  }
  const std::string item = "  - " + replaced(rows, "\n  -", "\n    -").substr(2);
  EXPECT_EQ(read("puzzles:\n" + item + item), Strings(2, small));
  EXPECT_EQ(read("Puzzle:\n- - - 1\n- 4 - -\n2 - - 3\n- - - -\n"), Strings{"...1.4..2..3...."});
}

TEST(SudokuLanguages, ReadsTablesOfAmpl) {
  const std::string rows = "1   1 . . 4\n2   . 4 . .\n3   2 . . 3\n4   . . . 1";
  for (const std::string head :
       {"param given default 0:\n    1 2 3 4 :=\n", "data;\nparam g: 1 2 3 4:=\n"}) {
    for (const std::string tail : {" ;\n", ";", "\n;\nend;\n"}) {
      EXPECT_EQ(read(joined({head, rows, tail}, "")), Strings{small}) << head << tail;
    }
  }
}

}  // namespace sudoku_languages_test
