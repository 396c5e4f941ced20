#include <gmock/gmock.h>

#include <sstream>

#include "csp/random_models.hpp"

namespace values_test {

using namespace support;
using backtrack::printing::concat;
using testing::ElementsAre;

static_assert(std::is_trivially_copyable_v<csp::Fact>);
static_assert(std::same_as<backtrack::ChoiceOf<csp::Problem>, csp::Fact>);

std::uint64_t countOf(const csp::Model& model) { return backtrack::count(model.problem()); }

TEST(CspBooleans, ServeAsVariablesAndAsConditions) {
  csp::Model model;
  const csp::Bool b = model.boolean("b");
  const std::vector<csp::Bool> on = model.booleans(4, "on");
  model.require(!b || (on[0] && !on[1]));
  model.require(csp::anyOf(on) && csp::sum(on) + b <= 2 && csp::implies(on[3], b == 0));
  // With b, only on[0]. Without it, any one or two of the four.
  EXPECT_EQ(countOf(model), 1U + 4 + 6);

  model.require(b);
  const csp::Solution s = csp::solve(model).value.value();
  EXPECT_EQ(s[b], 1);
  EXPECT_THAT(s[on], ElementsAre(1, 0, 0, 0));
  EXPECT_TRUE(s[csp::ifThenElse(b, on[0], on[1]) && csp::allDifferent({b, on[2]})]);
}

TEST(CspValues, ASolutionGivesTheValueOfAnyExpressionOrCondition) {
  int undefined = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(300) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, Kind::comparison, 5, 1);
    const Term term = made.term(3);
    const Rule rule = made.rule(3);
    for (const auto& s : backtrack::solutions(made.model.problem()) | std::views::take(8)) {
      EXPECT_EQ(s[rule.condition], rule.holds(valuesOf(s)));
      if (const Number expected = term.value(valuesOf(s))) {
        EXPECT_EQ(s[term.expr], expected);
      } else {
        EXPECT_THROW(s[term.expr], std::domain_error);
        ++undefined;
      }
    }
  }
  EXPECT_GT(undefined, 20);
}

TEST(CspValues, ListsAndDeepExpressionsHaveValuesToo) {
  csp::Model model;
  const csp::Var x = model.var(3, 3);
  const csp::Solution s = csp::solve(model).value.value();
  EXPECT_THAT((s[std::vector{x + 1, csp::min(x, 2), csp::max(x, 2)}]), ElementsAre(4, 2, 3));
  EXPECT_THAT((s[std::vector{x > 1, x < 1}]), ElementsAre(true, false));
  csp::Expr chain;
  csp::Expr doubled = x;
  for (int step = 0; step < 100'000; ++step) chain += x;
  for (int step = 0; step < 55; ++step) doubled = doubled + doubled;
  EXPECT_EQ(s[chain], 300'000);
  EXPECT_EQ(s[doubled], 3LL << 55);
  EXPECT_THROW(s[csp::Model().var(0, 1) + 1], std::invalid_argument);
}

TEST(CspValues, TheBranchThatIsNotTakenMayBeUndefined) {
  csp::Model model;
  const csp::Var y = model.var(0, 3);
  model.require(csp::ifThenElse(y != 0, 6 / y, 2) == 2);
  EXPECT_THAT(sorted(backtrack::solutions(model.problem())), ElementsAre(Values{0}, Values{3}));
}

TEST(CspFacts, CanBeReadPrintedNegatedAndRequired) {
  csp::Model model;
  const auto q = model.vars(2, 1, 5, "q");
  const csp::Fact fact = csp::atLeast(q[1], 4);
  EXPECT_EQ(fact.variable().key(), q[1].key());
  EXPECT_EQ(fact.relation(), csp::Relation::atLeast);
  EXPECT_EQ(fact.value(), 4);
  EXPECT_EQ(!fact, csp::atMost(q[1], 3));
  EXPECT_EQ(concat(fact, ", ", !csp::equalTo(q[0], 2)), "q[1] ≥ 4, q[0] ≠ 2");

  csp::Model copy = model;
  copy.require(fact && csp::sum({csp::notEqualTo(q[0], 1), csp::equalTo(q[1], 5)}) == 2);
  copy.require(csp::atMost(q[0], std::numeric_limits<std::int64_t>::max()));
  EXPECT_EQ(countOf(copy), 4U);
  EXPECT_THAT(model.problem().choices(),
              testing::ResultOf([](auto both) { return std::vector(both.begin(), both.end()); },
                                ElementsAre(csp::equalTo(q[0], 1), csp::notEqualTo(q[0], 1))));
  EXPECT_THROW(csp::Model().require(fact), std::invalid_argument);
  EXPECT_THROW(csp::Model().problem().apply(fact), std::invalid_argument);
}

TEST(CspFacts, OneThatOutlivesItsModelIsHarmless) {
  const csp::Fact fact = csp::atMost(csp::Model().var(0, 9, "gone"), 3);
  EXPECT_EQ(concat(fact), "x0 ≤ 3");
  EXPECT_THROW(csp::Model().require(fact), std::invalid_argument);
}

TEST(CspWideVariables, HoldValuesBeyondAnInt) {
  constexpr std::int64_t most = 9'000'000'000'000'000'000;
  csp::Model model;
  const csp::Var x = model.wideVar(-most, most);
  const csp::Var y = model.wideVar(-most, most);
  const csp::Var z = model.wideVar(-most, most);
  model.require(x + y + z == 6'000'000'001'000'000'003 + 2'000'000'000 && x - y == 1'000'000'001);
  model.require(z == x * y);
  model.require(y > 0 && y < 2'000'000'000);
  EXPECT_FALSE(csp::solve(model).value) << "the product is at most 6e18 - 2e9";
  EXPECT_THROW(model.require(z == x * y || x == 0), std::overflow_error);
  EXPECT_THROW(model.minimize(x + y), std::overflow_error);

  csp::Model other;
  const csp::Var a = other.wideVar(0, most);
  const csp::Var square = other.wideVar(-most, most);
  other.require(square == a * a);
  other.require(square + a == 3'000'000'000LL * 3'000'000'000 - 3'000'000'000);
  for (const auto& s : {*csp::solve(other).value, *backtrack::first(other.problem())}) {
    EXPECT_EQ(s[csp::Expr(a)], 2'999'999'999);
    EXPECT_THROW(s[a], std::overflow_error);
    EXPECT_THROW(s.begin(), std::overflow_error);
  }
}

}  // namespace values_test
