#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <map>
#include <sstream>

#include "support/trees.hpp"

namespace cover_text_test {

using namespace backtrack;
using namespace support;
using backtrack::printing::concat;
using cover::Instance;
using testing::HasSubstr;
using Options = std::vector<std::size_t>;

Instance parse(const std::string& text, const cover::WarningHandler& warn = {}) {
  std::istringstream in(text);
  return cover::read(in, warn);
}

/// The instance in Knuth's format, or why there is none.
std::string readingOf(const std::string& text) try {
  return cover::toText(parse(text));
} catch (const InputError& error) {
  return error.what();
}

TEST(CoverText, ReadsFilesAsPeopleSaveThem) {
  const std::string name(5000, 'n');
  const std::string clean = name + " b | x\n" + name + " x:red\nb\n";
  EXPECT_EQ(cover::toText(parse("\xEF\xBB\xBF| title\r\n\r\n  " + name +
                                "\tb  |  x \r\n | note\r\n" + name + "\u00A0x:red\r\nb")),
            clean);
}

TEST(CoverText, AnOptionWithNoPrimaryItemIsSkippedButKeepsItsNumber) {
  std::vector<std::size_t> warned;
  const Instance instance =
      parse("a | x\nx\na\n", [&](std::size_t line, const std::string&) { warned.push_back(line); });
  EXPECT_EQ(warned, Options{2});
  EXPECT_EQ(all(solutions(ExactCover(instance))), std::vector<Options>{{1}});
}

TEST(CoverText, ReadsCommentsContinuationsAndABarWithoutSpaces) {
  for (const std::string text : {
           "// title\n//\na b | x\na x:1\nb\n",
           "a b | x // the items\na x:1 // first\n  // note\nb// last",
           "a \\\n b | x\na \\\r\nx:1\nb\n",
           "a b\\\n| x\na\\ // goes on\nx:1\nb \\",
           "a b |x\na x:1\nb\n",
           "a b| x\na x:1\nb\n",
           "a b|x\na x:1\nb\n",
       }) {
    EXPECT_EQ(cover::toText(parse(text)), "a b | x\na x:1\nb\n") << text;
  }
}

TEST(CoverText, AColonOrABarMayBeAColour) {
  EXPECT_EQ(count(ExactCover(parse("a b | x\na x::\na x:|\nb x::\n"))), 1U);
}

TEST(CoverText, AFileThatIsValidInKnuthsFormatKeepsItsMeaning) {
  for (const std::string text : {"// a\n//\na\n", "a \\\na\n\\\n", "a//b c\na//b\nc\n",
                                 "a | x\na x://\na x:\\\n", "1 | 2 3\n2:a 3:b\n1\n"}) {
    EXPECT_EQ(cover::toText(parse(text)), text);
  }
}

TEST(CoverText, TheCoversOfAMatrixAreTheRowsThatSumToOnes) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const auto columns = 3 + random.below(3);
    const std::string between = *rc::gen::element(",", ", ", " ", "\t", ";", "");
    std::vector<std::uint64_t> rows(2 + random.below(7));
    std::string text = "# a matrix\n";
    for (auto& row : rows) {
      row = 1 + random.below((1U << columns) - 1);
      for (std::size_t column = 0; column < columns; ++column) {
        text += concat(column == 0 ? "" : between, row >> column & 1);
      }
      text += "\r\n";
    }
    std::uint64_t covers = 0;
    for (unsigned subset = 0; subset < 1U << rows.size(); ++subset) {
      std::uint64_t covered = 0;
      std::uint64_t sum = 0;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        covered |= rows[row] * (subset >> row & 1);
        sum += rows[row] * (subset >> row & 1);
      }
      covers += covered == sum && sum + 1 == 1U << columns ? 1 : 0;
    }
    RC_LOG(text);
    RC_ASSERT(count(ExactCover(parse(text))) == covers);
  }));
}

TEST(CoverText, AMatrixMayNameItsColumnsAndHaveARowOfZeros) {
  EXPECT_EQ(cover::toText(parse("1,0,0\n0,1,1\n")), "1 2 3\n1\n2 3\n");
  EXPECT_EQ(cover::toText(parse("a,b,c\n1,0,0\n0,1,1\n")), "a b c\na\nb c\n");
  EXPECT_EQ(cover::toText(parse("0,1,2\n1,0,0\n0,1,1\n")), "0 1 2\n0\n1 2\n");
  EXPECT_EQ(cover::toText(parse("Export,,\n,,\n1.0,0.0,0.0\n0E+00,1.000e+00,1\n")),
            "1 2 3\n1\n2 3\n");
  EXPECT_EQ(cover::toText(parse("// no matrix\n100 101 110\n101\n")), "100 101 110\n101\n");
  std::vector<std::size_t> warned;
  const Instance instance =
      parse("1 0 0\n0 0 0\n0 1 1\n",
            [&](std::size_t line, const std::string&) { warned.push_back(line); });
  EXPECT_EQ(warned, Options{2});
  EXPECT_EQ(sorted(first(ExactCover(instance)).value()), (Options{0, 2}));
}

TEST(CoverText, ErrorsNameTheLineAndTheCause) {
  const std::map<std::string, std::string> cases{
      {"a b\na c", "line 2: unknown item 'c'"},
      {"a b\n\na b a", "line 3: the item 'a' is twice in one option"},
      {"a | x\na:red", "line 2: the primary item 'a' cannot have a colour"},
      {"a | x\na x:", "line 2: 'x:' needs one colour"},
      {"a a", "line 1: the item 'a' is listed twice"},
      {"a | x | y", "line 1: a second '|'"},
      {"a 2:3|b", "line 1: multiplicities"},
      {"// title\na b\na \\\nc", "line 4: unknown item 'c'"},
      {"2 3\nred blue\nred\n", "line 1: this line holds counts"},
      {"a b\na |3", "line 2: the costs of DLX5, as in '|3', are not supported"},
      {"1,0,0\n0,1", "line 2: the matrix has 3 columns, but this row has 2"},
      {"1 0 0\n0 2 1", "line 2: column 2 holds '2', which is neither 0 nor 1"},
      {"#N/A,0,1\n0,1,0", "line 1: column 1 holds '#N/A'"},
      {"?,0\n0,1", "line 2: the row above is neither"},
      {"0 1 2\n0 1\n5", "line 3: unknown item '5'"},
      {"2|b", "line 1: multiplicities"},
      {"| only a comment", "no line lists the items"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(errorOf([&] { parse(entry.first); }), testing::HasSubstr(entry.second));
  }
}

TEST(CoverText, WhatLooksLikeAMatrixIsOne) {
  const std::map<std::string, std::uint64_t> covers{{"1,1,0\n1,1,0\n", 0},
                                                    {"1,1,1\n", 1},
                                                    {"1,1,\n", 1},
                                                    {"1,1\n1,1\n", 2},
                                                    {"1;1\n1;1", 2},
                                                    {"111\n111\n", 2},
                                                    {"1, 1\n1, 1", 2},
                                                    {"1 0", 0},
                                                    {"1", 1},
                                                    {"1\n1\n", 2},
                                                    {"A,1,1\nA,1,1", 2},
                                                    {"[1,1]\n[1,1]", 2},
                                                    {"1 0\n0 1\n1 1\n", 2},
                                                    {"1\t0\n0\t1\n0\t1\n1\t0\n", 4}};
  for (const auto& [text, number] : covers)
    EXPECT_EQ(count(ExactCover(parse(text))), number) << text;
}

TEST(CoverText, ReadsAMatrixAsProgramsPrintIt) {
  for (
      const std::string text : {
          "[[1,1,0],[0,0,1],[1,0,0],[0,1,1]]",
          "[\n  [\n    1,\n    1,\n    0\n  ],\n  [0, 0, 1], [1, 0,\n 0],\n  [0, 1, 1]\n]\n",
          R"({"matrix": [[1,1,0],[0,0,1],[1,0,0],[0,1,1]], "name": "small"})",
          "{\n \"name\": \"small\",\n \"rows\": [\n [1,1,0],\n[0,0,1],\n[1,0,0],\n[0,1,1]\n ]\n}",
          "[[true,true,false],[false,false,true],[true,false,false],[false,true,true]]",
          "[1,1,0]\n[0,0,1]\n[1,0,0]\n[0,1,1]\n",
          "[[1 1 0]\n [0 0 1]\n [1 0 0]\n [0 1 1]]\n",
          "[[1. 1. 0.]\n [0. 0.\n  1.]\n [1. 0. 0.]\n [0. 1. 1.]]\n",
          "[[ True  True False]\n [False False  True]\n [ True False False]\n [False  True  True]]",
          "array([[1, 1, 0],\n       [0, 0, 1],\n       [1, 0, 0],\n       [0, 1, 1]], dtype=int8)",
          "# my matrix\nA = np.array([(1, 1, 0), (0, 0, 1), (1, 0, 0), (0, 1, 1)])",
          R"([["1","1","0"],["0","0","1"],["1","0","0"],["0","1","1"]])",
          "```csv\n1,1,0\n0,0,1\n1,0,0\n0,1,1\n```\n",
          "{{1,1,0},{0,0,1},{1,0,0},{0,1,1}}",
          "A = [1 1 0; 0 0 1\n 1 0 0; 0 1 1];",
          "[draft]\n1 1 0\n0 0 1\n1 0 0\n0 1 1\n",
          "A 1 1 0\nB 0 0 1\nC 1 0 0\nD 0 1 1\n",
          "0,1,1,0\n1,0,0,1\n2,1,0,0\n3,0,1,1\n",
          "1,1,\n,,1\n1,,\n,1,1\n",
          "1,1,0,\n0,0,1,\n1,0,0,\n0,1,1,\n",
          "1 1 0 first\n0 0 1\n1 0 0 the third\n0 1 1\n",
          "a,b,c,notes\n1,1,0,\n0,0,1,\n1,0,0,\n0,1,1,\n",
      }) {
    EXPECT_EQ(readingOf(text), "1 2 3\n1 2\n3\n1\n2 3\n") << text;
  }
}

TEST(CoverText, ReadsASheetWithLabelsNotesOrEmptyCells) {
  for (const std::string text : {
           "set,a,b,c\nA,1,1,0\nB,0,0,1\nC,1,0,0\nD,0,1,1\n",
           "a,b,c\n1,1,\n,,1\n1,,\n,1,1\n",
           "a\tb\tc\r\n1\t1\t\r\n\t\t1\r\n1\t\t\r\n\t1\t1\r\n",
           "Export;;;\nset;a;b;c\nA;1;1;\nB;;;1\nC;1;;\nD;;1;1\n;;;\n",
           ",a,b,c\n0,1,1,0\n1,0,0,1\n2,1,0,0\n3,0,1,1\n",
           ",a,b,c\n0,1.0,1.0,\n1,,,1.0\n2,1.0,,\n3,,1.0,1.0\n",
           ",a,b,c\n7,1,1,0\n1,0,0,1\n0,1,0,0\n3,0,1,1\n",
           ",set,a,b,c\n0,A,1,1,0\n1,B,0,0,1\n2,C,1,0,0\n3,D,0,1,1\n",
           "   a  b  c\n0  1  1  0\n1  0  0  1\n2  1  0  0\n3  0  1  1\n",
           "no,a,b,c\n1,1,1,0\n2,0,0,1\n3,1,0,0\n4,0,1,1\n",
           "\"\",\"a\",\"b\",\"c\"\n\"1\",1,1,0\n\"2\",0,0,1\n\"3\",1,0,0\n\"4\",0,1,1\n",
           "     a b c\n[1,] 1 1 0\n[2,] 0 0 1\n[3,] 1 0 0\n[4,] 0 1 1\n",
           "a,b,c,notes\n1,1,0,\"first, of 4\"\n0,0,1,\n1,0,0,see [1]\n0,1,1,\n",
           "a\tb\tc\tnotes\n1\t1\t0\tone, two, three\n0\t0\t1\t\n1\t0\t0\t\n0\t1\t1\tx\n",
           "a,why,b,c\n1,so,1,0\n0,,0,1\n1,,0,0\n0,,1,1\n",
           "a,b,c\n1,1,0,first\n0,0,1\n1,0,0\n0,1,1\n",
           "a,b,c\n1,1,\n0,0,1\n1,0,0\n,1,1\n",
           "a,b,c\nTRUE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,FALSE,FALSE\nFALSE,TRUE,TRUE\n",
       }) {
    EXPECT_EQ(readingOf(text), "a b c\na b\nc\na\nb c\n") << text;
  }
}

TEST(CoverText, WhatIsSkippedOrTakenForZeroGetsAWarning) {
  const std::map<std::string, std::string> cases{{"a,b,c\n1,1,one\n", "column 3 holds no 0 or 1"},
                                                 {"a,b,c\n1,0,\n", "column 3 is empty"},
                                                 {"1,0\n,1\n", "an empty cell is read as 0"},
                                                 {"a,b,c\n", "no option"}};
  for (const auto& [text, cause] : cases) {
    std::string said;
    parse(text, [&](std::size_t /*line*/, const std::string& warning) { said += warning; });
    EXPECT_THAT(said, HasSubstr(cause)) << text;
  }
}

TEST(CoverText, TheHeadingTellsAnIndexOfTwoRowsFromAnItem) {
  for (const std::string heading : {",a,b", "id,a,b", "Unnamed: 0,a,b"})
    EXPECT_EQ(readingOf(heading + "\n0,1,0\n1,0,1"), "a b\na\nb\n");
  EXPECT_EQ(readingOf("c,a,b\n0,1,0\n1,0,1"), "c a b\na\nc b\n");
  EXPECT_EQ(readingOf("   a  b\n0  1  0\n1  0  1"), "a b\na\nb\n");
  EXPECT_EQ(readingOf("My matrix\n0 1 0\n1 0 1"), "1 2 3\n2\n1 3\n");
  EXPECT_EQ(readingOf(",0,1\n0,1,0\n1,0,1"), "0 1 |\n0\n1\n");
  EXPECT_EQ(readingOf("   0  1\n0  1  0\n1  0  1"), "0 1 |\n0\n1\n");
}

TEST(CoverText, NumbersMayNameItems) {
  for (const std::string text :
       {"0 1 |\n0 1\n1 0\n", "1 |\n1\n1\n", "0 1 2\n0 1\n1 0\n2\n", "1 2 3\n1\n2 3\n",
        "0 1 | x\n0 1\n", "0,0 0,1 1,0 1,1\n0,0\n0,1\n", "(0,0) (0,1)\n(0,0)\n(0,1)\n",
        "00 01 10\n00\n01\n10\n", "a b 0 1\na 0\nb 1\n0 1\n", "10 11 12\n10 11\n12\n",
        "1,1 2,0 0,1\n1,1 2,0 0,1\n", "[0,1] [1,0]\n[0,1]\n[1,0]\n"}) {
    const auto options = [](const std::string& all) { return all.substr(all.find('\n') + 1); };
    EXPECT_EQ(options(readingOf(text)), options(text));
    EXPECT_EQ(readingOf(readingOf(text)), readingOf(text));
  }
  EXPECT_EQ(readingOf("0 1\n0\n1\n"), "0 1 |\n0\n1\n");
}

TEST(CoverText, ReadsCommentsThatCouldBeItems) {
  for (const std::string text :
       {"# title\na b\na\nb\n", "#title\n#\na b\n# note\na # first\nb\n", "# a b\na b\na\nb\n",
        "// a b\na b\na\nb\n", "a b // the items\na\nb\n", "a b # the items\na\nb\n",
        "# Items: a | b\na b\na\nb\n", "// 1 0\na b\na\nb\n"}) {
    EXPECT_EQ(readingOf(text), "a b\na\nb\n") << text;
  }
  for (const std::string text :
       {"#1 #2 a\n#1 a\n#2\na\n", "a #1\n#1\na\n", "#1 a\na\n", "a b #\na #\nb\n"})
    EXPECT_EQ(readingOf(text), text);
  EXPECT_EQ(readingOf("# title\n#1 a\n#1\na\n"), "#1 a\n#1\na\n");
  EXPECT_EQ(readingOf("#1 #2 a\n#1 a\n#2\na\n#3\n"), "line 5: unknown item '#3'");
}

TEST(CoverText, TwoReadingsAreRefusedWithTheWayToWriteEach) {
  for (const std::string text : {"1 0\n0 1\n0 1\n1 0\n", "# title\n0 1\n0 1\n"})
    EXPECT_THAT(readingOf(text), AllOf(HasSubstr("write commas"), HasSubstr("end this line with")));
  for (const std::string text : {"// a\n//\na\na\n", "# a\n#\na\na\n", "#1 a\na\na\n"})
    EXPECT_THAT(readingOf(text), AllOf(HasSubstr("for a comment"), HasSubstr("another name")));
  EXPECT_THAT(readingOf("a,b,c\n1,,\n,1,\n"), HasSubstr("column 3 is empty; if it is an item"));
}

TEST(CoverText, ADamagedMatrixIsRefused) {
  const std::map<std::string, std::string> cases{
      {"1,2,1", "line 1: column 2 holds '2'"},
      {"a,b,c\n1,0,2\n0,1,2", "line 2: column 3 holds '2'"},
      {"1,0,0\n5,1,0\n0,0,1", "line 2: column 1 holds '5'"},
      {"A,1,0\nB,1", "line 2: the matrix has 3 columns, but this row has 2"},
      {"[[1,0],[0,1],\n[1]]", "line 2: the matrix has 2 columns"},
      {"[[null,0],[0,1]]", "column 1 holds 'null'"},
      {"[[1,0],[0,1]", "a bracket is not closed"},
      {"[[1,2],[3,4]]", "column"},
      {"[[0,1],[2,3]]", "column"},
      {"[[1 0 ... 0 1]\n [0 1 ... 1 0]]", "left out"},
      {"[[1,0],[0,1]]\n[[1,1]]", "line 2: a second list"},
      {R"({"a": [1,0], "b": [1,1]})", "stands between the rows"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(readingOf(text), HasSubstr(cause)) << text;
}

// A checkpoint holds a digest of this text, so it must stay as release 0.2.0 had it.
TEST(CoverText, NamesInWindows1252KeepTheirTextAndStayApart) {
  const std::string knuth = "caf\xE9 caf\xE8\ncaf\xE9\ncaf\xE8\n";
  EXPECT_EQ(readingOf(knuth), knuth);
  EXPECT_EQ(readingOf("\xC9t\xE9\ncaf\xE9,b\n1,1\n"), "caf\uFFFD b\ncaf\uFFFD b\n");
  EXPECT_EQ(readingOf("\xE9,\xE8\n1,0\n"), "\\xE9 \\xE8\n\\xE9\n");
  EXPECT_THAT(readingOf("café\ncaf\xE9"), HasSubstr("'caf\\xE9' (not UTF-8; save the file as"));
}

}  // namespace cover_text_test
