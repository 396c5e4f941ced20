// Batches in random layouts, whole and damaged. No grid may be misread, or vanish without a
// message.

#include "support/sudoku_text.hpp"

namespace sudoku_damage_test {

using namespace backtrack::sudoku;
using namespace support::sudoku_text;
using testing::HasSubstr;

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }
  template <class T>
  T oneOf(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  // Unlike in `randomGrid`, the rows of each band are in a random order.
  std::string puzzle(Box box, unsigned percent) {
    Grid grid = randomGrid(box, percent, static_cast<unsigned>(random_()));
    const auto row = [&](std::size_t index) { return &grid.cells[index * box.side()]; };
    for (std::size_t index = 0; index < box.side(); ++index) {
      const std::size_t other = index - below(index % box.rows + 1);
      if (other != index) std::swap_ranges(row(index), row(index) + box.side(), row(other));
    }
    return lineOf(grid);
  }

  Strings puzzles(std::size_t count, Box box = {}, unsigned percent = 35) {
    Strings all(count);
    for (std::string& each : all) each = puzzle(box, percent);
    return all;
  }

 private:
  std::mt19937 random_;
};

Strings wrapped(const std::string& text, std::size_t width) {
  Strings lines;
  for (std::size_t start = 0; start < text.size(); start += width)
    lines.push_back(text.substr(start, width));
  return lines;
}

struct Style {
  std::string between;
  std::string blank;

  std::string row(const std::string& cells) const {
    return replaced(joined(wrapped(cells, 1), between), ".", blank);
  }
  Strings rows(const std::string& puzzle, std::size_t side) const {
    Strings lines = wrapped(puzzle, side);
    for (std::string& line : lines) line = row(line);
    return lines;
  }
};

const std::vector<Style> stylesWithPlainBlankRows = {{"", "."}, {"", "0"}, {" ", "."}, {",", "0"}};
const std::vector<Style> stylesWithBlankRowsLikeRules = {
    {"", "-"}, {" ", "_"}, {",", ""}, {"\t", ""}};

// In a gap, @ stands for the number of the grid below it.
const Strings gapsThatPart = {"\n", "\n\n", "Grid @\n", "\n# @\n", "=====\n"};

std::string batchOf(const std::vector<Strings>& grids, const std::string& gap) {
  std::string text;
  for (std::size_t index = 0; index < grids.size(); ++index) {
    if (index > 0 || gap.find('@') != std::string::npos)
      text += replaced(gap, "@", std::to_string(index + 1));
    text += joined(grids[index], "\n") + "\n";
  }
  return text;
}

void insertAt(Strings& lines, std::size_t place, const std::string& line) {
  lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(place), line);
}

void eraseAt(Strings& lines, std::size_t place) {
  lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(place));
}

// Each entry is its own puzzle or invalid, and that of the damaged puzzle is invalid.
void expectNoMisreading(const std::string& text, const Strings& puzzles, std::size_t damaged) {
  const Strings found = read(text);
  ASSERT_EQ(found.size(), puzzles.size()) << text;
  EXPECT_EQ(found[damaged], invalid) << text;
  for (std::size_t index = 0; index < found.size(); ++index) {
    EXPECT_THAT(found[index], testing::AnyOf(puzzles[index], invalid)) << text;
  }
}

TEST(SudokuDamage, GridsWithBlankRowsAreReadInEveryLayout) {
  Dice dice(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Box box = dice.oneOf<Box>({{2, 2}, {2, 2}, {2, 3}, {3, 3}});
    const std::size_t side = box.side();
    const Style style =
        dice.oneOf(trial % 2 == 0 ? stylesWithPlainBlankRows : stylesWithBlankRowsLikeRules);
    Strings puzzles = dice.puzzles(1 + dice.below(4), box, 70);
    std::vector<Strings> grids;
    for (std::string& puzzle : puzzles) {
      for (int row = 0; row < 2; ++row) puzzle.replace(dice.below(side) * side, side, side, '.');
      grids.push_back(style.rows(puzzle, side));
    }
    const std::string gap = trial % 7 == 0 ? "@\n" : dice.oneOf(gapsThatPart);
    const std::string text = batchOf(grids, gap);
    ASSERT_EQ(read(text), puzzles) << text;
  }
}

// With few clues, the rows of two grids often make a valid one.
TEST(SudokuDamage, AMissingOrExtraRowIsNeverMisreadWhereGridsTouch) {
  Dice dice(2);
  for (int trial = 0; trial < 400; ++trial) {
    const Box box = dice.oneOf<Box>({{2, 3}, {3, 3}});
    const Style style = dice.oneOf(stylesWithPlainBlankRows);
    const Strings puzzles =
        dice.puzzles(2 + dice.below(5), box, dice.oneOf<unsigned>({12, 21, 35}));
    std::vector<Strings> grids;
    for (const std::string& puzzle : puzzles) grids.push_back(style.rows(puzzle, box.side()));
    const std::size_t damaged = dice.below(grids.size());
    const std::size_t row = dice.below(box.side());
    if (trial % 2 == 0) {
      eraseAt(grids[damaged], row);
    } else {
      insertAt(grids[damaged], row, style.row(dice.puzzle(box, 30).substr(0, box.side())));
    }
    expectNoMisreading(batchOf(grids, ""), puzzles, damaged);
  }
}

TEST(SudokuDamage, ALongRunOfTouchingGridsRecoversSoon) {
  Dice dice(3);
  const Strings puzzles = dice.puzzles(120);
  std::vector<Strings> grids;
  for (const std::string& puzzle : puzzles) grids.push_back(wrapped(puzzle, 9));
  EXPECT_EQ(read(batchOf(grids, "")), puzzles);
  grids[50].pop_back();
  expectNoMisreading(batchOf(grids, ""), puzzles, 50);
  EXPECT_LE(std::ranges::count(read(batchOf(grids, "")), invalid), 2);
}

TEST(SudokuDamage, AGridThatIsPartedFromTheNextCostsOnlyItself) {
  Dice dice(4);
  for (int trial = 0; trial < 300; ++trial) {
    const Style style = dice.oneOf(stylesWithPlainBlankRows);
    Strings expected = dice.puzzles(2 + dice.below(3));
    const std::size_t damaged = dice.below(expected.size());
    std::vector<Strings> grids;
    for (const std::string& puzzle : expected) grids.push_back(style.rows(puzzle, 9));
    for (Strings& rows : grids) {
      for (std::size_t band = 2; band > 0 && trial % 2 == 0; --band)
        insertAt(rows, 3 * band, "---+---+---");
    }
    Strings& rows = grids[damaged];
    const std::size_t row = dice.below(3) + (trial % 2 == 0 ? 4 : 3) * dice.below(3);
    trial % 3 == 0 ? insertAt(rows, row, std::string(rows[row])) : eraseAt(rows, row);
    expected[damaged] = invalid;
    const std::string text = batchOf(grids, trial % 5 == 0 ? "@\n" : dice.oneOf(gapsThatPart));
    ASSERT_EQ(read(text), expected) << text;
  }
}

TEST(SudokuDamage, ALineBetweenGridsDoesNotStandInForALostRow) {
  Dice dice(5);
  const std::vector<std::pair<Style, std::string>> layouts = {{{"", "."}, "---------\n"},
                                                              {{"", "-"}, "---------\n"},
                                                              {{",", ""}, ",,,,,,,,\n"},
                                                              {{",", ""}, "\n\n"}};
  for (int trial = 0; trial < 200; ++trial) {
    const auto [style, gap] = dice.oneOf(layouts);
    const Strings puzzles = dice.puzzles(4, {}, 60);
    std::vector<Strings> grids;
    for (const std::string& puzzle : puzzles) grids.push_back(style.rows(puzzle, 9));
    const std::size_t damaged = dice.below(grids.size());
    eraseAt(grids[damaged], dice.below(9));
    expectNoMisreading(batchOf(grids, gap), puzzles, damaged);
  }
  const Strings eightRows = wrapped(dice.puzzle({}, 60).substr(9), 9);
  EXPECT_EQ(
      faultOf(joined(eightRows, "\n") + "\n---------\n"),
      "line 1: line 9 may be a blank row, or stand beside a grid that lacks a row; if it is a "
      "row, write its blanks as 0");
}

TEST(SudokuDamage, ALineCutAnywhereKeepsItsPlace) {
  Dice dice(6);
  const Strings forms = {"$",
                         "$\n",
                         "@\n$",
                         "Grid @\n$",
                         "\n@.\n$",
                         "Puzzle @: $",
                         "@,$",
                         "a@f3 $",
                         R"({"id": @, "puzzle": "$"})",
                         R"(<game id="@" data="$"/>)"};
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string form = dice.oneOf(forms);
    const auto blank = dice.oneOf<std::string>({".", "0", "-", "x"});
    Strings expected = dice.puzzles(10 + dice.below(3));
    const std::size_t damaged = dice.below(expected.size());
    const std::size_t kept = 1 + dice.below(trial % 2 == 0 ? 8 : 80);
    Strings lines;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      std::string line = replaced(form, "@", std::to_string(index + 1));
      const std::size_t start = line.find('$');
      line.replace(start, 1, replaced(expected[index], ".", blank));
      lines.push_back(index == damaged ? line.substr(0, start + kept) : line);
    }
    // What is left may be a smaller grid, or count the others.
    const bool isGrid = kept == 16 || kept == 36 || kept == 64;
    if (isGrid || lines[0] == std::to_string(lines.size() - 1)) continue;
    expected[damaged] = invalid;
    const std::string text = joined(lines, "\n");
    EXPECT_EQ(read(text), expected) << text;
  }
}

TEST(SudokuDamage, AFirstNumberIsATitleIfItCountsThePuzzles) {
  Dice dice(7);
  for (const std::size_t count : {2, 53, 1234}) {
    const Strings puzzles = dice.puzzles(count);
    const std::string text = "\n" + joined(puzzles, "\n");
    EXPECT_EQ(read(std::to_string(count) + text), puzzles);
    EXPECT_EQ(read("2024" + text), puzzles);
    // The entries do not wait for ever, so in a long input the message comes last.
    Strings expected = puzzles;
    insertAt(expected, count > 1000 ? count : 0, invalid);
    EXPECT_EQ(read(std::to_string(count + 1) + text), expected);
  }
  EXPECT_EQ(
      faultOf("53\n" + joined(dice.puzzles(2), "\n")),
      "line 1: '53' may be a puzzle that is cut short, or a title; if it is a title, put '# ' "
      "before it");
}

TEST(SudokuDamage, HeadersAndSeparatorsAreNoCutPuzzles) {
  const Strings puzzles = Dice(12).puzzles(2);
  for (const std::string form :
       {"0,1\n@,7\n$,8", ",0\n0,@\n1,$", "0\n@\n$", "puzzle,id\n@,1\n,\n$,2\n,\n", "@\n---\n$\n***",
        "grid1=@\nlevel1=3\ngrid2=$\nlevel2=5"}) {
    EXPECT_EQ(read(replaced(replaced(form, "@", puzzles[0]), "$", puzzles[1])), puzzles) << form;
  }
}

// Nine places for each cell. The rows in `solvedRows` have no open cell.
std::string placesOf(Dice& dice, std::size_t solvedRows) {
  const std::string solution = dice.puzzle({}, 100);
  std::string places;
  for (std::size_t cell = 0; cell < 81; ++cell) {
    const bool isOpen = cell >= 9 * solvedRows && dice.below(3) != 0;
    for (const char digit : std::string("123456789")) {
      places += digit == solution[cell] || (isOpen && dice.below(2) == 0) ? digit : '.';
    }
  }
  return places;
}

TEST(SudokuDamage, CandidatesAreReadOverAnyLines) {
  Dice dice(8);
  for (int trial = 0; trial < 200; ++trial) {
    const std::string places = placesOf(dice, dice.oneOf<std::size_t>({0, 1, 2, 8, 9}));
    const std::string line = dice.puzzle({}, 35);
    const std::string grid =
        joined(wrapped(places, dice.oneOf<std::size_t>({81, 81, 80, 76, 72, 64})), "\n");
    const std::string text =
        joined({line, line, grid, grid, line}, dice.oneOf<std::string>({"\n", "\n\n"}));
    const auto entries = entriesOf(replaced(text, ".", trial % 2 == 0 ? "." : "0"));
    ASSERT_EQ(entries.size(), 5U) << text;
    for (const std::size_t index : {2, 3}) EXPECT_EQ(entries[index].grid, parse(places)) << text;
    EXPECT_EQ(entries[4].grid, parse(line));
  }
}

TEST(SudokuDamage, CandidatesThatHaveLostAPlaceAreOneFault) {
  Dice dice(9);
  for (int trial = 0; trial < 100; ++trial) {
    const std::string line = dice.puzzle({}, 35);
    Strings lines = wrapped(placesOf(dice, 0), trial % 2 == 0 ? 81 : 80);
    lines[dice.below(9)].erase(dice.below(80), 1);
    const std::string text = joined(lines, "\n") + "\n" + line;
    EXPECT_EQ(read(text), (Strings{invalid, line})) << text;
  }
}

TEST(SudokuDamage, AWrappedLineIsOneEntry) {
  Dice dice(10);
  const std::string line = dice.puzzle({}, 35);
  for (const std::size_t width : {60, 72, 76, 80}) {
    for (const Box box : {Box{3, 4}, Box{4, 4}, Box{5, 5}}) {
      std::string large;
      appendLine(large, randomGrid(box, 50, 1),
                 {std::string("ABCDEFGHIJKLMNOPQRSTUVWXY", box.side())});
      EXPECT_EQ(read(joined(wrapped(large, width), "\n") + "\n" + line), (Strings{large, line}));
    }
    EXPECT_EQ(read(joined({line, joined(wrapped(line, width), "\n"), line}, "\n")),
              (Strings{line, invalid, line}));
  }
}

TEST(SudokuDamage, ATableOfOtherNumbersGetsOneMessage) {
  Dice dice(11);
  for (int trial = 0; trial < 200; ++trial) {
    const auto columns = dice.oneOf<std::size_t>({6, 8, 9, 10, 12, 16, 81});
    // Sixteen zeros and ones may well be a valid 4x4.
    const auto limit = dice.oneOf<std::size_t>({columns == 16 ? 5U : 2U, 10, 30, 100});
    const auto between = dice.oneOf<std::string>({",", " ", "\t"});
    Strings rows(20 + dice.below(30));
    for (std::string& row : rows) {
      Strings cells(columns);
      for (std::string& cell : cells) cell = std::to_string(dice.below(limit));
      row = joined(cells, between);
    }
    const std::string text = joined(rows, "\n");
    EXPECT_EQ(read(text), Strings{invalid}) << text;
    EXPECT_THAT(faultOf(text), HasSubstr("nothing reads as a puzzle")) << text;
  }
}

}  // namespace sudoku_damage_test
