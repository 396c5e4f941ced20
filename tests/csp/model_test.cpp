#include <gmock/gmock.h>

#include "csp/classics.hpp"

namespace model_test {

using namespace support;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

template <class T>
concept Chains = requires(T x) { 1 <= x <= 5; };
static_assert(!Chains<csp::Var> && !Chains<csp::Expr>);
static_assert(!std::constructible_from<bool, csp::Condition>);
static_assert(backtrack::Splittable<csp::Problem>);

class CspModel : public testing::Test {
 protected:
  std::uint64_t countWith(const csp::Condition& condition) const {
    csp::Model copy = model;
    copy.require(condition);
    const std::uint64_t found = backtrack::count(copy.problem());
    EXPECT_EQ(csp::solve(copy).value.has_value(), found > 0);
    return found;
  }

  template <class Exception = std::invalid_argument>
  void expectRefused(const csp::Condition& condition, const std::string& cause) {
    EXPECT_THAT([&] { model.require(x == 1 || condition); },
                ThrowsMessage<Exception>(HasSubstr(cause)));
    EXPECT_EQ(countWith(true), 9U);
  }

  csp::Model model;
  csp::Var x = model.var(-1, 1);
  csp::Var y = model.var({0, 2, 7});
  std::vector<csp::Var> none;
};

TEST_F(CspModel, BadInputThrowsAtRequireAndNamesTheCause) {
  csp::Model other;
  expectRefused(other.var(0, 1) == 1, "another model");
  expectRefused(csp::Var() == 1, "not made by any model");
  expectRefused(csp::table({x, y}, {{0, 0}, {1}}), "row 1 of a table has length 1");
  expectRefused(csp::regular({x}, {2, 0, {{0, 1, 2}}, {0}}), "a state that is not among its 2");
  expectRefused(csp::regular({x}, {2, 0, {{0, 1, 0}, {0, 1, 1}}, {0}}), "two transitions");
  expectRefused(csp::inverse({x}, {x, y}), "differ in length");
  expectRefused(csp::sum({1, 2}, {x}) == 0, "one weight for each term");
  expectRefused(csp::min(none) == 0, "at least one operand");
  expectRefused(csp::satisfies({x}, {}), "empty function");
  expectRefused<std::overflow_error>(y * 2'000'000'000 * 2'000'000'000 > 0, "overflow");
  expectRefused<std::overflow_error>(x < std::numeric_limits<std::uint64_t>::max(), "overflow");
  EXPECT_THROW(model.var(0, std::int64_t{1} << 31), std::invalid_argument);
  EXPECT_THROW(model.vars(-1, 0, 1), std::invalid_argument);
  EXPECT_THROW(model.minimize(other.var(0, 1)), std::invalid_argument);
  EXPECT_THROW(model.problem({.order = csp::VariableOrder::failureWeighted}),
               std::invalid_argument);
  EXPECT_THROW(model.problem({.phases = {{{other.var(0, 1)}}}}), std::invalid_argument);
  EXPECT_THROW((*csp::solve(model).value)[other.var(0, 1)], std::invalid_argument);
}

TEST_F(CspModel, EmptyThingsMeanWhatTheyDoInMathematics) {
  EXPECT_EQ(backtrack::count(csp::Model().problem()), 1U);
  EXPECT_TRUE(csp::solve(csp::Model()).value);
  EXPECT_EQ(countWith(csp::sum(none) == 0 && csp::count(none, 1) == 0 && csp::allDifferent(none) &&
                      csp::allOf({})),
            9U);
  EXPECT_EQ(countWith(csp::table(none, {{}})), 9U);
  EXPECT_EQ(countWith(csp::table(none, {}) || csp::table({x}, {}) || csp::anyOf({}) ||
                      csp::element(none, x) == 0),
            0U);
  model.var(3, 2);
  EXPECT_EQ(countWith(true), 0U);
}

TEST_F(CspModel, WhatIsUndefinedMakesTheNearestConditionFalse) {
  EXPECT_EQ(countWith(y / x == y / x), 6U);
  EXPECT_EQ(countWith(!(y % x == 0)), 3U);
  EXPECT_EQ(countWith(csp::element({5, 6}, x) > 0 || y == 7), 7U);
  EXPECT_EQ(countWith(csp::abs(y / x) != 2), 4U);
  EXPECT_EQ(countWith(-y / 2 == -3 && -y % 2 == -1), 3U);
}

TEST_F(CspModel, LongAndDeepExpressionsNeedNoDeepStack) {
  csp::Expr total;
  csp::Condition any = false;
  csp::Expr nested = x;
  csp::Expr doubled = y;
  for (int step = 0; step < 30'000; ++step) {
    total += x;
    any = any || y == step + 1;
    if (step < 5000) nested = csp::abs(nested) * -1;
    if (step < 55) doubled = doubled + doubled;
  }
  EXPECT_EQ(countWith(total == 30'000 && any && nested == -1 && doubled > std::int64_t{1} << 56),
            1U);
}

TEST_F(CspModel, AProblemOwnsWhatItNeedsAndShowsDomains) {
  const csp::Var huge = model.var(-2'000'000'000, 2'000'000'000);
  model.require(x + y > 1 && huge != 5 && huge >= 4);
  const csp::Problem problem = std::exchange(model, {}).problem();
  EXPECT_THAT(problem.domain(y), ElementsAre(2, 7));
  EXPECT_THAT(problem.domain(huge).runs(),
              ElementsAre(std::pair(4, 4), std::pair(6, 2'000'000'000)));
  EXPECT_EQ(backtrack::first(problem).value()[huge], 4);
}

TEST(CspPropagation, EachStrengthOfAllDifferentPrunesWhatItSays) {
  csp::Model model;
  const auto pair = model.vars(2, 1, 2);
  const csp::Var x = model.var(1, 9);
  model.require(csp::allDifferent({pair[0], pair[1], model.var({5, 7}), model.var({5, 7}), 9, x}));
  const auto left = [&](csp::Strength strength) {
    return model.problem({.strength = strength}).domain(x);
  };
  EXPECT_THAT(left(csp::Strength::value), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_THAT(left(csp::Strength::bounds), ElementsAre(3, 4, 5, 6, 7, 8));
  EXPECT_THAT(left(csp::Strength::domain), ElementsAre(3, 4, 6, 8));
}

TEST(CspPropagation, SatisfiesPrunesWhereThatIsCheap) {
  csp::Model model;
  const auto x = model.vars(2, 1, 9);
  model.require(csp::satisfies(x, [](std::span<const int> v) { return v[0] * v[1] == 12; }));
  EXPECT_THAT(model.problem().domain(x[0]), ElementsAre(2, 3, 4, 6));
}

TEST(CspStrategy, EachOrderMakesItsFirstChoice) {
  using enum csp::VariableOrder;
  csp::Model model;
  const std::vector x{model.var(3, 5), model.var(4, 5),   model.var({1, 2, 3, 4, 11}),
                      model.var(0, 2), model.var(18, 20), model.var({2, 8, 9})};
  const auto after = [&](const csp::Strategy& strategy) {
    csp::Problem problem = model.problem(strategy);
    problem.apply(*problem.choices().begin());
    return problem;
  };
  for (const auto& [order, chosen] : {std::pair(input, 0),
                                      {fewestValues, 1},
                                      {mostValues, 2},
                                      {smallest, 3},
                                      {largest, 4},
                                      {largestRegret, 5}}) {
    EXPECT_EQ(after({.order = order}).domain(x[chosen]).size(), 1U) << chosen;
  }
  const auto tried = [&](csp::ValueOrder values) {
    return after({.phases = {{{x[2]}, input, values}}}).domain(x[2]);
  };
  EXPECT_THAT(tried(csp::ValueOrder::least), ElementsAre(1));
  EXPECT_THAT(tried(csp::ValueOrder::most), ElementsAre(11));
  EXPECT_THAT(tried(csp::ValueOrder::median), ElementsAre(3));
  EXPECT_THAT(tried(csp::ValueOrder::middle), ElementsAre(4));
  EXPECT_THAT(tried(csp::ValueOrder::split), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(tried(csp::ValueOrder::splitUpper), ElementsAre(11));
  EXPECT_THAT(tried(csp::ValueOrder::excludeLeast), ElementsAre(2, 3, 4, 11));
  EXPECT_THAT(tried(csp::ValueOrder::excludeMost), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(tried(csp::ValueOrder::excludeMedian), ElementsAre(1, 2, 4, 11));
  EXPECT_EQ(tried(csp::ValueOrder::excludeRandom).size(), 4U);
  EXPECT_THAT(tried(csp::ValueOrder::splitRandom),
              testing::AnyOf(ElementsAre(1, 2, 3, 4), ElementsAre(11)));
}

TEST(CspStrategy, TheMedianOfManyValuesCountsOnlyThoseLeft) {
  for (const int most : {40, 3000, 1'000'000}) {
    csp::Model model;
    const csp::Var x = model.var(-most, most);
    model.require(x >= 0 && x <= 2000);
    std::vector<int> left;
    for (int value = 0; value <= std::min(most, 2000); ++value) {
      if (value % 7 == 3 || (value > 100 && value < 400)) {
        model.require(x != value);
      } else {
        left.push_back(value);
      }
    }
    csp::Problem problem = model.problem({.values = csp::ValueOrder::median});
    problem.apply(*problem.choices().begin());
    EXPECT_THAT(problem.domain(x), ElementsAre(left[(left.size() - 1) / 2])) << most;
  }
}

}  // namespace model_test
