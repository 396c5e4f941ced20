#include <gmock/gmock.h>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"
#include "solver/core_guided_search.hpp"
#include "solver/large_neighbourhood_search.hpp"
#include "solver/learner.hpp"

namespace optimizing_test {

using namespace support;
using namespace backtrack::csp::detail;
using backtrack::Limits;
using backtrack::Random;
using backtrack::Status;
using backtrack::Threads;

/// Leaves one policy alone with a model, after a first solution, and pauses it often.
void expectOptimum(const csp::Model& model, Value optimum,
                   const std::function<std::unique_ptr<Policy>(const SearchTask&)>& make) {
  Budget budget({});
  Learner learner(statementOf(model), csp::Strength::value, budget);
  const SearchTask task = learner.prepareTask(statementOf(model), Question(), budget, true);
  Search& search = learner.search();
  const Index variables = search.store().variables();
  const std::unique_ptr<Policy> policy = make(task);
  Value cost = valueLimit;
  for (auto verdict = search.solve({}, budget); verdict != Search::Verdict::refuted;) {
    if (verdict == Search::Verdict::solution) {
      const Incumbent best(search.store(), variables, task.objective);
      cost = std::min(cost, best.cost);
      policy->setIncumbent(search, best);
    }
    ASSERT_LE(std::min(policy->bound(search), cost), optimum);
    budget.pauseAt = search.store().work() + 300;
    verdict = policy->next(search, budget);
  }
  EXPECT_EQ(cost, optimum);
}

void expectOptimaOfRandomModels(
    const std::function<std::unique_ptr<Policy>(const SearchTask&)>& make) {
  for (std::uint64_t seed = 0; seed < modelsToTry(60) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, {.variables = 10, .rules = 60});
    Random random(seed);
    csp::Expr total;
    for (const csp::Var& x : made.vars) {
      const auto weight = static_cast<int>(random.below(seed % 2 == 0 ? 5 : 200)) - 2;
      total += weight * (random.below(2) == 0 ? csp::Expr(x != 0) : csp::Expr(3 - x));
    }
    Value optimum = valueLimit;
    for (const csp::Solution& solution : backtrack::solutions(made.model.problem()))
      optimum = std::min(optimum, solution[total]);
    // As MiniZinc states it, with a variable for the total.
    const csp::Var cost = made.model.var(-10'000, 10'000);
    made.model.require(cost == total);
    made.model.minimize(seed % 3 == 0 ? total : cost);
    expectOptimum(made.model, optimum, make);
  }
}

TEST(Optimizing, CoresAloneReachTheOptimumAndNeverPassIt) {
  expectOptimaOfRandomModels([](const SearchTask& task) {
    return std::make_unique<CoreGuidedSearch>(task.terms, task.objective);
  });
}

TEST(Optimizing, NeighbourhoodsAloneGrowUntilTheyReachIt) {
  expectOptimaOfRandomModels([](const SearchTask& task) {
    return std::make_unique<LargeNeighbourhoodSearch>(task.relaxed, 0.8, task.objective, 1);
  });
}

/// The fewest nodes that touch each edge of some separate triangles. Without cores, the proof takes
/// exponential time.
csp::Model triangles(int count) {
  csp::Model model;
  const auto on = model.booleans(std::int64_t{3} * count);
  for (int node = 0; node < 3 * count; ++node)
    model.require(on[node] || on[node / 3 * 3 + (node + 1) % 3]);
  model.minimize(csp::sum(on));
  return model;
}

TEST(Optimizing, ABoundFromCoresEndsASearchThatHasNoOtherProof) {
  const csp::Answer best = csp::solve(triangles(60), Limits{.nodes = 300'000});
  EXPECT_EQ(best.status, Status::exhausted);
  EXPECT_EQ(std::pair(best.cost, best.bound), std::pair(std::int64_t{120}, std::int64_t{120}));
}

TEST(Optimizing, ThreadsRepeatTheirRunAndReportTrueBounds) {
  const csp::Model model = golombModel(8);
  const auto run = [&] {
    std::vector<std::pair<Values, std::int64_t>> found;
    const backtrack::OnProgress check{[](const backtrack::Progress& now) {
                                        EXPECT_LE(now.bound.value(), 34);
                                        EXPECT_GE(now.cost.value_or(34), 34);
                                      },
                                      backtrack::Seconds(0)};
    auto steps = csp::improving(model, Threads{3}, csp::Seed{5}, check);
    for (const auto& [solution, cost] : steps) found.emplace_back(valuesOf(solution), cost);
    EXPECT_EQ(found.back().second, 34);
    return std::pair(found, steps.stats().conflicts);
  };
  EXPECT_EQ(run(), run());
}

TEST(Optimizing, ThreadsKeepToLimitsAndPassOnExceptions) {
  const auto cut = csp::solve(pigeonsModel(20, true), Threads{3}, Limits{.nodes = 20'000});
  EXPECT_EQ(std::pair(cut.status, cut.stats.nodes),
            std::pair(Status::nodeLimit, std::uint64_t{20'000}));

  csp::Model model = pigeonsModel(20, true);
  const auto calls = std::make_shared<std::atomic<int>>();
  model.require(csp::propagator(model.variables(), [calls](csp::Domains& /*d*/) {
    if (++*calls > 20'000) throw std::range_error("enough");
    return true;
  }));
  EXPECT_THROW(csp::solve(model, Threads{3}), std::range_error);
}

TEST(Optimizing, ASolverAnswersUnderAssumptionsOnThreadsAndIsNoneTheWorse) {
  const csp::Model model = golombModel(8);
  const csp::Var second = model.variables()[1];
  csp::Solver solver(model);
  csp::Model narrowed = model;
  narrowed.require(second == 5);
  const auto expected =
      csp::solve(narrowed, csp::Strategy{.order = csp::VariableOrder::input}).cost;
  EXPECT_EQ(solver.solve(csp::Assume{{second == 5}}, Threads{2}).cost, expected);
  EXPECT_EQ(solver.solve().cost, 34);
}

TEST(Optimizing, AWarmStartIsAdvice) {
  const csp::Model model = golombModel(7);
  const std::vector<csp::Var> marks = model.variables();
  const Values best{0, 1, 4, 10, 18, 23, 25};
  for (const auto& first :
       {csp::solve(model, csp::WarmStart{marks, best}, Limits{.solutions = 1}),
        csp::solve(model, csp::WarmStart{marks, best}, Limits{.solutions = 1}, csp::Strategy{})}) {
    EXPECT_EQ(valuesOf(first.value.value()), best);
  }
  EXPECT_EQ(
      csp::solve(model, csp::WarmStart{marks, {3, 3, -7, std::int64_t{1} << 62, 2, 1, 0}}).cost,
      25);
  EXPECT_THROW(csp::solve(model, csp::WarmStart{marks, {1}}), std::invalid_argument);

  csp::Model impossible;
  const csp::Var none = impossible.var(1, 0);
  EXPECT_FALSE(csp::solve(impossible, csp::WarmStart{{none}, {-1}}).value);
}

TEST(Optimizing, ASearchThatFollowsAStrategyMayRestartAndStaysComplete) {
  const csp::Strategy random{.values = csp::ValueOrder::random};
  const csp::Restarts often{[](std::uint64_t /*run*/) { return 1; }};
  const csp::Answer best = csp::solve(golombModel(6), random, often);
  EXPECT_EQ(std::pair(best.status, best.cost), std::pair(Status::exhausted, std::int64_t{17}));
  EXPECT_GT(best.restarts, 10U);
  const csp::Model queens = queensModel(7);
  EXPECT_EQ(sorted(csp::enumerate(queens, queens.variables(), random, often)),
            sorted(backtrack::solutions(queens.problem())));
}

TEST(Optimizing, ForEachVisitsEverySolutionOnceOnThreads) {
  const csp::Model model = queensModel(9);
  std::vector<csp::Solution> visited;
  const auto keep = [&](const csp::Solution& solution) {
    visited.push_back(solution);
    return true;
  };
  EXPECT_EQ(csp::forEach(model, model.variables(), keep, Threads{3}).status, Status::exhausted);
  EXPECT_EQ(sorted(visited), sorted(backtrack::solutions(model.problem())));
  const csp::Answer some =
      csp::forEach(model, model.variables(), keep, Threads{3}, Limits{.solutions = 100});
  EXPECT_EQ(std::pair(some.status, some.stats.solutions),
            std::pair(Status::solutionLimit, std::uint64_t{100}));
}

}  // namespace optimizing_test
