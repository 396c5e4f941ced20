// That presolve keeps the solutions is shown by the random models. These show that it does its
// work.

#include <gmock/gmock.h>

#include "csp/random_models.hpp"
#include "presolve/wide_bounds.hpp"

namespace presolve_test {

using namespace support;
using namespace backtrack::csp::detail;
using backtrack::Limits;
using backtrack::Status;

Propagation rootOf(const csp::Model& model) {
  Propagation root;
  Translator(statementOf(model), {.forLearning = true}).builder().moveInto(root);
  return root;
}

TEST(Presolve, ASumThatIsBoundedAndMinimisedIsOneVariable) {
  csp::Model model;
  const auto x = model.vars(40, 0, 9);
  model.require(csp::sum(x) >= 40);
  model.minimize(csp::sum(x));
  const csp::Answer best = csp::solve(model, Limits{.nodes = 2000});
  EXPECT_EQ(best.status, Status::exhausted);
  EXPECT_EQ(best.cost, 40);
}

TEST(Presolve, ABoundOnADifferenceReachesAllThatItIsIn) {
  csp::Model model;
  const auto x = model.vars(8, 0, 1000);
  model.require(csp::allDifferent({x[0] - x[1], x[2] - x[3], x[4] - x[5], x[6] - x[7]}));
  for (int i = 0; i < 8; i += 2) model.require(x[i] > x[i + 1] && x[i + 1] - x[i] >= -3);
  EXPECT_EQ(csp::solve(model, Limits{.nodes = 0}).status, Status::exhausted);
}

TEST(Presolve, ACageTakesOnlyValuesOfASetThatMakesItsSum) {
  csp::Model model;
  const auto row = model.vars(6, 1, 9);
  model.require(csp::allDifferent(row) && row[0] + row[1] + row[2] == 7);
  for (const csp::Condition& ruledOut : {row[0] == 3, row[5] == 4})
    EXPECT_EQ(csp::solve(model, csp::Assume{{ruledOut}}, Limits{.nodes = 0}).status,
              Status::exhausted);
}

TEST(Presolve, LatinSquaresWithCagesKeepAllTheirSolutions) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    backtrack::Random random(seed);
    csp::Model model;
    const csp::Rectangle cells(model, 4, 4, 1, 4);
    for (int i = 0; i < 4; ++i)
      model.require(csp::allDifferent(cells.row(i)) && csp::allDifferent(cells.column(i)));
    const csp::Solution planted = csp::solve(model, csp::Seed{seed + 1}).value.value();
    for (int cage = 0; cage < 4; ++cage) {
      const auto draw = [&](int choices) { return static_cast<int>(random.below(choices)); };
      const auto block = cells.block({draw(4), draw(4)}, 1 + draw(3), 1 + draw(3));
      model.require(csp::sum(block) == planted[csp::sum(block)]);
    }
    EXPECT_EQ(std::ranges::distance(csp::enumerate(model, cells)),
              backtrack::count(model.problem()))
        << seed;
  }
}

TEST(Presolve, ASumStaysDefinedOnceItsVariableIsFixed) {
  csp::Model fixed;
  const auto y = fixed.vars(5, 0, 9);
  const csp::Expr total = csp::sum(y);
  fixed.require(total >= 44 && total <= 44);
  EXPECT_EQ(sorted(csp::enumerate(fixed, y, Limits{.solutions = 9})).size(), 5U);
}

TEST(Presolve, EqualExpressionsAreOne) {
  csp::Model model;
  const auto x = model.vars(4, 1, 50);
  model.require(x[0] * x[1] > 7 && (x[0] < x[1] || x[2] == x[3]));
  const Index once = rootOf(model).store().variables();
  model.require(x[0] * x[1] < 900 && (x[1] <= x[0] || x[3] != x[2]));
  EXPECT_EQ(rootOf(model).store().variables(), once);
}

TEST(Presolve, AConditionInAClauseIsImpliedOneWay) {
  csp::Model model;
  const auto x = model.vars(3, 1, 50);
  model.require(x[0] < x[1] || x[1] < x[2]);
  EXPECT_EQ(rootOf(model).network().entries.size(), 2U);
}

TEST(Presolve, AVariableThatEqualsAViewOrAFactIsReplaced) {
  csp::Model model;
  const csp::Var x = model.var(0, 9);
  const csp::Var y = model.var(0, 5);
  const csp::Bool b = model.boolean();
  const csp::Bool c = model.boolean();
  model.require(c != b && b == (y <= 3) && x + y == 7);
  EXPECT_EQ(rootOf(model).store().variables(), 2U) << "zero and x";
  EXPECT_EQ(sorted(csp::enumerate(model, {c, y})), sorted(backtrack::solutions(model.problem())));
}

TEST(Presolve, AtMostOneOfManyIsOneGroup) {
  csp::Model model;
  const auto on = model.booleans(1000);
  model.require(csp::sum(on) == 1);
  EXPECT_EQ(rootOf(model).network().atMostOneCount, 1U);
  EXPECT_THAT(rootOf(model).network().entries, testing::IsEmpty());
  EXPECT_EQ(std::ranges::distance(csp::enumerate(model, on)), 1000);
}

TEST(Presolve, ASumOfDifferentValuesNarrowsThem) {
  for (int total = 5; total <= 25; ++total) {
    csp::Model model;
    const auto x = model.vars(3, 1, 9);
    model.require(csp::allDifferent(x) && csp::sum(x) == total);
    const auto all = sorted(backtrack::solutions(model.problem()));
    EXPECT_EQ(sorted(csp::enumerate(model, x)), all);
    if (all.empty()) continue;
    EXPECT_EQ(rootOf(model).store().minOf(1), all.front()[0]) << total;
    EXPECT_EQ(rootOf(model).store().maxOf(1), all.back()[0]) << total;
  }
}

TEST(Presolve, FindsTheBoundsOfWideVariables) {
  constexpr std::int64_t most = 9'000'000'000'000'000'000;
  csp::Model model;
  const csp::Var a = model.wideVar(-most, most);
  const csp::Var b = model.wideVar(-most, most);
  const csp::Var product = model.wideVar(-most, most);
  model.require(product == a * b);
  model.require(a >= 1 && b >= 2 && 2 * a + 3 * b <= 20);
  backtrack::LimitChecker checker({});
  EXPECT_THAT(boundedDomains(statementOf(model), checker),
              testing::ElementsAre(ValueSet(1, 7), ValueSet(2, 6), ValueSet(2, 42)));
  model.maximize(product);
  EXPECT_EQ(csp::solve(model).cost, 16);
}

}  // namespace presolve_test
