#include <gmock/gmock.h>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"

namespace solver_test {

using namespace support;
using backtrack::Limits;
using backtrack::Seconds;
using backtrack::Status;
using testing::ElementsAre;

/// Asks a solver random questions, and keeps the truth by brute force.
class Examiner {
 public:
  Examiner(RandomModel& made, std::vector<Values> solutions, std::uint64_t seed)
      : made_(made), left_(std::move(solutions)), random_(seed), solver_(made.model) {
    if (seed % 3 != 0) return;
    objective_ = made.term(1);
    csp::Model model = made.model;
    model.maximize(objective_->expr);
    solver_ = csp::Solver(model);
    std::erase_if(left_, [&](const Values& values) { return !objective_->value(values); });
  }

  void addRule() {
    const Rule rule = made_.rule(static_cast<int>(random_.below(3)));
    if (random_.below(8) != 0 && 2 * std::ranges::count_if(left_, rule.holds) < std::ssize(left_))
      return;
    solver_.require(rule.condition);
    std::erase_if(left_, std::not_fn(rule.holds));
    if (random_.below(4) == 0) solver_ = csp::Solver(solver_);
  }

  /// Gives the size of the core.
  std::size_t ask() {
    std::vector<Rule> rules;
    std::vector<csp::Condition> conditions;
    for (auto count = random_.below(5); count > 0; --count) {
      conditions.push_back(rules.emplace_back(made_.rule(random_.below(4) == 0 ? 2 : 0)).condition);
    }
    const csp::Assume assume{conditions};
    if (random_.below(4) == 0) solver_.solve(assume, Limits{.nodes = 1});
    const csp::Answer answer =
        random_.below(3) == 0 ? solver_.solve(assume, made_.strategy()) : solver_.solve(assume);
    const std::vector<Values> expected = keeping(rules);
    EXPECT_EQ(answer.value.has_value(), !expected.empty());
    if (answer.value) {
      checkSolution(answer, expected);
      return 0;
    }
    EXPECT_EQ(answer.status, Status::exhausted);
    EXPECT_TRUE(std::ranges::is_sorted(answer.core));
    std::vector<Rule> core;
    for (const std::size_t place : answer.core) core.push_back(rules.at(place));
    EXPECT_THAT(keeping(core), testing::IsEmpty());
    return core.size();
  }

 private:
  std::vector<Values> keeping(const std::vector<Rule>& rules) const {
    std::vector<Values> kept = left_;
    for (const Rule& rule : rules) std::erase_if(kept, std::not_fn(rule.holds));
    return kept;
  }

  void checkSolution(const csp::Answer& answer, const std::vector<Values>& expected) const {
    EXPECT_THAT(expected, testing::Contains(valuesOf(*answer.value)));
    EXPECT_EQ(answer.status, objective_ ? Status::exhausted : Status::solutionLimit);
    if (!objective_) return;
    Number best;
    for (const Values& values : expected) best = std::max(best, objective_->value(values));
    EXPECT_EQ(objective_->value(valuesOf(*answer.value)), best);
    EXPECT_EQ(answer.cost, best);
    EXPECT_EQ(answer.bound, best);
  }

  RandomModel& made_;
  std::vector<Values> left_;
  backtrack::Random random_;
  std::optional<Term> objective_;
  csp::Solver solver_;
};

TEST(Solver, AgreesWithBruteForceAsRulesAndAssumptionsComeAndGo) {
  int clashes = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, static_cast<Kind>(seed % 11), 5, 1);
    Examiner examiner(made, made.bruteForce(), seed);
    for (int round = 0; round < 6; ++round) {
      clashes += examiner.ask() > 1 ? 1 : 0;
      examiner.addRule();
    }
  }
  EXPECT_GT(clashes, 15);
}

TEST(Solver, AgreesWithThePlainSearchWhereItMustLearn) {
  int clashes = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(30) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, {.variables = 14, .rules = 200});
    Examiner examiner(made, sorted(backtrack::solutions(made.model.problem())), seed);
    for (int round = 0; round < 12; ++round) {
      clashes += examiner.ask() > 1 ? 1 : 0;
      examiner.addRule();
    }
  }
  EXPECT_GT(clashes, 10);
}

TEST(Solver, AListingKeepsToItsAssumptions) {
  for (std::uint64_t seed = 0; seed < modelsToTry(100) && !HasFailure(); ++seed) {
    RandomModel made(seed, Kind::any, 5, 1);
    const Rule a = made.rule(1);
    const Rule b = made.rule(0);
    std::vector<Values> expected = made.bruteForce();
    std::erase_if(expected, [&](const Values& v) { return !a.holds(v) || !b.holds(v); });
    const csp::Assume both{{a.condition, b.condition}};
    EXPECT_EQ(sorted(csp::enumerate(made.model, made.vars, both)), expected) << seed;
  }
}

TEST(Solver, ACoreLeavesOutWhatPlaysNoPart) {
  csp::Model model;
  const auto x = model.vars(4, 0, 9);
  model.require(x[0] + x[1] <= 10);
  csp::Solver solver(model);
  EXPECT_THAT(solver.solve(csp::Assume{{x[2] == 1, x[0] > 5, x[3]<x[2], x[1]> 5}}).core,
              ElementsAre(1, 3));
  EXPECT_TRUE(solver.solve().value) << "assumptions last for one call";
  solver.require(x[0] > 9);
  const csp::Answer none = solver.solve(csp::Assume{{x[2] == 1}});
  EXPECT_EQ(none.status, Status::exhausted);
  EXPECT_THAT(none.core, testing::IsEmpty());
}

TEST(Solver, KeepsWhatItLearnsAndSoDoesACopy) {
  csp::Model model;
  const csp::Bool strict = model.boolean();
  const auto hole = model.vars(7, 1, 6);
  for (int j = 0; j < 7; ++j) {
    for (int i = 0; i < j; ++i) model.require(csp::implies(strict, hole[i] != hole[j]));
  }
  csp::Solver solver(model);
  const csp::Answer first = solver.solve(csp::Assume{{strict}});
  EXPECT_GT(first.conflicts, 100U);
  csp::Solver copy = solver;
  solver.require(strict);
  EXPECT_LE(solver.solve().conflicts, 1U);
  EXPECT_FALSE(solver.solve().value);
  EXPECT_EQ(copy.solve(csp::Assume{{strict}}).conflicts, 0U);
  EXPECT_TRUE(copy.solve().value);
}

TEST(Solver, DoesNotSearchWhereItsLastSolutionWillDo) {
  const csp::Model model = queensModel(12);
  csp::Solver solver(model);
  const csp::Answer first = solver.solve();
  const csp::Answer second = solver.solve(csp::Assume{{true}});
  EXPECT_GT(first.stats.nodes, 0U);
  EXPECT_EQ(second.stats.nodes, 0U);
  EXPECT_EQ(second.value, first.value);
}

TEST(Solver, TakesATableOnAHugeVariableLater) {
  csp::Model model;
  const auto x = model.vars(2, 0, 2'000'000'000);
  model.require(x[0] != 7 && x[0] + x[1] >= 10);
  csp::Solver solver(model);
  ASSERT_TRUE(solver.solve(csp::Assume{{x[0] == 500 || x[1] == 3}}).value);
  solver.require(csp::table(x, {{7, 9}, {1, 2}, {1'000'000'000, 5}, {2'000'000'000, 0}}));
  EXPECT_EQ(solver.solve(csp::Assume{{x[1] > 0}}).value.value()[x[0]], 1'000'000'000);
  EXPECT_FALSE(solver.solve(csp::Assume{{x[0] == 500 || x[1] == 3}}).value);
}

TEST(Solver, GoesOnAfterAnExceptionOrALimit) {
  csp::Model model;
  const auto x = model.vars(3, 1, 3);
  bool throws = true;
  model.require(csp::propagator(x, [&](csp::Domains& d) {
    if (throws) throw std::runtime_error("mine");
    return d.post(csp::atLeast(x[0], 3));
  }));
  csp::Solver solver(model);
  EXPECT_THROW(solver.solve(), std::runtime_error);
  throws = false;
  EXPECT_EQ(solver.solve(Limits{.time = Seconds(0)}).status, Status::timeLimit);
  EXPECT_THROW(solver.solve(csp::Assume{{csp::Model().boolean()}}), std::invalid_argument);
  EXPECT_EQ(solver.solve().value.value()[x[0]], 3);
}

TEST(Solver, AtALimitTheBoundAndTheCostEncloseTheOptimum) {
  const csp::Answer rough = csp::solve(golombModel(9), Limits{.nodes = 300});
  ASSERT_EQ(rough.status, Status::nodeLimit);
  EXPECT_EQ(rough.cost, valuesOf(rough.value.value()).back());
  EXPECT_GE(rough.cost, 44);
  EXPECT_THAT(rough.bound, testing::AllOf(testing::Ge(8), testing::Le(44)));
  EXPECT_GT(rough.conflicts, 0U);
}

TEST(Solver, StrongerPruningLeavesTheSearchFree) {
  const csp::Model model = magicModel(5);
  const csp::Answer asStrategy =
      csp::solve(model, csp::Strategy{.strength = csp::Strength::domain});
  const csp::Answer alone = csp::solve(model, csp::Strength::domain);
  EXPECT_EQ(asStrategy.stats, alone.stats);
  EXPECT_GT(
      csp::solve(pigeonsModel(8, true), csp::Strategy{.strength = csp::Strength::bounds}).restarts,
      0U);
  EXPECT_EQ(csp::solve(pigeonsModel(8, true), csp::Strategy{}).restarts, 0U);
}

TEST(Solver, LimitsHoldWhileAModelIsTranslated) {
  csp::Model model;
  model.require(!csp::allDifferent(model.vars(100'000, 1, 100'000)));  // 5,000 million pairs
  EXPECT_EQ(csp::solve(model, Limits{.time = Seconds(0.01)}).status, Status::timeLimit);
}

}  // namespace solver_test
