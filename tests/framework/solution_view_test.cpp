#include <gtest/gtest.h>

#include <backtrack/problems/queens.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/drop.hpp>
#include <range/v3/view/filter.hpp>
#include <set>

#include "support/trees.hpp"

namespace solution_view_test {

using namespace backtrack;
using namespace support;
using Board = std::vector<int>;

using View = decltype(solutions(Queens{8}));
static_assert(std::ranges::view<View> && std::ranges::input_range<View>);
static_assert(ranges::view_<View> && ranges::input_range<View>);

std::vector<Board> boards(std::ptrdiff_t from, std::ptrdiff_t to) {
  const auto every = byRecursion(Queens{8}).solutions;
  return {every.begin() + from, every.begin() + to};
}

TEST(SolutionView, SearchesOnlyAsFarAsItIsRead) {
  const auto nodesAfter = [](auto take) {
    auto range = solutions(Queens{8});
    all(range | take);
    return range.stats().nodes;
  };
  EXPECT_EQ(nodesAfter(ranges::views::take(1)), 114U);
  EXPECT_EQ(nodesAfter(std::views::take(1)), 114U);
  EXPECT_EQ(nodesAfter(ranges::views::take(0)), 0U);
  EXPECT_EQ(nodesAfter(std::views::take(0)), 0U);
  EXPECT_EQ(solutions(Queens{8}).stats().nodes, 0U);
}

TEST(SolutionView, TemporariesAndLvaluesPipeThroughBothLibraries) {
  EXPECT_EQ(all(solutions(Queens{8}) | ranges::views::drop(3) | ranges::views::take(5)),
            boards(3, 8));
  EXPECT_EQ(all(solutions(Queens{8}) | std::views::drop(3) | std::views::take(5)), boards(3, 8));
  auto range = solutions(Queens{8});
  EXPECT_EQ(all(range | ranges::views::take(2)), boards(0, 2));
  EXPECT_EQ(all(range | std::views::take(2)), boards(2, 4));
}

TEST(SolutionView, ReadingLeavesTheSolutionWhole) {
  auto range = solutions(Queens{8});
  const auto at = range.begin();
  EXPECT_EQ(*at, boards(0, 1)[0]);
  EXPECT_EQ(*at, boards(0, 1)[0]);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): that is the point
  const auto byValue = [](Board board) { return board.size() == 8; };
  EXPECT_EQ(all(range | ranges::views::filter(byValue)), boards(0, 92));
}

TEST(SolutionView, APipelineCanBeReturnedAndMovedHalfWay) {
  const auto make = [] {
    return solutions(Queens{8}) | ranges::views::filter([](auto&) { return true; });
  };
  auto pipeline = std::make_unique<decltype(make())>(make());
  ++pipeline->begin();
  auto moved = std::move(*pipeline);
  pipeline.reset();
  EXPECT_EQ(all(moved), boards(1, 92));
}

TEST(SolutionView, CopiesOutliveTheSearch) {
  const auto kept = solutions(Queens{8}) | ranges::to<std::vector>;
  EXPECT_EQ(std::set(kept.begin(), kept.end()).size(), 92U);
}

TEST(SolutionView, ALoopAfterABreakSeesThatSolutionAgain) {
  auto range = solutions(Queens{8});
  for (const auto& board : range) {
    if (board == boards(2, 3)[0]) break;
  }
  EXPECT_EQ(all(range), boards(2, 92));
  EXPECT_TRUE(all(range).empty());
  EXPECT_TRUE(all(View{}).empty());
}

TEST(SolutionView, AStateByValueIsKeptUntilTheNextStep) {
  struct ByValue : Words {
    Path state() const { return word; }
  };
  auto range = solutions(ByValue{});
  EXPECT_EQ(&*range.begin(), &*range.begin());
  EXPECT_EQ(all(range), all(solutions(Words{})));
}

}  // namespace solution_view_test
