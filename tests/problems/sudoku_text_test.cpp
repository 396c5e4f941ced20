#include <backtrack/problems/sudoku/text.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "support/sudoku_text.hpp"

namespace sudoku_text_test {

using namespace backtrack::sudoku;
using namespace support::sudoku_text;

// Cuts of one solved grid. The second has a blank first, middle and last row.
const std::string full =
    "2.4.6..9156..9.2.48.12.4..73.5.7.91..789..3.59.2.45.784.6..91.3.8.1.34.61.3.56.8.";
const std::string gappy =
    ".........56..9.2.48.12.4..73.5.7.91..........9.2.45.784.6..91.3.8.1.34.6.........";

struct Style {
  std::string between{};
  std::string blank = ".";
  std::string before{};
  std::string after{};
};

Strings rowsOf(const std::string& puzzle, const Style& style = {}, std::size_t side = 9) {
  Strings rows;
  for (std::size_t start = 0; start < puzzle.size(); start += side) {
    Strings cells;
    for (const char c : puzzle.substr(start, side))
      cells.push_back(c == '.' ? style.blank : std::string(1, c));
    rows.push_back(style.before + joined(cells, style.between) + style.after);
  }
  return rows;
}

std::string gridOf(const std::string& puzzle, const Style& style = {}, std::size_t side = 9) {
  return joined(rowsOf(puzzle, style, side), "\n") + "\n";
}

std::string boxed(const Grid& grid, const Notation& notation) {
  std::string text;
  appendBoxed(text, grid, notation);
  return text;
}

std::string boxed(const std::string& puzzle) { return boxed(parse(puzzle), defaultNotation({})); }

Box pickBox() {
  const auto rows = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(2, 13));
  return {rows, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(2, 25 / rows + 1))};
}

Grid pickGrid(Box box) {
  return randomGrid(box, *rc::gen::element(0U, 5U, 30U, 60U, 100U),
                    *rc::gen::arbitrary<unsigned>());
}

TEST(SudokuGrid, FindsTheClashThatEndsEarliest) {
  EXPECT_TRUE(rc::check([] {
    const Box box = *rc::gen::element(Box{3, 3}, Box{2, 3}, Box{4, 2});
    const std::size_t side = box.side();
    Grid grid = pickGrid(box);
    RC_ASSERT(!findClash(grid));
    const std::size_t changed = *rc::gen::arbitrary<unsigned>() % grid.cells.size();
    grid.cells[changed] = static_cast<std::uint8_t>(1 + *rc::gen::arbitrary<unsigned>() % side);
    const auto boxOf = [&](std::size_t cell) {
      return std::pair(cell / side / box.rows, cell % side / box.columns);
    };
    std::size_t other = 0;
    for (; other < grid.cells.size(); ++other) {
      const bool sharesUnit = other / side == changed / side || other % side == changed % side ||
                              boxOf(other) == boxOf(changed);
      if (other != changed && sharesUnit && grid.cells[other] == grid.cells[changed]) break;
    }
    const auto clash = findClash(grid);
    RC_ASSERT(clash.has_value() == (other < grid.cells.size()));
    if (clash) RC_ASSERT(std::minmax(clash->first, clash->second) == std::minmax(other, changed));
  }));
}

TEST(SudokuGrid, ValidateRefusesWhatNoSolverCanTake) {
  const auto blankBut = [](std::uint8_t first, std::uint8_t second) {
    Grid grid{{2, 2}, {first, second}};
    grid.cells.resize(16);
    return grid;
  };
  EXPECT_NO_THROW(validate(blankBut(4, 1)));
  for (const Grid& grid : {blankBut(5, 1), blankBut(1, 1), Grid{}, Grid{{1, 4}}, Grid{{2, 13}}}) {
    EXPECT_THROW(validate(grid), std::invalid_argument);
  }
}

TEST(SudokuText, ReadsALineWithAnyBlankAndAnythingBesideIt) {
  std::string solved;
  appendLine(solved, randomGrid({}, 100, 1), defaultNotation({}));
  const Strings forms = {"@",
                         "  @  ",
                         "@ # easy",
                         "@// easy",
                         "@:1:" + solved,
                         "@," + solved,
                         solved + ",@",
                         "7,@,2.5",
                         "\"@\"",
                         "00af31c2d9e4 @  1.2",
                         "<game data='@'/>",
                         "@ [3, 4, 5, 6]",
                         "puzzle = \"@\"",
                         "@\u00A0",
                         "| @ | hard |",
                         "123e4567-e89b-12d3-a456-426614174000,@",
                         R"({"solution": ")" + solved + R"(", "puzzle": "@"})"};
  for (const std::string blank : {".", "0", "x", "X", "*", "-", "_"}) {
    for (const std::string& form : forms) {
      const std::string text = replaced(form, "@", replaced(full, ".", blank));
      EXPECT_EQ(read(text), Strings{full}) << text;
    }
  }
}

const std::vector<Style> styles = {{"", "."},
                                   {"", "0"},
                                   {"", "-"},
                                   {"", "*"},
                                   {"", "_"},
                                   {"", "x"},
                                   {" ", "-"},
                                   {"\u00A0", "·"},
                                   {",", ""},
                                   {";", ""},
                                   {"\t", ""},
                                   {", ", "0"},
                                   {",", "0", ",", ","},
                                   {"\",\"", "", "\"", "\""},
                                   {".0,", "0", "", ".0"},
                                   {" | ", " ", "| ", " |"},
                                   {" ", ".", "\t", " \t"},
                                   {", ", "None", "[", "]"}};

TEST(SudokuText, ReadsGridsInEveryStyleWithBlankRows) {
  for (const Style& style : styles) {
    for (const std::string gap : {"\n", "Grid 02\n", "\n# next\n\n", "==========\n"}) {
      const std::string text =
          joined({gridOf(gappy, style), gridOf(full, style), gridOf(gappy, style)}, gap);
      EXPECT_EQ(read(text), (Strings{gappy, full, gappy})) << text;
    }
    const Strings endToEnd = {full, full, gappy, gappy, full};
    std::string text;
    for (const std::string& puzzle : endToEnd) text += gridOf(puzzle, style);
    EXPECT_EQ(read(text), endToEnd) << text;
  }
}

TEST(SudokuText, TheOneSymbolThatIsNoValueIsTheBlank) {
  for (const std::string blank : {"?", "+", "#", "@", "o", "~", "é"}) {
    for (const std::string between : {"", " ", ",", "\t"}) {
      const std::string text = gridOf(full, {between, blank}) + gridOf(gappy, {between, blank});
      EXPECT_EQ(read(text), (Strings{full, gappy})) << text;
    }
  }
  EXPECT_EQ(read(gridOf(full, {"", " "})), Strings{full});
  EXPECT_EQ(read(replaced(gappy, ".", " ")), Strings{gappy});
  EXPECT_EQ(read(replaced(replaced(full, "..", "?+"), ".", "?")), Strings{invalid});
}

TEST(SudokuText, ReadsLettersBetweenBarsWithSpacesForBlanks) {
  const Grid grid = randomGrid({4, 4}, 40, 5);
  std::string line;
  appendLine(line, grid, {"abcdefghijklmnop"});
  const std::string rule = joined(Strings(17, "+"), "---") + "\n";
  std::string text;
  for (std::size_t cell = 0; cell < line.size(); ++cell) {
    text += cell % 64 == 0 ? rule : "";
    text +=
        std::string(cell % 4 == 0 ? "| " : "  ") + line[cell] + (cell % 16 == 15 ? " |\n" : " ");
  }
  EXPECT_EQ(parse(replaced(text, ".", " ") + rule), grid);
}

TEST(SudokuText, ReadsLargeGridsWhoseLinesAreAsLongAsPuzzles) {
  const Grid grid = randomGrid({5, 5}, 50, 6);
  std::string padded;
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    padded += (grid.cells[cell] < 10 ? "   " : "  ") + std::to_string(grid.cells[cell]);
    padded += cell % 25 == 24 ? "\n" : "";
  }
  EXPECT_EQ(parse(padded), grid);
  EXPECT_EQ(
      parse(replaced(replaced(boxed(grid, {"ABCDEFGHIJKLMNOPQRSTUVWXY"}), " ", ""), "|", "!")),
      grid);
}

TEST(SudokuText, ReadsMiniZincAndRowsInTags) {
  const Strings rows = rowsOf(gappy, {", ", "_"});
  const std::string uneven = replaced(joined(rows, ",\n"), rows[1] + ",\n", rows[1] + ", ");
  for (const std::string& text :
       {"x = [|\n" + joined(rows, " |\n") + " |];", "x = array2d(1..9, 1..9, [\n" + uneven + "]);",
        "n = 9;\nx = array2d(1..9, 1..9, [\n%2.4.6..91\n" + joined(rows, ",\n") + "\n]);",
        "<sudoku>\n" + gridOf(gappy, {"", "0", "  <row>", "</row>"}) + "</sudoku>"}) {
    EXPECT_EQ(read(text), Strings{gappy}) << text;
  }
  EXPECT_EQ(read("<game data=\"2.4\n<game data=\"" + full + "\"/>"), (Strings{invalid, full}));
}

TEST(SudokuText, ALongLineOfOneMarkIsPassedOver) {
  for (const char mark : {'"', '<'})
    EXPECT_EQ(read(std::string(100'000, mark) + "\n" + full), Strings{full});
}

TEST(SudokuText, ACommentOfDashesIsNoEmptyGrid) {
  EXPECT_EQ(read("1234341221434... # " + std::string(81, '-')), Strings{"1234341221434..."});
}

TEST(SudokuText, ReadsCandidatesInEveryLayout) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    const Grid solution = randomGrid({}, 100, seed);
    std::mt19937 random(seed);
    std::vector<std::vector<int>> expected(81);
    Strings texts(4);  // .sdx, a spreadsheet, a pencilmark grid, and nine places for each cell
    for (std::size_t cell = 0; cell < 81; ++cell) {
      const bool isOpen = random() % 3 != 0;
      std::string list;
      for (int value = 1; value <= 9; ++value) {
        const bool isHeld = value == solution.cells[cell] || (isOpen && random() % 2 == 0);
        if (isHeld) expected[cell].push_back(value);
        if (isHeld) list += std::to_string(value);
        texts[3] += isHeld ? list.back() : '.';
      }
      const bool endsRow = cell % 9 == 8;
      texts[0] += (isOpen || list.size() > 1 ? list : "u" + list) + (endsRow ? "\n" : " ");
      texts[1] += list + (endsRow ? "\n" : ",");
      texts[2] += cell % 27 == 0 ? "*-------+-------+-------*\n" : "";
      texts[2] += (cell % 3 == 0 ? "| " : "") + list + std::string(10 - list.size(), ' ');
      texts[2] += endsRow ? "|\n" : "";
    }
    for (const std::string& text : texts) {
      RC_LOG(text);
      const auto entries = entriesOf(joined({text, text, full}, "\n"));
      RC_ASSERT(entries.size() == 3U);
      RC_ASSERT(entries[0].grid == entries[1].grid);
      RC_ASSERT(entries[2].grid == parse(full));
      for (std::size_t cell = 0; cell < 81; ++cell)
        RC_ASSERT(candidatesOf(entries[0].grid, cell) == expected[cell]);
    }
  }));
  EXPECT_EQ(candidatesOf(parse("1..4.4..2..3...1"), 1), (std::vector{1, 2, 3, 4}));
}

TEST(SudokuText, NineLinesOfPlacesAreOneGrid) {
  const Grid solution = parse(full);
  Strings rows(9);
  for (std::size_t place = 0; place < 729; ++place) {
    const bool isHeld = place % 9 + 1 == solution.cells[place / 9] || place % 4 == 0;
    rows[place / 81] += isHeld ? static_cast<char>('1' + place % 9) : '.';
  }
  const Grid expected = parse(joined(rows, ""));
  const std::string text = joined(rows, "\n");
  for (const std::string& grid : {text, replaced(text, ".", "0")}) {
    for (const std::string gap : {"\n", "\n\n", "\nPuzzle 2\n"}) {
      const auto entries = entriesOf(joined({grid, grid, gappy}, gap));
      ASSERT_EQ(entries.size(), 3U) << grid << gap;
      EXPECT_EQ(entries[0].grid, expected);
      EXPECT_EQ(entries[1].grid, expected);
      EXPECT_EQ(entries[2].grid, parse(gappy));
    }
  }
  EXPECT_EQ(read(text.substr(82) + "\n" + gappy), (Strings{invalid, gappy}));

  std::string diagonal(81, '.');
  for (std::size_t row = 0; row < 9; ++row) diagonal[10 * row] = static_cast<char>('1' + row);
  EXPECT_EQ(read(joined(Strings(9, diagonal), "\n")), Strings(9, diagonal));
  const std::string repeated = joined(Strings(9, "123456789"), "");
  EXPECT_EQ(read(joined(Strings(9, repeated), "\n")), Strings{std::string(81, '.')});
}

TEST(SudokuText, NamesWhatIsWrongWithCandidatesSizesAndLetters) {
  const std::string open = joined(Strings(80, "123456789"), "");
  EXPECT_EQ(faultOf(open + "........."), "line 1: there is no candidate at row 9, column 9");
  EXPECT_EQ(faultOf("21......." + open), "line 1: '2' is out of its place at row 1, column 1");
  EXPECT_THAT(faultOf(std::string(1296, '.')), testing::HasSubstr("the largest grid is 25x25"));
  std::string word;
  appendLine(word, parse(full), {"TRIANGLES"});
  const std::string text = boxed(parse(full), {"TRIANGLES"});
  for (const std::string& grid : {text, replaced(text, " ", "")}) {
    EXPECT_EQ(read(grid), Strings{invalid});
    EXPECT_THAT(faultOf(grid), testing::HasSubstr("give --alphabet"));
    EXPECT_EQ(read(grid, {.alphabet = "TRIANGLES"}), Strings{word});
  }
}

TEST(SudokuText, ASheetKeepsAFirstRowThatLooksLikeANumber) {
  std::string puzzle = "2........" + full.substr(9);
  for (std::size_t row = 0; row < 9; ++row) puzzle[9 * row + 8] = '.';
  EXPECT_EQ(read(gridOf(puzzle, {",", ""})), Strings{puzzle});
}

TEST(SudokuText, PassesOverTitles) {
  for (const std::string title : {"Grid 01",
                                  "SUDOKU",
                                  "Puzzle 123",
                                  "12",
                                  "1465",
                                  "3.",
                                  "9x9",
                                  "9 9",
                                  "2024-03-01",
                                  "Easy",
                                  "No. 7 (hard)",
                                  "[Easy]",
                                  "Puzzle [1]",
                                  "----- 2 -----",
                                  "Sudoku 2024-03-01 10:30",
                                  "2024-03-01 10:30",
                                  "Rätsel 5",
                                  "数独",
                                  "Level: 3, clues: 24, id: 7",
                                  "quizzes,solutions",
                                  "https://example.org/puzzles/2024/03/01/0123456789",
                                  "Daily puzzle,,,,,,,,",
                                  "---------"}) {
    for (const std::string& body :
         {full + "\n", gridOf(full), gridOf(full, {",", ""}), boxed(full)}) {
      const std::string text = joined({title + "\n", body, title + "\n", body}, "");
      EXPECT_EQ(read(text), (Strings{full, full})) << text;
    }
  }
}

TEST(SudokuText, TellsRulesFromBlankRows) {
  for (const std::string& puzzle : {full, gappy}) {
    for (const std::string blank : {".", "-"}) {
      Strings rows = rowsOf(puzzle, {"", blank});
      for (const int position : {6, 3}) rows.insert(rows.begin() + position, "---------");
      EXPECT_EQ(read(joined(rows, "\n")), Strings{puzzle}) << joined(rows, "\n");
    }
    EXPECT_EQ(read(replaced(boxed(puzzle), ".", "-")), Strings{puzzle});
    EXPECT_EQ(read(replaced(boxed(puzzle), ".", "_")), Strings{puzzle});
    EXPECT_EQ(read(boxed(puzzle) + boxed(puzzle)), (Strings{puzzle, puzzle}));
    EXPECT_EQ(read(replaced(gridOf(puzzle), "\n", "\n\n")), Strings{puzzle});
    EXPECT_EQ(read(replaced(boxed(puzzle), "------+-------+------", "")), Strings{puzzle});
  }
  EXPECT_EQ(read(replaced(gridOf(gappy), ".........", "---------")), Strings{gappy});
  const std::string blank(81, '.');
  EXPECT_EQ(read(gridOf(blank, {"", "-"}) + "\n" + gridOf(blank, {",", ""})),
            (Strings{blank, blank}));
}

TEST(SudokuText, ReadsDividedGridsThatTouch) {
  const Strings puzzles{full, gappy, gappy, full, gappy};
  const auto batch = [&](const std::string& rule, int band, const std::string& border) {
    std::string text;
    for (const std::string& puzzle : puzzles) {
      Strings rows = rowsOf(puzzle, {"", "-"});
      for (int position = 9 - band; position > 0; position -= band) {
        rows.insert(rows.begin() + position, rule);
      }
      text.append(border).append(joined(rows, "\n")).append("\n").append(border);
    }
    return text;
  };
  for (const std::string rule : {"---+---+---", "-----------", "---------", ""}) {
    EXPECT_EQ(read(batch(rule, 3, "")), puzzles) << rule;
  }
  EXPECT_EQ(read(batch("+=======+", 1, "+=======+\n")), puzzles);
}

TEST(SudokuText, EmptyLinesAfterEveryRowAreNoBlankRows) {
  const Strings puzzles{gappy, gappy, full, gappy};
  for (const Style& style : {Style{",", ""}, Style{"\t", ""}, Style{"", "-"}, Style{" ", "0"}}) {
    for (const std::string ending : {"\r\r\n", "\n\n", "\n\n\n"}) {
      for (const std::string between : {"", "\n", "Next\n"}) {
        std::string text;
        for (const std::string& puzzle : puzzles) text += gridOf(puzzle, style) + between;
        EXPECT_EQ(read(replaced(text, "\n", ending)), puzzles) << replaced(text, "\n", ending);
      }
    }
  }
}

TEST(SudokuText, ReadsBoxDrawing) {
  std::string text = "│ " + replaced(boxed(gappy), "\n", " │\n│ ") + "\n";
  text = replaced(replaced(replaced(text, "|", "│"), "-", "─"), "+", "┼");
  EXPECT_EQ(read("╔═══════╤═══════╗\n" + text), Strings{gappy});
  EXPECT_EQ(read(replaced(text, ".", " ")), Strings{gappy});
}

TEST(SudokuText, ReadsSpreadsheets) {
  const std::string sheet = gridOf(full, {",", ""});
  for (const std::string header : {"A,B,C,D,E,F,G,H,I\n", "1,2,3,4,5,6,7,8,9\n", "sep=,\n",
                                   "c1,c2,c3,c4,c5,c6,c7,c8,c9\n", ",,,,,,,,\n"}) {
    EXPECT_EQ(read(header + sheet + ",,,,,,,,\n"), Strings{full}) << header;
  }
  EXPECT_EQ(read(",,,,,,,,,\n" + gridOf(full, {",", "", ","})), Strings{full});
  EXPECT_EQ(read(joined({sheet, gridOf(gappy, {",", ""}), sheet}, ",,,,,,,,\n")),
            (Strings{full, gappy, full}));
  EXPECT_EQ(read(replaced(gridOf(gappy, {",", ""}), ",,,,,,,,", "")), Strings{gappy});

  const std::string ragged = gridOf(full, {"\t", ""});
  EXPECT_EQ(read(replaced(ragged, "\t\n", "\n")), Strings{full});

  Strings labelled = rowsOf(gappy, {",", ""});
  for (std::size_t row = 0; row < 9; ++row) labelled[row].insert(0, std::to_string(row) + ",");
  EXPECT_EQ(read(",0,1,2,3,4,5,6,7,8\n" + joined(labelled, "\n")), Strings{gappy});
}

TEST(SudokuText, RefusesMarginsThatLeaveAChoice) {
  const std::string rows = gridOf(full.substr(9), {",", ""});
  EXPECT_EQ(faultOf(",,,,,,,,\n" + rows + ",,,,,,,,\n"),
            "line 1: cannot tell the grid's blank rows from the blank lines around it");
  std::string noFirstColumn = full;
  for (std::size_t row = 0; row < 9; ++row) noFirstColumn[9 * row] = '.';
  EXPECT_EQ(faultOf(gridOf(noFirstColumn, {",", "", "", ","})),
            "line 1: cannot tell the grid's blank columns from the empty columns around it");
}

TEST(SudokuText, ReadsLists) {
  const auto list = [](const Style& style, const std::string& between) {
    return "[" + joined(rowsOf(gappy, style), between) + "]";
  };
  const std::string json = list({"\",\"", ".", "[\"", "\"]"}, ",");
  for (const std::string& text :
       {json, "grid: list[list[str]] = " + json, "grids[10] = " + json,
        "board = " + list({", ", "0", "[", "]"}, ", "), list({" ", "0", "[", "]"}, "\n "),
        "array(" + list({"., ", "0", "[", ".]"}, ",\n       ") + ", dtype=float32)",
        list({",\n    ", "null", "\n  [\n    ", "\n  ]"}, ","), list({"", ".", "'", "'"}, ", "),
        "int grid[9][9] = {\n" + gridOf(gappy, {", ", "0", "  {", "},"}) + "};",
        gridOf(gappy, {", ", "0", "[", "]"}, 81), gridOf(gappy, {",", ""}, 81),
        replaced(R"({"id": 1234, "board": @, "solution": @})", "@", json)}) {
    EXPECT_EQ(read(text), Strings{gappy}) << text;
  }
  const Strings expected = {invalid, gappy, invalid, invalid, gappy, invalid};
  const Strings items = {"null", json, "null", "null", json, "null"};
  EXPECT_EQ(read("[" + joined(items, ",") + "]"), expected);
  EXPECT_EQ(read("[\n" + joined(items, ",\n") + "\n]\n"), expected);
  EXPECT_EQ(read("[\nnull,\nnull\n]\n"), (Strings{invalid, invalid}));
  EXPECT_EQ(read("[\"" + full + "\", \"" + gappy + "\"]"), (Strings{full, gappy}));
  EXPECT_EQ(read(json.substr(0, 100) + "\n" + json), (Strings{invalid, gappy}));
}

TEST(SudokuText, ReadsOnlyThePuzzleSections) {
  const std::string file = "[Puzzle]\n" + gridOf(gappy) + "[State]\n" + gridOf(full);
  EXPECT_EQ(read(file + file), (Strings{gappy, gappy}));
}

TEST(SudokuText, DetectsTheAlphabet) {
  for (const std::string alphabet : {"123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"}) {
    for (const unsigned percent : {40, 100}) {
      std::string line;
      appendLine(line, randomGrid({4, 4}, percent, 3), {alphabet});
      std::string lower = line;
      for (char& c : lower) c = static_cast<char>(std::tolower(c));
      for (const std::string& text :
           {line, lower, gridOf(line, {"", "-"}, 16), gridOf(lower, {}, 16)}) {
        EXPECT_EQ(read(text), Strings{line}) << text;
        EXPECT_EQ(entriesOf(text).at(0).notation.alphabet, alphabet);
      }
    }
  }
}

TEST(SudokuText, RefusesZerosThatMayBeValues) {
  const std::string fromZero = replaced(full, "9", "0");
  for (const std::string& text : {fromZero, gridOf(fromZero)}) {
    EXPECT_EQ(faultOf(text),
              "line 1: cannot tell whether 0 is a value or a blank: numbers must run from 1 to 9, "
              "or give --alphabet");
    EXPECT_EQ(read(text, {.alphabet = "012345678"}), Strings{fromZero});
    EXPECT_EQ(read(text, {.alphabet = "123456789"}), Strings{replaced(full, "9", ".")});
  }
  EXPECT_EQ(read(replaced(full, "2.4.6", "204.6")), Strings{full});
}

TEST(SudokuText, OptionsOverrideWhatIsDetected) {
  EXPECT_EQ(parse("0.12" + std::string(12, '.'), {.alphabet = "0123"}).cells[0], 1);
  EXPECT_EQ(faultOf(full, {.box = Box{2, 3}}),
            "line 1: the puzzle has 81 cells, but a 6x6 grid has 36");
  EXPECT_EQ(faultOf(gridOf(full), {.box = Box{2, 3}}),
            "line 1: the rows have 9 cells, but the options call for 6");
  for (const ReadOptions& options : std::vector<ReadOptions>{
           {Box{1, 9}}, {Box{5, 6}}, {{}, "12345"}, {{}, "1231"}, {{}, "12 4"}, {Box{}, "1234"}}) {
    EXPECT_THROW(parse(full, options), std::invalid_argument);
  }
}

TEST(SudokuText, TellsSmallPuzzlesFromRowsOfSixteen) {
  const std::string small = "1..4.4..2..3...1";
  EXPECT_EQ(read(small), Strings{small});
  EXPECT_EQ(read(small + ",1234341221434321 easy"), Strings{small});
  Strings batch(16, small);
  EXPECT_EQ(read(joined(batch, "\n")), batch);
  batch[0] = "1..7............";
  batch[5].pop_back();
  const std::string text = joined(batch, "\n");
  batch[0] = batch[5] = invalid;
  EXPECT_EQ(read(text), batch);

  std::string either(256, '.');
  either[0] = '1';
  EXPECT_NE(faultOf(gridOf(either, {}, 16)).find("--box"), std::string::npos);
  EXPECT_EQ(read(gridOf(either, {}, 16), {.box = Box{4, 4}}), Strings{either});
  EXPECT_EQ(read(gridOf(either, {}, 16), {.box = Box{2, 2}}).size(), 16U);
}

TEST(SudokuText, NamesTheLineAndTheCause) {
  EXPECT_EQ(faultOf("\n" + full.substr(1)),
            "line 2: the puzzle has 80 cells, but a 9x9 grid has 81");
  EXPECT_EQ(faultOf(replaced(gridOf(full), "3.5.7.91.", "3.5.7.91")),
            "line 4: row 4 has 8 cells instead of 9");
  EXPECT_EQ(faultOf(replaced(gridOf(full), "3.5.7.91.", "3.5.7.91?")),
            "line 4: unexpected symbol '?' at row 4, column 9; the values of this 9x9 grid are "
            "123456789");
  EXPECT_EQ(faultOf(replaced(gridOf(full), "56..9", "562.9")),
            "line 2: clues clash: 2 is at row 1, column 1 and at row 2, column 3");
  EXPECT_EQ(faultOf(gridOf(full.substr(9))),
            "line 8: the grid that starts on line 1 has 8 rows instead of 9");
  EXPECT_EQ(faultOf("just words\n"), "line 1: there is no puzzle");
  EXPECT_EQ(faultOf(full + "\n" + full), "line 2: there is more than one puzzle");
  EXPECT_EQ(faultOf(std::string(maxLineBytes + 1, '.')),
            "line 1: the line is longer than the limit of 1048576 bytes");
}

TEST(SudokuText, ABadLineCostsOnlyItself) {
  Strings damaged = {"none", "invalid", full + "1", full + "?", full.substr(1) + "," + gappy};
  for (const std::size_t length : {4, 9, 12, 20, 30, 50, 79, 80})
    damaged.push_back(full.substr(0, length));
  for (const char stray : std::string("?a #,/[\"<:")) {
    for (const std::size_t position : {0, 1, 20, 36, 64, 80}) {
      damaged.push_back(full);
      damaged.back()[position] = stray;
    }
  }
  for (const std::string& line : damaged) {
    EXPECT_EQ(read(joined({gappy, line, full, line}, "\n")),
              (Strings{gappy, invalid, full, invalid}))
        << line;
  }
}

TEST(SudokuText, ALineCutToAFewDigitsKeepsItsPlace) {
  for (const std::string cut : {"4", "40", "4.3", "4003", "4003007"}) {
    EXPECT_EQ(read(joined({"7", full, gappy, cut, full, cut, cut, gappy}, "\n")),
              (Strings{full, gappy, invalid, full, invalid, invalid, gappy}))
        << cut;
  }
  EXPECT_EQ(read(full + "\n12\n" + gridOf(gappy)), (Strings{full, invalid, gappy}));
  EXPECT_EQ(read(full + "\n2024-03-01\n" + gappy), (Strings{full, gappy}));
}

TEST(SudokuText, GridsWithNothingBetweenThemRecoverFromAMissingOrExtraRow) {
  const Strings rows = rowsOf(full);
  for (const std::string& third : {std::string(), rows[2] + "\n" + rows[2] + "\n"}) {
    const std::string bad = replaced(gridOf(full), rows[2] + "\n", third);
    EXPECT_EQ(read(bad + gridOf(full) + gridOf(gappy)), (Strings{invalid, full, gappy}));
    EXPECT_EQ(read(gridOf(full) + bad + gridOf(full)), (Strings{full, invalid, full}));
  }
}

TEST(SudokuText, ReadsBatchesOfSheetsWhoseBlankRowsAreEmptyLines) {
  for (std::size_t row = 1; row < 8; ++row) {
    const std::string puzzle = std::string(full).replace(9 * row, 9, 9, '.');
    const std::string sheet = replaced(gridOf(puzzle, {",", ""}), ",,,,,,,,", "");
    for (const std::string gap : {"\n", "\n\n", "Grid\n"}) {
      EXPECT_EQ(read(joined({sheet, sheet, gridOf(full, {",", ""}), sheet}, gap)),
                (Strings{puzzle, puzzle, full, puzzle}))
          << sheet << gap;
    }
  }
  EXPECT_EQ(read(replaced(gridOf(full, {",", ""}), "\n", "\n\n")), Strings{full});
}

Strings damagedCopies(const Strings& rows, std::size_t row) {
  const std::size_t digit = rows[row].find_first_of("123456789");
  const auto with = [&](const Strings& replacement) {
    Strings copy = rows;
    const auto position = copy.erase(copy.begin() + static_cast<std::ptrdiff_t>(row));
    copy.insert(position, replacement.begin(), replacement.end());
    return joined(copy, "\n") + "\n";
  };
  const auto edited = [&](const std::string& symbol) {
    return std::string(rows[row]).replace(digit, 1, symbol);
  };
  return {with({}),
          with({rows[row], rows[row]}),
          with({edited("?")}),
          with({edited("é")}),
          with({edited("q")}),
          with({rows[row].substr(0, rows[row].size() - 2)}),
          with({edited("1 1,1")})};
}

TEST(SudokuText, ABadGridCostsOnlyItself) {
  for (const std::string& grid :
       {gridOf(full), gridOf(full, {" ", "0"}), gridOf(full, {",", ""}), boxed(full)}) {
    Strings rows;
    std::istringstream input(grid);
    for (std::string row; std::getline(input, row);) rows.push_back(row);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].starts_with('-')) continue;
      for (const std::string& bad : damagedCopies(rows, row)) {
        for (const std::string gap : {"\n", "Grid 2\n"}) {
          const std::string text = joined({bad, grid, bad, grid, grid.substr(0, 40)}, gap);
          ASSERT_EQ(read(text), (Strings{invalid, full, invalid, full, invalid})) << text;
        }
      }
    }
  }
}

TEST(SudokuText, ABadGridTakesNoLineThatPartsItFromTheNext) {
  Strings rows = rowsOf(full);
  for (const int position : {6, 3}) rows.insert(rows.begin() + position, "");
  const std::string spaced = joined(rows, "\n") + "\n";
  for (const std::string& row : rowsOf(full)) {
    const std::string doubled = replaced(spaced, row, joined({row, row}, "\n"));
    EXPECT_EQ(read(joined({spaced, doubled, spaced}, "\n")), (Strings{full, invalid, full})) << row;
  }
  EXPECT_EQ(read(gridOf(full.substr(9), {",", ""}) + "\n" + gridOf(gappy, {",", ""})),
            (Strings{invalid, gappy}));
  const auto ruled = [](const std::string& puzzle) {
    return joined(rowsOf(puzzle, {" | ", " ", "| ", " |"}), "\n+=======+\n") + "\n";
  };
  EXPECT_EQ(read(ruled(full.substr(9)) + "\n\n" + ruled(full)), (Strings{invalid, full}));
}

TEST(SudokuText, RowsOfAnUnsupportedWidthAreOneFault) {
  const std::string rows = gridOf("1234.67234.6713.567124567.23", {}, 7);
  EXPECT_EQ(faultOf(rows), "line 1: the rows have 7 cells, which fits no grid from 4x4 to 25x25");
  EXPECT_EQ(read(rows + full), (Strings{invalid, full}));
}

TEST(SudokuText, GivesAOneLinePuzzleWithoutReadingAhead) {
  for (const std::string& line : {full, replaced(full, ".", "-"), full.substr(1)}) {
    // Looking at the next line would throw, as it is too long.
    std::istringstream input(line + "\n" + std::string(maxLineBytes + 1, '.'));
    Entry entry;
    EXPECT_TRUE(Reader(input).read(entry));
  }
}

TEST(SudokuText, WritesLinesAndBoxes) {
  const Grid grid = parse("1..4.4..2..3...1");
  EXPECT_EQ(boxed(grid, {"ABCD"}), "A . | . D\n. D | . .\n----+----\nB . | . C\n. . | . A\n");
  std::string line = ">";
  appendLine(line, grid, {});
  EXPECT_EQ(line, ">1 . . 4 . 4 . . 2 . . 3 . . . 1");
  EXPECT_THROW(appendLine(line, grid, {"ABC"}), std::invalid_argument);
}

TEST(SudokuText, ReadsBackBoxedGridsOfEveryShape) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Grid> grids = {pickGrid(pickBox()), pickGrid(pickBox()), pickGrid(pickBox())};
    std::string text;
    for (const Grid& grid : grids) text += boxed(grid, defaultNotation(grid.box)) + "\nnone\n\n";
    if (*rc::gen::arbitrary<bool>()) text = replaced(text, "none\n\n", "");
    RC_LOG(text);
    std::vector<Grid> found;
    for (const Entry& entry : entriesOf(text)) {
      if (entry.error.find("'none'") == std::string::npos) found.push_back(entry.grid);
    }
    RC_ASSERT(found == grids);
  }));
}

TEST(SudokuText, ReadsBackSolutionsInEveryAlphabetAndFormat) {
  EXPECT_TRUE(rc::check([] {
    const Box box = pickBox();
    const Grid grid = randomGrid(box, 100, *rc::gen::arbitrary<unsigned>());
    const std::string symbols =
        *rc::gen::element("", "123456789ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOPQRSTUVWXY");
    const Notation notation{symbols.substr(0, box.side())};
    std::string line;
    appendLine(line, grid, notation);
    std::string json = boxed(grid, notation);
    Strings rows;
    std::istringstream input(replaced(json, "|", ""));
    for (std::string row; std::getline(input, row);) {
      std::istringstream words(row);
      const Strings cells{std::istream_iterator<std::string>(words), {}};
      if (cells.size() > 1) rows.push_back("[\"" + joined(cells, "\",\"") + "\"]");
    }
    json = "[\n[" + joined(rows, ",") + "]\n]\n";
    RC_LOG(json);
    // Neither a line nor JSON shows the boxes.
    const bool isUsual = box.rows <= box.columns && box.columns - box.rows <= 2;
    const ReadOptions options{isUsual ? std::nullopt : std::optional(box)};
    RC_ASSERT(parse(boxed(grid, notation)) == grid);
    RC_ASSERT(parse(line, options) == grid);
    RC_ASSERT(parse(json, options) == grid);
  }));
}

TEST(SudokuText, ReadsBackBatchesOfLines) {
  EXPECT_TRUE(rc::check([] {
    const Box box = pickBox();
    const std::vector<Grid> grids = {pickGrid(box), pickGrid(box), pickGrid(box)};
    Strings lines(grids.size());
    for (std::size_t index = 0; index < grids.size(); ++index) {
      appendLine(lines[index], grids[index], defaultNotation(box));
    }
    RC_ASSERT(read(joined(lines, "\n"), {.box = box}) == lines);
    if (box.rows == box.columns) RC_ASSERT(read(joined(lines, "\n")) == lines);
  }));
}

}  // namespace sudoku_text_test
