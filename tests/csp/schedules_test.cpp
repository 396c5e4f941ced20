#include <gmock/gmock.h>

#include "csp/random_models.hpp"

namespace schedules_test {

using namespace support;
using backtrack::Random;
using backtrack::Status;
using testing::ElementsAre;

/// Activities of fixed lengths and demands, in a window each.
struct Plan {
  Plan(std::uint64_t seed, int size, int scale) : capacity(seed % 2 == 0 ? 1 : 3) {
    Random random(seed);
    const auto upTo = [&](int most) { return static_cast<int>(random.below(most + 1)); };
    while (std::ssize(starts) < size) {
      std::vector<int> times;
      for (int time = upTo(2 * size), left = 1 + upTo(3); left > 0; --left)
        times.push_back(scale * (time += 1 + upTo(1)));
      lengths.push_back(scale * upTo(3));
      demands.push_back(1 + upTo(capacity - 1));
      activities.push_back({starts.emplace_back(model.var(times)), lengths.back()});
    }
  }

  csp::Condition rule() const {
    return capacity == 1 ? csp::noOverlap(activities)
                         : csp::cumulative(activities, demands, capacity);
  }

  bool fits(const csp::Solution& solution) const {
    std::vector<std::int64_t> numbers;
    for (std::size_t i = 0; i < starts.size(); ++i)
      numbers.insert(numbers.end(), {1, solution[starts[i]], lengths[i], demands[i]});
    return fitsCapacity(numbers, capacity);
  }

  int capacity;
  csp::Model model;
  std::vector<csp::Var> starts;
  std::vector<int> lengths;
  std::vector<int> demands;
  std::vector<csp::Activity> activities;
};

TEST(Schedules, AgreeWithBruteForceAtAnyScale) {
  int solvable = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(120) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Plan plan(seed, 6, seed % 3 == 0 ? 10'000'000 : 1);
    const auto expected = sorted(backtrack::solutions(plan.model.problem()) |
                                 std::views::filter(std::bind_front(&Plan::fits, &plan)));
    solvable += expected.empty() ? 0 : 1;
    plan.model.require(plan.rule());
    EXPECT_EQ(sorted(backtrack::solutions(plan.model.problem())), expected);
    EXPECT_EQ(sorted(csp::enumerate(plan.model, plan.starts, csp::Seed{seed})), expected);
  }
  EXPECT_GT(solvable, 40);
}

TEST(Schedules, EmptyAndAbsentActivitiesMeetNothing) {
  const auto holds = [](const csp::Condition& condition) {
    csp::Model model;
    model.require(condition);
    return csp::solve(model).value.has_value();
  };
  EXPECT_TRUE(holds(csp::noOverlap({})));
  EXPECT_TRUE(holds(csp::noOverlap({{0, 5}, {2, 0}, {1, 3, false}, {5, 1}, {0, -1, false}})));
  EXPECT_FALSE(holds(csp::noOverlap({{0, 5}, {4, 1}})));
  EXPECT_FALSE(holds(csp::noOverlap({{0, -1}})));
  EXPECT_TRUE(holds(csp::cumulative({{0, 0}, {0, 2, false}}, {9, -1}, 0)));
  EXPECT_FALSE(holds(csp::cumulative({{0, 0}}, {-1}, 5)));
  EXPECT_THROW(holds(csp::cumulative({{0, 1}}, {1, 1}, 5)), std::invalid_argument);
}

TEST(Schedules, AnActivityThatCannotComeBeforeSomeOthersFollowsThemAll) {
  csp::Model model;
  const csp::Var a = model.var(0, 7);
  const csp::Var b = model.var(0, 7);
  const csp::Var c = model.var(1, 20);
  model.require(csp::noOverlap({{a, 4}, {b, 4}, {c, 4}}));
  EXPECT_EQ(model.problem().domain(c).min(), 8);
}

TEST(Schedules, AShortActivityCrossesALongOneInOneStep) {
  csp::Model model;
  const csp::Var start = model.var(0, 2'000'000'000);
  model.require(csp::cumulative({{0, 2'000'000'000}, {start, 1}}, {2, 1}, 2));
  EXPECT_THAT(model.problem().domain(start), ElementsAre(2'000'000'000));
}

TEST(Schedules, TheShortestProjectIsTheBestOfAllOrders) {
  for (std::uint64_t seed = 0; seed < modelsToTry(10); ++seed) {
    Plan plan(seed, 6, 1);
    // Some order, with each activity put as early as it fits, gives a shortest schedule.
    std::int64_t shortest = 99;
    std::vector<std::size_t> order{0, 1, 2, 3, 4, 5};
    do {
      std::vector<std::int64_t> placed;
      std::int64_t end = 0;
      for (const std::size_t i : order) {
        placed.insert(placed.end(), {1, 0, plan.lengths[i], plan.demands[i]});
        while (!fitsCapacity(placed, plan.capacity)) ++placed.end()[-3];
        end = std::max(end, placed.end()[-3] + plan.lengths[i]);
      }
      shortest = std::min(shortest, end);
    } while (std::ranges::next_permutation(order).found);

    csp::Model model;
    std::vector<csp::Expr> ends;
    for (csp::Activity& activity : plan.activities)
      ends.push_back((activity.start = model.var(0, 1'000'000)) + activity.length);
    model.require(plan.rule());
    model.minimize(csp::max(ends));
    const csp::Answer best = csp::solve(model, backtrack::Threads{1 + seed % 3});
    EXPECT_EQ(std::tuple(best.status, best.cost, best.bound),
              std::tuple(Status::exhausted, shortest, shortest))
        << seed;
  }
}

TEST(Schedules, AClashIsRefutedOnceAndNotAtEachTime) {
  for (const int slack : {0, 1}) {
    csp::Model model;
    const auto starts = model.vars(3, 0, 1'000'000'000);
    for (const csp::Var& one : starts) {
      for (const csp::Var& other : starts) model.require(one <= other + slack);
    }
    model.require(csp::cumulative({{starts[0], 2}, {starts[1], 3}, {starts[2], 4}}, {1, 1, 1}, 2));
    const csp::Answer none = csp::solve(model, backtrack::Limits{.nodes = 200});
    EXPECT_EQ(none.status, Status::exhausted) << slack;
    EXPECT_FALSE(none.value);
  }
}

TEST(Schedules, BoxesTileARectangleInThePublishedNumberOfWays) {
  // A 2 by 4 strip has 5 tilings by dominoes, and four dominoes can be numbered in 24 ways.
  csp::Model model;
  std::vector<csp::Box> boxes;
  for (int domino = 0; domino < 4; ++domino) {
    const csp::Var width = model.var(1, 2);
    const csp::Box& box =
        boxes.emplace_back(csp::Box{model.var(0, 3), model.var(0, 1), width, 3 - width});
    model.require(box.x + box.width <= 4 && box.y + box.height <= 2);
  }
  boxes.push_back({1, 0, 0, 2});
  model.require(csp::diffn(boxes));
  EXPECT_EQ(backtrack::count(model.problem()), 5 * 24U);
  EXPECT_EQ(std::ranges::distance(csp::enumerate(model, model.variables())), 5 * 24);
}

}  // namespace schedules_test
