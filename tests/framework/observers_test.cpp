#include <gmock/gmock.h>

#include <backtrack/observers.hpp>
#include <backtrack/problems/queens.hpp>
#include <sstream>

#include "support/trees.hpp"

namespace observers_test {

using namespace backtrack;
using namespace support;
using testing::HasSubstr;
using testing::Not;

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t found = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

TEST(LevelStats, ReproducesThePublishedLevels) {
  LevelStats stats;
  count(Queens{4}, stats);
  EXPECT_EQ(all(stats.levels() | std::views::transform(&LevelStats::Level::nodes)),
            (Path{1, 4, 6, 4, 2}));
  EXPECT_EQ(all(stats.levels() | std::views::transform(&LevelStats::Level::deadEnds)),
            (Path{0, 0, 2, 2, 0}));
}

TEST(Trace, WorksOnAModelWithNoHooks) {
  std::ostringstream log;
  count(Words{1, 2}, Trace(log));
  EXPECT_EQ(log.str(), "try 0\napply 0\n  try 0\n  apply 0\n    solution 0 0\n  undo 0\nundo 0\n");
}

TEST(Trace, PrintsEveryDigitOfARealNumber) {
  struct Real : Words {
    double state() const { return 1234567.5; }
  };
  std::ostringstream log;
  count(Real{{1, 0}}, Trace(log));
  EXPECT_EQ(log.str(), "solution 1234567.5\n");
}

TEST(Trace, SaysWhyAQueenIsRejected) {
  std::ostringstream log;
  first(Queens{4}, Trace(log));
  EXPECT_EQ(occurrences(log.str(), "try "), 26U);
  EXPECT_THAT(log.str(),
              HasSubstr("reject row 1, column 0: column 0 is taken by the queen at (0, 0)"));
  EXPECT_THAT(log.str(),
              HasSubstr("reject row 1, column 1: r - c = 0 is taken by the queen at (0, 0)"));
  EXPECT_THAT(log.str(),
              HasSubstr("reject row 2, column 1: r + c = 3 is taken by the queen at (1, 2)"));
}

TEST(TreeRecorder, DotTellsTheKindsApartAndSaysWhenItIsCut) {
  TreeRecorder tree;
  count(Queens{4}, tree);
  std::ostringstream dot;
  writeDot(dot, tree, "4 queens");
  EXPECT_EQ(occurrences(dot.str(), "class=solution"), 2U);
  EXPECT_EQ(occurrences(dot.str(), "dead-end"), 4U);
  EXPECT_EQ(occurrences(dot.str(), "class=rejected"), 60U - 16);
  EXPECT_FALSE(tree.isCut());

  TreeRecorder small(60);
  EXPECT_EQ(count(Queens{4}, small).value, 2U);
  writeDot(dot, small, "4 queens");
  EXPECT_THAT(dot.str(), HasSubstr("cut after 60"));
}

struct Hostile : Words {
  std::string describe(std::uint64_t /*digit*/) const { return "</script><b>\"\\N&lt;\xFF"; }
  Picture draw() const { return {.columns = 1, .cells = {{describe(0)}}}; }
};
static_assert(DescribesChoices<Hostile> && DrawsState<Hostile> && !ExplainsRejections<Hostile>);

TEST(TreeRecorder, UsersTextStaysText) {
  TreeRecorder tree;
  count(Hostile{}, tree);
  std::ostringstream html;
  writeHtml(html, tree, "<b>");
  EXPECT_THAT(html.str(), Not(HasSubstr("<b>\"")));
  EXPECT_THAT(html.str(), HasSubstr("\\u003c/script>\\u003cb>\\\"\\\\N&lt;\uFFFD"));
  std::ostringstream dot;
  writeDot(dot, tree, "");
  EXPECT_THAT(dot.str(), HasSubstr("label=\"</script><b>\\\"\\\\N&amp;lt;\uFFFD\""));
  EXPECT_THAT(toSvg(std::vector{Hostile{}.draw()}),
              HasSubstr(">&#60;/script&#62;&#60;b&#62;&#34;\\N&#38;lt;\uFFFD<"));
}

TEST(Estimate, IsExactOnAUniformTreeAndRepeatsForASeed) {
  const auto uniform = estimate(Words{10, 20}, {.limits{.nodes = 1000}});
  EXPECT_NEAR(static_cast<double>(uniform.solutions.value), 1e20, 1e6);
  EXPECT_LT(uniform.solutions.error, 1e6);

  const auto nodes = [](std::uint64_t seed) {
    return estimate(Queens{8}, {.seed = seed, .limits{.nodes = 20'000}}).nodes;
  };
  const Approximation guess = nodes(1);
  EXPECT_NEAR(static_cast<double>(guess.value), 2057, static_cast<double>(4 * guess.error));
  EXPECT_LT(guess.error, 40);
  EXPECT_EQ(guess.value, nodes(1).value);
  EXPECT_NE(guess.value, nodes(2).value);
}

}  // namespace observers_test
