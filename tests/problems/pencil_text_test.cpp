#include <gmock/gmock.h>

#include <backtrack/problems/pencil/notations.hpp>
#include <random>

namespace pencil_text_test {

using namespace backtrack::pencil;
using namespace backtrack::pencil::notations;
using testing::HasSubstr;
using testing::StartsWith;

/// The sheet as clean text, or why there is none.
std::string readingOf(const std::string& text, const Notation& notation = nurikabe()) try {
  return toText(readSheet(text, notation), notation);
} catch (const backtrack::InputError& error) {
  return error.what();
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int time = 0; time < times; ++time) result += text;
  return result;
}

TEST(PencilGrid, GivesTheCellsRowByRow) {
  EXPECT_EQ(readSheet("2 3\n0 - ?\n. 3 4\n", slitherlink()),
            (Sheet{2, 3, {0, blank, hidden, blank, 3, 4}}));
  const Sheet pearls{2, 3, {whitePearl, blank, blackPearl, blank, blackPearl, whitePearl}};
  for (const char* text : {"w - b\n- b w", "W.B\n.BW", "1 - 2\n- 2 1", "○.●\n.●○"}) {
    EXPECT_EQ(readSheet(text, masyu()), pearls) << text;
  }
  const Sheet regions{3, 3, {0, 0, 1, 2, 1, 1, 2, 2, 1}, 1};
  for (const char* text : {"3 3 1\n7 7 0\n12 0 0\n12 12 0", "3x3 1\nCCA\nBAA\nBBA",
                           "Star Battle\n3,3,1\nc,c,aa\nb,aa,aa\nb,b,aa"}) {
    EXPECT_EQ(readSheet(text, starbattle()), regions) << text;
  }
}

TEST(PencilGrid, IsReadAsPeopleSaveAndTypeIt) {
  const std::string clean = "3 4\n- 3 - -\n- - - -\n2 - 1 -\n";
  for (const char* text : {
           "- 3 - -\n- - - -\n2 - 1 -",
           "\xEF\xBB\xBF\r\n3 4 \r\n\r\n. 3 . . \r\n. . . .\r\n2 . 1 .\r\n\r\n",
           "- 3 - -\n\n- - - -\n\n2 - 1 -\n",
           "– 3 – –\n_ _ _ _\n２\u00A0· 1 ·",
           "# from a book\n3×4 // small\n- 3 - - # 1\n# middle\n- - - -\n2 - 1 -",
           "Puzzle 12, easy\n3 x 4\n- 3 - -\n- - - -\n2 - 1 -",
           "```text\n.3..\n....\n2.1.\n```",
           "3 4\n.3..\t\n....\n2.1.",
           "3,4\n- 3 - -\n- - - -\n2 - 1 -",
           "\t- 3\t- -\n\t- - - -\t\t\n\t2 - 1 -",
           ",3,,\n,,,\n2,,1,\n",
           "\t3\t\t\n\t\t\t\n2\t\t1\t\n",
           "sep=;\n\"\";\"3,0\";;\n;;;\n2,0;;1;",
           "# title,,,\n,3.0,,\n,,,\n2.0,,1.0,",
           "3 4\n,3,,\n,,,\n2,,1,\n,,,\n",
           ",3x4,,,,\n,,3,,,\n,,,,,\n,2,,1,,\n",
           "3,4,,\n-,3,-,-\n-,-,-,-\n2,-,1,-",
           ",,,,,\n,-, 3, -, -,\n,-, -, -, -,\n,2, -, 1, -,\n,,,,,",
       }) {
    EXPECT_EQ(readingOf(text), clean) << text;
  }
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  EXPECT_EQ(readingOf(utf16), clean);
}

TEST(PencilGrid, AFirstLineOfTwoNumbersIsWhatFits) {
  EXPECT_EQ(readingOf("1 3\n1 2 1", hitori()), "1 3\n1 2 1\n");
  EXPECT_EQ(readingOf("1 2\n2 1\n1 1", hitori()), "3x2\n1 2\n2 1\n1 1\n");
  EXPECT_EQ(readingOf("5 2\n" + repeated("- 1\n", 5), slitherlink()),
            "5x2\n" + repeated("- 1\n", 5));
  EXPECT_EQ(readingOf("2 2\n1 2\n2 1", hitori()),
            "line 1: this may be the header or the first row; write a header as '2x2', or put "
            "'3x2' above a first row");
  EXPECT_EQ(readingOf("2x2\n1 2\n2 1", hitori()), "2x2\n1 2\n2 1\n");
  EXPECT_EQ(readingOf("3x2\n2 2\n1 2\n2 1", hitori()), "3x2\n2 2\n1 2\n2 1\n");
  EXPECT_THAT(readingOf("2,3,\n,,\n1,,"), HasSubstr("may be the header or the first row"));
  EXPECT_THAT(readingOf("3,3,\n,,\n1,,"), HasSubstr("may be the header or the first row"));
}

TEST(PencilGrid, DigitsThatTouchAreCellsWhereTheRowsShowIt) {
  EXPECT_EQ(readingOf("12.\n..3", fillomino()), "2 3\n1 2 -\n- - 3\n");
  EXPECT_THAT(readingOf("12.\n.13", fillomino()), HasSubstr("may be one number or several"));
  EXPECT_EQ(readingOf("2 3\n12.\n.13", fillomino()), "2 3\n1 2 -\n- 1 3\n");
  EXPECT_EQ(readingOf("2 1\n12\n13", hitori()), "2 1\n12\n13\n");
}

TEST(PencilGrid, AWrongShapeIsRefusedWithItsPlace) {
  EXPECT_EQ(readingOf("- 1 -\n- - -\n- 2"), "line 3: the row has 2 cells, but line 1 has 3");
  EXPECT_EQ(readingOf("\n2 3\n- 1 -\n- - - -"),
            "line 4: the row has 4 cells, but the header on line 2 gives 3 columns");
  EXPECT_EQ(readingOf("3 3\n- 1 -\n- - -"), "line 1: the header gives 3 rows, but the grid has 2");
  EXPECT_EQ(readingOf("2 2"), "line 1: the header gives 2 rows, but the grid has 0");
  EXPECT_THAT(readingOf("3 2\n- 1 -\n- - -"), HasSubstr("the rows first, then the columns"));
  EXPECT_THAT(readingOf("1 4 1\n- 1 - -"), StartsWith("line 1: three numbers are too many"));
  EXPECT_EQ(readingOf("0 3\n- 1 -"), "line 1: the grid has no rows");
  EXPECT_THAT(readingOf("Easy one\n- 1 -"), HasSubstr("put # before a title"));
  EXPECT_THAT(readingOf("\n# nothing\n,,\n"), HasSubstr("there is no puzzle"));
}

TEST(PencilGrid, AWrongCellIsRefusedWithItsPlace) {
  EXPECT_EQ(readingOf("- w -\n- - x", masyu()),
            "line 2: column 3: unknown symbol 'x'; a cell is w, b, or - for a blank");
  EXPECT_EQ(readingOf("- 5 -", slitherlink()),
            "line 1: column 2: 5 is outside the range from 0 to 4");
  EXPECT_EQ(readingOf("- - 9", hashi()), "line 1: column 3: 9 is outside the range from 1 to 8");
  EXPECT_THAT(readingOf("0 - -"), HasSubstr("0 is outside the range from 1 to 3"));
  EXPECT_THAT(readingOf("4 - -"), HasSubstr("from 1 to 3, the grid's number of cells"));
  EXPECT_THAT(readingOf("- 99999999999999999999 -"), HasSubstr("the number is outside the range"));
  EXPECT_EQ(readingOf("1 2 3 4\n2 - 1 3", hitori()),
            "line 2: column 2: the cell is blank, but every cell is a number");
}

TEST(PencilGrid, ARowIsNeverLostAsAComment) {
  for (const char* text : {"# # 1 -\n- - - 2", "#.1.\n...2", "#,,1,\n,,,2", "#N/A,,1,\n,,,2"}) {
    EXPECT_THAT(readingOf(text), StartsWith("line 1: column 1: unknown symbol '#")) << text;
    EXPECT_THAT(readingOf(text), testing::HasSubstr("a comment, start it with //")) << text;
  }
  EXPECT_THAT(readingOf("2 2 1\n1 #\n2 2", starbattle()),
              StartsWith("line 2: column 2: '#' marks a cell in no region"));
}

TEST(PencilGrid, StarsNeedTheirNumberAndASquareOfRegions) {
  EXPECT_THAT(readingOf("AAB\nCBB\nCCB", starbattle()), HasSubstr("as in '3 3 2'"));
  EXPECT_THAT(readingOf("3 3\nAAB\nCBB\nCCB", starbattle()),
              HasSubstr("lacks the number of stars"));
  EXPECT_THAT(readingOf("3 3 0\nAAB\nCBB\nCCB", starbattle()), HasSubstr("must be from 1 to 3"));
  EXPECT_THAT(readingOf("2 3 1\nAAB\nABB", starbattle()), HasSubstr("must be square"));
  EXPECT_THAT(readingOf("3 3 1\nAAB\nCBB\nCDB", starbattle()), HasSubstr("4 regions, but needs 3"));
}

TEST(PencilText, ASecondPuzzleIsRefused) {
  const std::string grid = "- 1 -\n- - 2\n";
  const std::string address = "puzz.link/p?nurikabe/3/2/g1i2\n";
  EXPECT_THAT(readingOf(grid + "\n" + grid), StartsWith("line 4: a second puzzle may start here"));
  EXPECT_THAT(readingOf(grid + "# next\n" + grid), StartsWith("line 4: a second puzzle"));
  EXPECT_THAT(readingOf(repeated("2 3\n" + grid, 2)),
              StartsWith("line 4: the header gives 2 rows"));
  for (const std::string& text : {address + address, address + grid, grid + address}) {
    EXPECT_THAT(readingOf(text), HasSubstr("a file holds one puzzle")) << text;
  }
}

TEST(PencilText, LimitsAreKept) {
  const std::string row = repeated("- ", longestSide);
  EXPECT_EQ(readSheet(repeated(row + "\n", longestSide), masyu()).cells.size(), 40'000);
  EXPECT_THAT(readingOf(row + "-"), HasSubstr("more columns than the limit of 200"));
  for (const std::string& text : {repeated("- -\n", 201), std::string("99999999999 3\n- - -"),
                                  std::string("puzz.link/p?nurikabe/5/201/")}) {
    EXPECT_THAT(readingOf(text), HasSubstr("more rows than the limit of 200"));
  }
  EXPECT_THAT(readingOf(std::string(longestText + 1, '-')), HasSubstr("longer than the limit"));
  EXPECT_THAT(readingOf(std::string(300'000, '-')), HasSubstr("the line is longer"));
  EXPECT_THAT(readingOf(std::string(10'001, '\n')), HasSubstr("more lines than the limit"));
}

Sheet randomSheet(const Notation& notation, std::mt19937& random) {
  const auto upTo = [&](int most) { return 1 + static_cast<int>(random() % most); };
  Sheet sheet{upTo(4), upTo(4)};
  const int area = sheet.rows * sheet.columns;
  for (int cell = 0; cell < area; ++cell) {
    const int pearl = upTo(2) == 1 ? whitePearl : blackPearl;
    const int clue = notation.cells == Notation::Cells::pearls ? pearl : upTo(std::min(area, 4));
    sheet.cells.push_back(notation.isFull || upTo(2) == 1 ? clue : blank);
  }
  return sheet;
}

TEST(PencilText, ASheetSurvivesBeingWrittenAndRead) {
  std::mt19937 random(1);
  for (const Notation& notation :
       {slitherlink(), masyu(), nurikabe(), hitori(), hashi(), fillomino()}) {
    for (int round = 0; round < 100; ++round) {
      const Sheet sheet = randomSheet(notation, random);
      const std::string text = toText(sheet, notation);
      EXPECT_EQ(readSheet(text, notation), sheet) << text;
    }
  }
}

TEST(PencilAddress, EachPackingIsUnpacked) {
  EXPECT_EQ(readingOf("puzz.link/p?slither/4/3/06c.hd", slitherlink()),
            "3 4\n0 1 - 2\n- - ? -\n- 3 - -\n");
  EXPECT_EQ(readingOf("puzz.link/p?slither/3/1/hd", slitherlink()), "1 3\n- - 3\n");
  EXPECT_EQ(readingOf("puzz.link/p?mashu/4/2/b3i", masyu()), "2 4\nw - b -\nw - b -\n");
  EXPECT_EQ(readingOf("puzz.link/p?hashikake/3/2/2g.h8", hashi()), "2 3\n2 - ?\n- - 8\n");
  EXPECT_EQ(readingOf("puzz.link/p?hitori/3/2/1az-1023", hitori()), "2 3\n1 10 35\n36 2 3\n");
  EXPECT_EQ(readingOf("puzz.link/p?starbattle/3/3/1/cgp0", starbattle()),
            "3 3 1\n1 1 2\n3 2 2\n3 3 2\n");

  const Sheet large = readSheet(
      "puzz.link/p?fillomino/200/100/f-10+100=001@002*0003t" + repeated("z", 999), fillomino());
  EXPECT_THAT(std::vector(large.cells.begin(), large.cells.begin() + 7),
              testing::ElementsAre(15, 16, 256, 4097, 8194, 12243, blank));
}

TEST(PencilAddress, IsReadAsItIsPassedAround) {
  for (const char* text : {
           "https://puzz.link/p?nurikabe/3/2/g1i2",
           "http://pzv.jp/p.html?nurikabe_edit/3/2/g1i2/",
           "pzprxs.vercel.app/p?nurikabe_play/3/2/g1i2#top",
           "<HTTPS://www.puzz.link/p?type=editor&nurikabe/3/2/g1i2>",
           "https://puzz.link/p?nurikabe%2F3%2f2%2Fg1i2=&utm_source=chat",
           "Monday's puzzle\r\n\r\n  \"puzz.link/p?nurikabe/3/2/g1i2\" # easy\r\n",
       }) {
    EXPECT_EQ(readingOf(text), "2 3\n- 1 -\n- - 2\n") << text;
  }
}

TEST(PencilAddress, IsToldFromTheNameOfAFile) {
  for (const char* word : {"https://example.org", "puzz.link/p?masyu/1/1/0", "pzv.jp/p.html?x"}) {
    EXPECT_TRUE(isAddress(word)) << word;
  }
  for (const char* word : {"", "-", "a.txt", "puzz.link", "puzz.link/a.txt", "http.txt", "why?"}) {
    EXPECT_FALSE(isAddress(word)) << word;
  }
}

TEST(PencilAddress, AFaultIsRefusedWithItsCharacter) {
  const auto expectFault = [](const std::string& query, int character, const std::string& cause,
                              const Notation& notation = nurikabe()) {
    EXPECT_THAT(
        readingOf("puzz.link/p?" + query, notation),
        StartsWith("line 1: character " + std::to_string(character) + " of the address: " + cause));
  };
  expectFault("akari/3/2/l", 13, "the genre is 'akari', not 'nurikabe'");
  expectFault("nurikabe/v:/3/2/l", 22, "the flag 'v:' marks a variant");
  expectFault("v:/nurikabe/3/2/l", 13, "the flag 'v:' marks a variant");
  expectFault("slither/f/3/2/l", 21, "the flag 'f' marks a variant", slitherlink());
  expectFault("pzprv3/nurikabe/1/1/1", 13, "it holds a saved game");
  expectFault("nurikabe/3", 23, "the address ends before the number of rows");
  expectFault("nurikabe/3/2x/l", 24, "'2x' is not a number of rows");
  expectFault("nurikabe/3/2/g1", 28, "the address is cut short after 2 of 6 cells");
  expectFault("nurikabe/3/2/k-0", 29, "the address is cut short after 5 of 6 cells");
  expectFault("nurikabe/3/2/g1k", 28, "it gives more cells than the grid has");
  expectFault("nurikabe/3/2/l123", 27, "'123' follows the grid's last cell");
  expectFault("nurikabe%2F3%2F2%2Fg!", 33, "unknown symbol '!'");
  expectFault("masyu/2/1/1", 23, "it gives more cells than the grid has", masyu());
  expectFault("hashi/2/1/g9", 24, "9 is outside the range from 1 to 8", hashi());
  expectFault("hitori/2/1/1.", 25, "the cell is blank", hitori());
  expectFault("fillomino/3/2/l00", 28, "'00' follows the grid's last cell; given borders",
              fillomino());
  expectFault("starbattle/3/3/1/cgp", 33, "the address is cut short", starbattle());
  expectFault("starbattle/3/3/1/0000", 30, "the grid has 1 region, but needs 3", starbattle());
  EXPECT_THAT(readingOf("https://example.org/puzzle"), HasSubstr("it holds no puzzle"));
}

}  // namespace pencil_text_test
