#include <gmock/gmock.h>

#include <backtrack/detail/drawing_json.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/observers/svg.hpp>
#include <map>
#include <random>
#include <regex>
#include <set>
#include <sstream>

#include "support/pictures.hpp"

namespace picture_test {

using namespace support::pictures;
using backtrack::printing::drawingText;
using backtrack::printing::svgPanel;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

std::string shown(const Picture& picture) { return '\n' + drawingText(picture); }

/// The figures of the paths of one class, each without its `M`.
std::vector<std::string> figures(const std::string& svg, const std::string& name) {
  std::vector<std::string> found;
  const std::string start = "<path class='" + name + "'";
  for (auto at = svg.find(start); at != std::string::npos; at = svg.find(start, at + 1)) {
    const auto data = svg.find(" d='M", at) + 5;
    std::istringstream path(svg.substr(data, svg.find('\'', data) - data));
    for (std::string figure; std::getline(path, figure, 'M');) found.push_back(figure);
  }
  return found;
}

TEST(PictureText, TellsLinesThatAreOnOffAndOpenApart) {
  EXPECT_EQ(shown(slitherlink(false)), R"(
┏━━━━━━━━━━━┓
┃ 3 ×   × 2 ┃
┗━━━╸┄┄┄·┄┄┄╹
×   ┆ 2 ┆ 3 ┆
·┄┄┄·┄┄┄·┄┄┄·)");
  EXPECT_EQ(shown(hashi(false)), R"(
(3)═════════(4)
 ┆           ╏
 ·   ·   ·   ╏
 ┆           ╏
(1)× · × · ×(2))");
}

TEST(PictureText, ASolvedPuzzleHasNoCrosses) {
  EXPECT_EQ(shown(masyu(true)), R"(
 ●━━━○━━━━━━━┓
 ┃           ┃
 ┃   ·   ·   ┃
 ┃           ┃
 ┗━━━○━━━━━━━●)");
}

TEST(PictureText, DrawsRegionsCagesAndNotes) {
  EXPECT_EQ(shown(starBattle(false)), R"(
┌───────┬───────┐
│ •   ★ │ •   • │
│   ┌───┤       │
│ • │ • │ •   ★ │
├───┘   ├───┐   │
│       │   │   │
│   ┌───┘   └───┤
│   │           │
└───┴───────────┘)");
  EXPECT_EQ(shown(killer(true)), R"(
┏10━━━━━━━━━┯7━━┓
┃ 1   2 ┆ 3 │ 4 ┃
┠9──┐   ┎───┘   ┃
┃ 3 │ 4 ┃ 1   2 ┃
┃┄┄┄┝5━━┻━━━┯━━━┫
┃ 2 │ 1 ┆ 4 │ 3 ┃
┃   ├5──────┤   ┃
┃ 4 │ 3 ┆ 2 │ 1 ┃
┗━━━┷━━━━━━━┷━━━┛)");
}

TEST(PictureText, RegionsAloneHaveBordersOnlyInAPuzzle) {
  Picture picture{.columns = 2, .cells = {{.text = "1", .region = 1}, {.text = "12", .region = 2}}};
  EXPECT_EQ(drawingText(picture), " 1 12");
  picture.asPuzzle = true;
  EXPECT_EQ(drawingText(picture), "┌───┬───┐\n│ 1 │ 12│\n└───┴───┘");
}

TEST(PictureText, PutsCluesInLineWithTheirCells) {
  EXPECT_EQ(shown(nonogram(false)), R"(
     1
     1 2 1 2
2 1 ████ •██
  3  •██ . .
  1  . . . .)");
  EXPECT_EQ(drawingText(hitori(false)), "████ (1) (2)\n (2) (3)  1\n  3   2   3");
}

TEST(PictureText, KeepsColumnsAlignedWhateverTheText) {
  for (const char* text : {"7", "12", "{1 4 7}", "é\tà\n", "\x80\xFF"}) {
    std::istringstream lines(drawingText(everything(5, 7, text)));
    std::vector<std::ptrdiff_t> widths;
    for (std::string line; std::getline(lines, line);) {
      widths.push_back(
          std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; }));
    }
    ASSERT_EQ(widths.size(), 1 + 11) << text;
    EXPECT_EQ(std::set(widths.begin() + 1, widths.end()).size(), 1) << text;
  }
}

TEST(PictureSvg, EachLineJoinsItsPoints) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const bool atCorners = trial % 2 == 0;
    const std::size_t rows = 1 + random() % 4;
    Picture picture = gridOf(Rows(rows, std::string(1 + random() % 4, '.')));
    if (atCorners) picture.points = Picture::Points::corners;
    addLoop(picture, {}, 0);
    const std::size_t perRow = picture.columns + (atCorners ? 1 : 0);
    const std::size_t offset = atCorners ? 0 : 50;
    std::map<std::string, std::vector<std::string>> expected;
    for (Picture::Line& line : picture.lines) {
      line.strands = static_cast<int>(random() % 2);
      line.isOpen = line.strands == 0;
      expected[line.isOpen ? "open" : "on"].push_back(backtrack::printing::concat(
          line.from % perRow * 100 + offset, " ", line.from / perRow * 100 + offset,
          line.to == line.from + perRow ? "v100" : "h100"));
      if (random() % 2 == 0) std::swap(line.from, line.to);
    }
    const std::string svg = svgPanel(picture);
    for (const char* name : {"on", "open"}) {
      EXPECT_THAT(figures(svg, name), testing::UnorderedElementsAreArray(expected[name]));
    }
  }
}

TEST(PictureSvg, EachGenreHasItsOwnGround) {
  const std::string open = svgPanel(slitherlink(false));
  EXPECT_EQ(figures(open, "corners").size(), 12);
  EXPECT_EQ(figures(open, "crosses").size(), 3);
  EXPECT_THAT(figures(open, "grid"), IsEmpty());
  EXPECT_THAT(figures(svgPanel(slitherlink(true)), "crosses"), IsEmpty());
  EXPECT_EQ(figures(svgPanel(masyu(true)), "grid").size(), 2 + 3);
  EXPECT_THAT(figures(svgPanel(hitori(true)), "shaded"),
              ElementsAre("0 0h100v100h-100z", "200 200h100v100h-100z"));
  EXPECT_EQ(figures(svgPanel(hitori(false)), "rings").size(), 4);

  const std::string bridges = svgPanel(hashi(true));
  EXPECT_THAT(figures(bridges, "grid"), IsEmpty());
  EXPECT_EQ(figures(bridges, "on").size(), 2 * 3 + 2 + 2 * 2);
  EXPECT_LT(bridges.find("class='on'"), bridges.find("class='white'")) << "islands cover the ends";
}

TEST(PictureSvg, TheOutlineOfACageIsClosed) {
  Picture picture = gridOf({"..", ".."});
  picture.boxRows = picture.boxColumns = 2;
  setRegions(picture, "aaa.");
  std::map<std::string, int> ends;
  for (const std::string& figure : figures(svgPanel(picture), "cages")) {
    ++ends[figure.substr(0, figure.find('L'))];
    ++ends[figure.substr(figure.find('L') + 1)];
  }
  const auto twice = [](const char* place) { return testing::Pair(place, 2); };
  EXPECT_THAT(
      ends, UnorderedElementsAre(twice("8 8"), twice("100 8"), twice("192 8"), twice("192 92"),
                                 twice("92 92"), twice("92 192"), twice("8 192"), twice("8 100")));
}

TEST(PictureSvg, NeighbouringRegionsDifferInColour) {
  Picture picture = gridOf({"...", "..."});
  for (std::size_t cell = 0; cell < 6; ++cell) picture.cells[cell].region = 1 + 12 * cell;
  const std::string svg = svgPanel(picture);
  const auto colorOf = [&](std::size_t cell) {
    const auto square = backtrack::printing::concat("M", cell % 3 * 100, " ", cell / 3 * 100, "h");
    return svg.substr(svg.rfind('#', svg.find(square)), 7);
  };
  for (const int cell : {0, 1, 3, 4}) EXPECT_NE(colorOf(cell), colorOf(cell + 1));
  for (const int cell : {0, 1, 2}) EXPECT_NE(colorOf(cell), colorOf(cell + 3));
}

TEST(PictureSvg, CandidatesStayInTheirCellAndBelowItsNote) {
  for (const int count : {3, 9, 12}) {
    std::vector<std::string> candidates;
    for (int value = 1; value <= count; ++value) candidates.push_back(std::to_string(value));
    Picture::Cell cell = Picture::Cell::ofCandidates(candidates);
    cell.note = "a";
    const std::string svg = svgPanel({.columns = 1, .cells = {cell}});
    const std::regex word(R"(x='(\d+)' y='(\d+)' font-size='(\d+)'[^>]*>(\d+)<)");
    std::string words;
    for (std::sregex_iterator at(svg.begin(), svg.end(), word), end; at != end; ++at) {
      const double size = std::stod(at->str(3));
      const double halfWidth = 0.32 * size * static_cast<double>(at->length(4));
      EXPECT_LT(std::abs(std::stod(at->str(1)) - 50) + halfWidth, 42);
      EXPECT_GT(std::stod(at->str(2)) - 0.75 * size, 28);
      EXPECT_LT(std::stod(at->str(2)), 92);
      words += (words.empty() ? "{" : " ") + at->str(4);
    }
    EXPECT_EQ(words + "}", cell.text);
  }
}

TEST(PictureSvg, ALargeBoardGetsRoomOnTheSheetAndGrowsWithItsCells) {
  const Picture wide = gridOf(Rows(20, std::string(36, '.')));
  EXPECT_THAT(backtrack::toSvg(std::vector{wide}), HasSubstr("viewBox='0 0 730 410'"));
  EXPECT_THAT(backtrack::toSvg(std::vector{wide, wide, wide}), HasSubstr("translate(0 430)"));
  EXPECT_LT(svgPanel(everything(200, 200, "1")).size(),
            30 * svgPanel(everything(40, 40, "1")).size());
}

TEST(Picture, TextStaysText) {
  const Picture picture = everything(2, 2, "<b>&\"");
  EXPECT_THAT(svgPanel(picture), Not(HasSubstr("<b>")));
  EXPECT_THAT(svgPanel(picture), HasSubstr(">&#60;b&#62;&#38;&#34;<"));
  EXPECT_THAT(backtrack::detail::toJson(picture), Not(HasSubstr("<")));
  EXPECT_THAT(drawingText(everything(2, 2, "\x1B[2J")), Not(HasSubstr("\x1B")));
}

void expectRefused(const Picture& picture, const std::string& message) {
  const auto isRefused = testing::ThrowsMessage<std::invalid_argument>(HasSubstr(message));
  EXPECT_THAT([&] { drawingText(picture); }, isRefused);
  EXPECT_THAT([&] { svgPanel(picture); }, isRefused);
  EXPECT_THAT([&] { backtrack::detail::toJson(picture); }, isRefused);
}

TEST(Picture, LinesAndCluesThatDoNotFitAreRefused) {
  const auto with = [](Picture::Line line) {
    Picture picture = gridOf({"...", "..."});
    picture.lines = {{0, 1}, line};
    return picture;
  };
  expectRefused(with({5, 6}), "line 1 of a picture, from point 5 to point 6, leaves the grid");
  expectRefused(with({SIZE_MAX, 0}), "leaves the grid, which has 6 points");
  for (const std::size_t to : {0U, 2U, 3U, 4U}) expectRefused(with({2, to}), "not neighbours");
  expectRefused(with({1, 2, 3}), "has 3 strands");
  expectRefused(with({1, 2, -1}), "has -1 strands");
  expectRefused({.lines = {{0, 1}}}, "which has 0 points");

  Picture picture = nonogram(true);
  picture.columnClues.pop_back();
  expectRefused(picture, "columnClues must have one list for each column, so 4, not 3");
  picture.rowClues.emplace_back();
  expectRefused(picture, "rowClues must have one list for each row, so 3, not 4");
}

TEST(Picture, AGridWithoutAWholeRowHasNoCellsToDraw) {
  for (const std::size_t columns : {0U, 3U}) {
    const Picture picture{.columns = columns, .cells = {{.region = 1, .shape = Shape::star}}};
    EXPECT_THAT(drawingText(picture), Not(HasSubstr("★")));
    EXPECT_THAT(figures(svgPanel(picture), "stars"), IsEmpty());
    EXPECT_THAT(backtrack::detail::toJson(picture), HasSubstr(R"("colors":"")"));
  }
}

}  // namespace picture_test
