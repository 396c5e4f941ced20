#include <gmock/gmock.h>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"

namespace learning_test {

using namespace support;
using backtrack::Limits;
using backtrack::Seconds;
using backtrack::Status;

TEST(Learning, AgreesWithThePlainSearchOnModelsWithDeadEnds) {
  std::uint64_t decisions = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, {.variables = 14, .rules = 220});
    const auto expected = sorted(backtrack::solutions(made.model.problem()));
    ASSERT_THAT(expected, testing::Contains(made.planted));
    EXPECT_EQ(sorted(csp::enumerate(made.model, made.vars, csp::Seed{seed})), expected);
    EXPECT_EQ(sorted(csp::enumerate(made.model, made.vars, made.strategy())), expected);

    const auto total = [](const Values& values) {
      return std::reduce(values.begin(), values.end());
    };
    made.model.minimize(csp::sum(made.vars));
    for (const auto& best : {csp::solve(made.model), csp::solve(made.model, made.strategy()),
                             csp::solve(made.model, csp::Hint{made.strategy()})}) {
      ASSERT_EQ(best.status, Status::exhausted);
      EXPECT_TRUE(made.satisfies(valuesOf(*best.value)));
      EXPECT_EQ(total(valuesOf(*best.value)), total(std::ranges::min(expected, {}, total)));
      decisions += best.stats.nodes;
    }
  }
  EXPECT_GT(decisions, 5000U);
}

TEST(Learning, ListsAllSolutionsThroughRestartsAndRests) {
  csp::Model model;
  const auto q = model.vars(10, 0, 9);
  for (int j = 0; j < 10; ++j) {
    for (int i = 0; i < j; ++i) model.require(q[i] != q[j] && csp::abs(q[i] - q[j]) != j - i);
  }
  const auto all = sorted(csp::enumerate(model, q));
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 724U);
  EXPECT_EQ(all, sorted(csp::enumerate(model, q, csp::Strategy{})));
}

TEST(Learning, FindsTheShortestGolombRuler) {
  for (const auto& best :
       {csp::solve(golombModel(8)),
        csp::solve(golombModel(8), csp::Strategy{.order = csp::VariableOrder::input})}) {
    EXPECT_EQ(best.status, Status::exhausted);
    EXPECT_EQ(valuesOf(*best.value).back(), 34);
  }
}

TEST(Learning, TheOrderByImpactTurnsToTheVariablesThatMatter) {
  csp::Model model;
  const auto idle = model.vars(3, 0, 1);
  const auto tied = model.vars(3, 0, 1);
  model.require(tied[0] + tied[1] == 2 * tied[2]);
  std::vector<csp::Var> all = idle;
  all.insert(all.end(), tied.begin(), tied.end());
  const auto listed = [&](csp::VariableOrder order) {
    std::vector<Values> found;
    for (const auto& s : csp::enumerate(model, all, csp::Strategy{.order = order}))
      found.push_back(valuesOf(s));
    return found;
  };
  const auto byImpact = listed(csp::VariableOrder::impact);
  EXPECT_THAT(byImpact, testing::UnorderedElementsAreArray(listed(csp::VariableOrder::input)));
  // Once it has been tried, the tied group is decided before any idle variable that is open.
  EXPECT_EQ(byImpact[8][3], byImpact[9][3]);
  EXPECT_NE(byImpact[0][3], byImpact[1][3]);
}

TEST(Learning, TheSameSeedGivesTheSameRun) {
  const auto run = [](std::uint64_t seed) {
    const auto found = csp::solve(magicModel(5), csp::Seed{seed});
    return std::pair(valuesOf(*found.value), found.stats.nodes);
  };
  EXPECT_EQ(run(7), run(7));
  EXPECT_NE(run(7), run(8));
}

TEST(Learning, KeepsTheEasyCasesEasy) {
  const auto queens = csp::solve(queensModel(200), Limits{.nodes = 5000});
  ASSERT_TRUE(queens.value);
  const Values columns = valuesOf(*queens.value);
  for (int j = 0; j < 200; ++j) {
    for (int i = 0; i < j; ++i)
      ASSERT_TRUE(columns[i] != columns[j] && std::abs(columns[i] - columns[j]) != j - i);
  }
  EXPECT_TRUE(csp::solve(magicModel(7), Limits{.nodes = 30'000}).value);
  EXPECT_EQ(csp::solve(pigeonsModel(40, false), Limits{.nodes = 10}).status, Status::exhausted);
}

TEST(Learning, ObeysLimits) {
  const csp::Model hard = pigeonsModel(20, true);
  const auto cut = csp::solve(hard, Limits{.nodes = 50});
  EXPECT_EQ(cut.status, Status::nodeLimit);
  EXPECT_EQ(cut.stats.nodes, 50U);
  EXPECT_EQ(csp::solve(hard, Limits{.time = Seconds(0.01)}).status, Status::timeLimit);
  backtrack::StopSource source;
  source.request_stop();
  EXPECT_EQ(csp::solve(hard, source.get_token()).status, Status::interrupted);

  const auto rough = csp::solve(golombModel(12), Limits{.solutions = 1});
  EXPECT_EQ(rough.status, Status::solutionLimit);
  EXPECT_TRUE(rough.value);
}

TEST(Learning, AWideObjectiveDoesNotImproveOneStepAtATime) {
  csp::Model model;
  const auto x = model.vars(2, 0, 1'000'000'000);
  model.require(3 * x[0] + 5 * x[1] <= 2'000'000'000);
  model.maximize(x[0] + x[1]);
  const auto best = csp::solve(model, Limits{.nodes = 300'000});
  ASSERT_EQ(best.status, Status::exhausted);
  EXPECT_EQ((*best.value)[x[0]] + (*best.value)[x[1]], 666'666'666);
}

}  // namespace learning_test
