#include <gmock/gmock.h>

#include "csp/random_models.hpp"

namespace propagator_test {

using namespace support;
using backtrack::ModelError;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class OwnPropagators : public testing::Test {
 protected:
  /// In the plain search, and in the one that learns.
  template <class Exception>
  void expectThrown(const std::function<bool(csp::Domains&)>& function, const std::string& cause) {
    csp::Model copy = model;
    copy.require(csp::propagator({x[0], x[1]}, function));
    EXPECT_THAT([&] { backtrack::count(copy.problem()); },
                ThrowsMessage<Exception>(HasSubstr(cause)));
    EXPECT_THAT([&] { sorted(csp::enumerate(copy, x)); },
                ThrowsMessage<Exception>(HasSubstr(cause)));
  }

  csp::Model model;
  std::vector<csp::Var> x = model.vars(4, 1, 6, "x");
};

TEST_F(OwnPropagators, RunUntilNothingChanges) {
  model.require(thermometer({x[3], x[2]}, true) && thermometer({x[2], x[1], x[0]}, false));
  EXPECT_THAT(model.problem().domain(x[0]), ElementsAre(4, 5, 6));
  EXPECT_EQ(backtrack::count(model.problem()), 15U);  // 6 choose 4
}

TEST_F(OwnPropagators, PruneUnderAConditionOnceItHolds) {
  model.require(x[3] == 9 || thermometer({x[0], x[1], x[2]}, true));
  EXPECT_THAT(model.problem().domain(x[2]), ElementsAre(3, 4, 5, 6));
  model.require(!csp::propagator<FewOdd>(x, 3));
  EXPECT_THAT(sorted(backtrack::solutions(model.problem())),
              ElementsAre(Values{1, 3, 5, 1}, Values{1, 3, 5, 3}, Values{1, 3, 5, 5}));
}

TEST_F(OwnPropagators, AFailedPostCountsEvenIfTheFunctionIgnoresIt) {
  model.require(csp::propagator(x, [&](csp::Domains& d) {
    d.post(csp::atMost(x[0], d.max(x[1]) - 5));
    return true;
  }));
  EXPECT_EQ(backtrack::count(model.problem()), 36U);
}

TEST_F(OwnPropagators, AnExceptionReachesTheCaller) {
  const auto throwsBelowTheRoot = [&](csp::Domains& d) {
    if (d.isFixed(x[0]) && d.min(x[0]) == 4) throw std::runtime_error("mine");
    return true;
  };
  expectThrown<std::runtime_error>(throwsBelowTheRoot, "mine");
}

TEST_F(OwnPropagators, MistakesAreNamed) {
  expectThrown<ModelError>([&](csp::Domains& d) { return d.min(x[2]) > 0; },
                           "the variable x[2], which is not in its list");
  expectThrown<ModelError>([&](csp::Domains& d) { return d.fail({csp::atLeast(x[3], 1)}); },
                           "the variable x[3], which is not in its list");
  expectThrown<ModelError>(
      [&](csp::Domains& d) { return d.post(csp::atLeast(x[0], 2), {csp::atLeast(x[1], 3)}); },
      "the reason x[1] ≥ 3, which does not hold");
  EXPECT_THROW(model.require(csp::propagator(x, nullptr)), std::invalid_argument);
}

/// `x[0] + x[1] <= x[2]`, with a reason that may leave out x[1].
csp::Condition sumBelow(const std::vector<csp::Var>& x, bool forgets, bool fails) {
  return csp::propagator(x, [=](csp::Domains& d) {
    std::vector reasons{csp::atLeast(x[0], d.min(x[0]))};
    if (!forgets) reasons.push_back(csp::atLeast(x[1], d.min(x[1])));
    const auto least = d.min(x[0]) + d.min(x[1]);
    if (!fails) return d.post(csp::atLeast(x[2], least), reasons);
    reasons.push_back(csp::atMost(x[2], d.max(x[2])));
    return least <= d.max(x[2]) || d.fail(reasons);
  });
}

TEST_F(OwnPropagators, CheckReasonsFindsOneThatIsTooShort) {
  for (const bool fails : {false, true}) {
    for (const bool isNested : {false, true}) {
      const auto modelWith = [&](bool forgets) {
        csp::Model copy = model;
        copy.require((isNested && x[3] == 1) || sumBelow(x, forgets, fails), "the sum");
        return copy;
      };
      EXPECT_NO_THROW(csp::checkReasons(modelWith(false)));
      EXPECT_THAT(
          [&] { csp::checkReasons(modelWith(true)); },
          ThrowsMessage<ModelError>(testing::AllOf(HasSubstr("“the sum” "), HasSubstr("x[0] ≥ "),
                                                   HasSubstr("rules out the solution x[0] = "))));
    }
  }
}

TEST_F(OwnPropagators, CheckReasonsPassesThoseThatAreRight) {
  model.require(thermometer({x[0], x[1], x[2]}, true) || csp::propagator<FewOdd>(x, 1));
  model.require(noRepeats(x) && csp::sum(x) != 12);
  EXPECT_NO_THROW(csp::checkReasons(model));
}

TEST(AlternativePropagators, OneOfThemMustHold) {
  csp::Model model;
  const auto x = model.vars(3, 1, 3);
  model.require(thermometer(x, true) || thermometer({x[2], x[1], x[0]}, false));
  EXPECT_EQ(sorted(csp::enumerate(model, x)), (std::vector<Values>{{1, 2, 3}, {3, 2, 1}}));
  EXPECT_FALSE(csp::solve(model, csp::Assume{{x[1] == 1}}).value);
}

}  // namespace propagator_test
