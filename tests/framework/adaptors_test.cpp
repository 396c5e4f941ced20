#include <gtest/gtest.h>

#include <backtrack/problems/queens.hpp>
#include <deque>
#include <range/v3/view/filter.hpp>
#include <span>

#include "support/seeds.hpp"
#include "support/trees.hpp"

namespace adaptors_test {

using namespace backtrack;
using namespace support;

TEST(Shuffled, KeepsTheSolutionsAndReplaysFromAnyPath) {
  const auto model = shuffled(Words{3, 4}, 7);
  const auto order = all(solutions(model));
  EXPECT_EQ(sorted(order), all(solutions(Words{3, 4})));
  EXPECT_NE(order, all(solutions(shuffled(Words{3, 4}, 8))));
  EXPECT_EQ(all(solutions(model, Interval{{2}})), std::vector(order.begin() + 54, order.end()));
  EXPECT_EQ(all(solutions(model, Threads{2})), order);
}

TEST(Random, ASeedGivesTheSameNumbersEverywhere) {
  // The first outputs of Vigna's reference SplitMix64 from the seed 0.
  Random random(0);
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
  EXPECT_EQ(first(shuffled(Words{10, 6}, 1)), (Path{4, 8, 3, 0, 6, 1}));
}

TEST(Ordered, SortsSafeChoicesByKeyAndKeepsTies) {
  const auto oddFirst = [](std::uint64_t digit) { return digit % 2 == 0; };
  EXPECT_EQ(all(solutions(ordered(Words{4, 1}, oddFirst))),
            (std::vector<Path>{{1}, {3}, {0}, {2}}));
  const auto repeatFirst = [](const Path& word, std::uint64_t digit) {
    return word != Path{digit};
  };
  EXPECT_EQ(all(solutions(ordered(Words{2, 2}, repeatFirst))),
            (std::vector<Path>{{0, 0}, {0, 1}, {1, 1}, {1, 0}}));
  const auto onlyIfSafe = [](const Queens& model, int column) {
    EXPECT_TRUE(model.isSafe(column));
    return -column;
  };
  EXPECT_EQ(first(ordered(shuffled(Queens{4}, 1), onlyIfSafe)), (std::vector{2, 0, 3, 1}));
}

TEST(DepthLimited, KeepsTheShallowSolutions) {
  forEachSeed([](std::uint64_t seed) {
    auto expected = byRecursion(RandomTree<true>{seed}).solutions;
    std::erase_if(expected, [](const Path& path) { return path.size() > 4; });
    EXPECT_EQ(all(solutions(depthLimited(RandomTree<true>{seed}, 4))), expected);
  });
  const auto left = [](const Words& model) {
    return static_cast<double>(model.length - model.word.size());
  };
  EXPECT_EQ(count(depthLimited(Words{2, 9}, 8, left), Limits{}).stats.nodes, 3U);
}

TEST(Deepening, GivesEachSolutionOnceShallowestFirst) {
  forEachSeed([](std::uint64_t seed) {
    const RandomTree<true> tree{seed};
    auto expected = byRecursion(tree).solutions;
    std::ranges::stable_sort(expected, {}, [](const Path& path) { return path.size(); });
    EXPECT_EQ(all(deepening(tree)), expected);
    // A heuristic that overestimates changes the order, but loses nothing.
    const Heuristic wild{[](const RandomTree<true>& model) { return model.hashes.back() % 3; }};
    EXPECT_EQ(sorted(all(deepening(tree, wild))), sorted(expected));
  });
  EXPECT_EQ(shallowest(Barren{}, Limits{.nodes = 500}).stats.nodes, 500U);
  EXPECT_EQ(all(deepening(Words{}, Limits{.solutions = 3})).size(), 3U);
}

/// Walks a ring of 12 in steps of 1 or 5, which is a tree without end.
struct Ring {
  std::vector<int> places{0};

  const std::vector<int>& state() const { return places; }
  auto choices() const { return std::array{1, 5}; }
  bool isSafe(int /*step*/) const { return true; }
  bool isSolution() const { return place() == 11; }
  void apply(int step) { places.push_back((place() + step) % 12); }
  void undo(int /*step*/) { places.pop_back(); }
  int place() const { return places.back(); }
};

TEST(SkipSeen, IsOptInAndEndsCycles) {
  const auto sum = [](const Words& model) {
    return std::pair(model.word.size(), std::ranges::count(model.word, 1));
  };
  EXPECT_EQ(count(Words{2, 6}), 64U);
  EXPECT_EQ(count(skipSeen(Words{2, 6}, sum)), 7U);
  EXPECT_EQ(count(skipSeen(Ring{}, &Ring::place)), 1U);
}

TEST(SkipSeen, AKeyThatIsAViewIsCopiedAndCheckedCatchesAPointer) {
  const auto view = [](const Words& model) { return std::span(model.word); };
  const auto tied = [](const Words& model) { return std::tie(model.word, model.length); };
  EXPECT_EQ(count(skipSeen(Words{}, view)), 8U);
  EXPECT_EQ(count(checked(skipSeen(Words{}, tied))), 8U);

  const auto pointer = [](const Ring& model) { return model.places.data(); };
  EXPECT_THROW(first(checked(skipSeen(Ring{}, pointer))), ModelError);
  EXPECT_THROW(first(skipSeen(checked(Ring{}), pointer)), ModelError);
}

TEST(SkipSeen, UnderADepthLimitHidesNoShorterPath) {
  EXPECT_EQ(shallowest(Ring{}).value, (std::vector{0, 1, 6, 11}));
  EXPECT_EQ(shallowest(skipSeen(Ring{}, &Ring::place)).value, (std::vector{0, 1, 6, 11}));
  for (std::size_t limit = 3; limit < 12; ++limit) {
    EXPECT_TRUE(first(depthLimited(skipSeen(Ring{}, &Ring::place), limit))) << limit;
    EXPECT_TRUE(first(skipSeen(depthLimited(Ring{}, limit), &Ring::place))) << limit;
  }
}

TEST(Restarts, FollowLubysSequence) {
  EXPECT_EQ(all(std::views::iota(1U, 16U) | std::views::transform(luby)),
            (Path{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8}));
}

TEST(Restarts, FindASolutionProveThatThereIsNoneAndKeepLimits) {
  const auto found = firstWithRestarts(Queens{40}, Restarts{.seed = 1});
  EXPECT_EQ(found.value->size(), 40U);
  EXPECT_EQ(found.value, firstWithRestarts(Queens{40}, Restarts{.seed = 1}).value);
  EXPECT_EQ(firstWithRestarts(Queens{3}, Restarts{.nodes = 1}).status, Status::exhausted);
  const auto stopped = firstWithRestarts(Barren{}, Restarts{}, Limits{.nodes = 3000});
  EXPECT_EQ(stopped.status, Status::nodeLimit);
  EXPECT_EQ(stopped.stats.nodes, 3000U);
}

struct SmallQueens {
  unsigned board;
  unsigned columns = 0;
  unsigned left = 0;
  unsigned right = 0;

  unsigned state() const { return columns; }
  auto choices() const { return setBits(board & ~(columns | left)); }
  bool isSafe(int column) const { return (right >> column) % 2 == 0; }
  bool isSolution() const { return columns == board; }
  void apply(int column) {
    const unsigned queen = 1U << column;
    *this = {board, columns | queen, (left | queen) << 1, (right | queen) >> 1};
  }
};

TEST(Copied, SuppliesUndoAndKeepsRangesIntoTheModelValid) {
  EXPECT_EQ(count(checked(copied(SmallQueens{0xFF}))), 92U);
  struct Pool {
    std::vector<int> left{1, 2, 3, 4};
    int state() const { return 0; }
    std::span<const int> choices() const { return left; }
    bool isSafe(int /*item*/) const { return true; }
    bool isSolution() const { return left.empty(); }
    void apply(int item) { std::erase(left, item); }
  };
  EXPECT_EQ(count(checked(copied(Pool{}))), 24U);
  struct MoveMayThrow : Pool {
    std::deque<int> extra{};
  };
  EXPECT_EQ(count(copied(MoveMayThrow{})), 24U);
}

TEST(Batched, CountsWhatTheEngineCountsInFewerNodes) {
  const std::array<std::uint64_t, 12> published{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680};
  for (unsigned n = 0; n < published.size(); ++n) {
    const auto result = count(batched(SmallQueens{(1U << n) - 1}), Limits{});
    EXPECT_EQ(result.value, published[n]);
    EXPECT_LT(result.stats.nodes, 200U);
  }
  EXPECT_EQ(count(batched(SmallQueens{0x7FF}), Threads{2}).value, 2680U);

  struct DeepChain {
    int depth = 0;
    int state() const { return depth; }
    auto choices() const { return setBits(depth < 200 ? 1U : 0U); }
    bool isSafe(int /*step*/) const { return true; }
    bool isSolution() const { return depth == 200; }
    void apply(int /*step*/) { ++depth; }
  };
  EXPECT_EQ(count(batched(DeepChain{})), 1U);
}

TEST(Trail, RollsBackToEachMark) {
  Trail<int> trail(2, 0);
  trail.set(0, 1);
  trail.mark();
  trail.set(0, 2);
  trail.set(0, 3);
  trail.mark();
  trail.set(1, 4);
  const auto copy = trail;
  trail.rollBack();
  EXPECT_EQ(trail.values(), (std::vector{3, 0}));
  trail.rollBack();
  EXPECT_EQ(trail.values(), (std::vector{1, 0}));
  EXPECT_EQ(copy.values(), (std::vector{3, 4}));
}

TEST(SetBits, GivesPositionsFromTheLowest) {
  static_assert(std::ranges::forward_range<SetBits<std::uint8_t>>);
  EXPECT_EQ(all(setBits(0x8000'0000'0000'0005)), (std::vector{0, 2, 63}));
  EXPECT_TRUE(setBits(std::uint8_t{0}).empty());
  const auto isOdd = [](int bit) { return bit % 2 == 1; };
  EXPECT_EQ(all(setBits(15U) | ranges::views::filter(isOdd)), (std::vector{1, 3}));
}

std::uint64_t weightOf(const Path& word) {
  std::uint64_t weight = 0;
  for (std::size_t at = 0; at < word.size(); ++at) weight += Random::derive(at, word[at]) % 4;
  return weight;
}

TEST(Optimize, AgreesWithBruteForceAndTiesGoToTheEarliestPath) {
  const Words words{4, 6};
  const auto every = all(solutions(words));
  const auto least = best(words, minimize(weightOf, weightOf));
  EXPECT_EQ(least.value, *std::ranges::min_element(every, {}, weightOf));
  EXPECT_EQ(least.cost, weightOf(*least.value));
  EXPECT_TRUE(least.optimal);
  EXPECT_LT(least.stats.nodes, every.size() / 4);
  EXPECT_EQ(best(words, minimize(weightOf, weightOf), Threads{8}).value, least.value);

  const auto atMost = [](const Path& word) { return weightOf(word) + 3 * (6 - word.size()); };
  EXPECT_EQ(best(words, maximize(weightOf, atMost)).value,
            *std::ranges::max_element(every, {}, weightOf));
}

TEST(Optimize, TheCostAndTheBoundMayDifferInType) {
  const auto cost = [](const Path& word) { return static_cast<int>(word[0] + word[1]) - 3; };
  const auto bound = [](const Path& /*word*/) { return std::size_t{1}; };
  EXPECT_EQ(best(Words{3, 2}, maximize(cost, bound)).cost, 1);
  const auto wide = [&](const Path& word) { return cost(word) / 4.0L; };
  EXPECT_EQ(best(Words{3, 2}, maximize(wide), Threads{2}).cost, 0.25L);
}

TEST(Optimize, ImprovesStrictlyAndKeepsTheBestSoFarAtALimit) {
  const auto steps = all(improving(Words{4, 6}, maximize(weightOf)));
  ASSERT_GT(steps.size(), 2U);
  for (std::size_t at = 1; at < steps.size(); ++at) EXPECT_GT(steps[at].cost, steps[at - 1].cost);
  EXPECT_EQ(best(Words{4, 6}, maximize(weightOf), Limits{.solutions = 2}).cost, steps[1].cost);

  const auto hurried = best(Words{10, 30}, maximize(weightOf), Limits{.time = Seconds(0.2)});
  EXPECT_TRUE(hurried.value);
  EXPECT_FALSE(hurried.optimal);
  EXPECT_EQ(hurried.status, Status::timeLimit);
  EXPECT_FALSE(best(Queens{3}, minimize(&Queens::size)).optimal);
}

TEST(Optimize, IsOptimalOnlyIfNothingWasHidden) {
  const auto length = [](const Path& word) { return word.size(); };
  const auto whole = [](const Path& word) { return word; };
  EXPECT_FALSE(best(skipSeen(Words{}, length), minimize(weightOf)).optimal);
  EXPECT_TRUE(best(skipSeen(Words{}, whole), minimize(weightOf)).optimal);
  EXPECT_TRUE(best(depthLimited(Words{}, 3), minimize(weightOf), Threads{2}).optimal);
  const auto cut = best(depthLimited(RandomTree<true>{5}, 4), maximize(length), Threads{2});
  EXPECT_EQ(std::tuple(cut.cost, cut.status, cut.optimal),
            std::tuple(4U, Status::exhausted, false));
}

TEST(Optimize, ANanIsAnErrorThatNamesIt) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const auto undefined = [](const Path& /*word*/) { return nan; };
  EXPECT_EQ(errorOf([&] { best(Words{}, minimize(undefined)); }), "the cost is NaN");
  EXPECT_EQ(errorOf([&] { best(Words{}, minimize(undefined), Threads{2}); }), "the cost is NaN");
  EXPECT_EQ(errorOf([&] { best(Words{}, minimize(weightOf, undefined)); }), "the bound is NaN");
  EXPECT_EQ(errorOf([&] { first(depthLimited(Words{}, 9, undefined)); }), "the heuristic is NaN");
  EXPECT_EQ(errorOf([&] { shallowest(Words{}, Heuristic{undefined}); }), "the heuristic is NaN");
  const auto inAPair = [&](std::uint64_t digit) { return std::pair(digit, nan); };
  EXPECT_EQ(errorOf([&] { first(ordered(Words{}, inAPair)); }), "the ordering key is NaN");
}

}  // namespace adaptors_test
