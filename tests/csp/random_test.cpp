#include <gmock/gmock.h>

#include "csp/random_models.hpp"

namespace random_test {

using namespace support;
using backtrack::Status;

class RandomModels : public testing::TestWithParam<Kind> {
 protected:
  static void forEachModel(
      const std::function<void(RandomModel&, const std::vector<Values>&)>& check) {
    int solvable = 0;
    for (std::uint64_t seed = 0; seed < modelsToTry(200) && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      RandomModel made(seed * 16 + static_cast<int>(GetParam()), GetParam());
      const auto expected = made.bruteForce();
      solvable += expected.empty() ? 0 : 1;
      check(made, expected);
    }
    EXPECT_GT(solvable, 10);
  }
};

TEST_P(RandomModels, ThePlainSearchAgreesWithBruteForce) {
  forEachModel([](RandomModel& made, const auto& expected) {
    EXPECT_EQ(sorted(backtrack::solutions(made.model.problem(made.strategy()))), expected);
  });
}

TEST_P(RandomModels, LearningAgreesWithBruteForce) {
  forEachModel([](RandomModel& made, const auto& expected) {
    EXPECT_EQ(sorted(csp::enumerate(made.model, made.vars)), expected);

    const auto found = csp::solve(made.model, csp::Strategy{.order = csp::VariableOrder::input});
    ASSERT_EQ(found.status, expected.empty() ? Status::exhausted : Status::solutionLimit);
    ASSERT_EQ(found.value.has_value(), !expected.empty());
    if (found.value) {
      EXPECT_EQ(valuesOf(*found.value), expected.front());
    }

    std::set<int> lasts;
    for (const Values& values : expected) lasts.insert(values.back());
    std::vector<int> projected;
    for (const auto& solution : csp::enumerate(made.model, {made.vars.back()}, made.strategy())) {
      EXPECT_TRUE(made.satisfies(valuesOf(solution)));
      projected.push_back(solution[made.vars.back()]);
    }
    EXPECT_THAT(projected, testing::UnorderedElementsAreArray(lasts));
  });
}

TEST_P(RandomModels, TheOptimumIsThatOfBruteForce) {
  forEachModel([](RandomModel& made, const auto& expected) {
    const Term objective = made.term(2);
    Number best;
    for (const Values& values : expected) best = std::max(best, objective.value(values));
    made.model.maximize(objective.expr);

    auto steps = expected.size() % 2 == 0 ? csp::improving(made.model, csp::Seed{expected.size()})
                                          : csp::improving(made.model, made.strategy());
    Number last;
    for (const auto& [solution, cost] : steps) {
      EXPECT_TRUE(made.satisfies(valuesOf(solution)));
      EXPECT_EQ(objective.value(valuesOf(solution)), cost);
      EXPECT_LT(std::exchange(last, cost), cost);
    }
    EXPECT_EQ(last, best);
    EXPECT_EQ(steps.status(), Status::exhausted);
  });
}

INSTANTIATE_TEST_SUITE_P(Csp, RandomModels,
                         testing::Values(Kind::comparison, Kind::sum, Kind::allDifferent,
                                         Kind::table, Kind::satisfies, Kind::regular, Kind::inverse,
                                         Kind::circuit, Kind::own, Kind::graph, Kind::schedule,
                                         Kind::logic, Kind::any));

}  // namespace random_test
