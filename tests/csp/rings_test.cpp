// Nothing here has a time limit that should be reached: creeping would take each test hours.

#include <gmock/gmock.h>

#include "csp/random_models.hpp"
#include "translation/translator.hpp"

namespace rings_test {

using namespace support;
using backtrack::Limits;
using backtrack::Status;
using Vars = std::vector<csp::Var>;
using Ring = std::function<csp::Condition(const Vars&)>;

constexpr std::int64_t far = 1'000'000'000'000;

std::vector<Ring> ringsThatCannotHold() {
  return {
      [](const Vars& x) { return x[0] < x[1] && x[1] < x[0]; },
      [](const Vars& x) { return x[0] + x[1] <= 5 && x[0] + x[1] >= 6; },
      [](const Vars& x) { return x[0] + x[1] == x[2] && x[2] == x[3] && x[3] <= x[0] && x[1] > 0; },
      [](const Vars& x) {
        return 3 * x[0] < 2 * x[1] && 4 * x[1] < 5 * x[2] && 5 * x[2] <= 6 * x[0];
      },
      [](const Vars& x) { return x[0] == 2 * x[1] && x[0] == 2 * x[2] + 1; },
      [](const Vars& x) { return x[0] == 6 * x[1] + 1 && x[0] == 4 * x[2] + 2; },
      [](const Vars& x) {
        return x[0] + x[1] + x[2] + x[3] < 0 && x[0] + x[1] + x[2] + x[3] > 0 && x[2] == 1 &&
               x[3] == 2;
      },
      [](const Vars& x) { return x[0] == csp::max(x[1], x[2]) && x[0] < x[1]; },
      [](const Vars& x) {
        return x[2] == 1 && csp::element({x[3], x[0]}, x[2]) > x[1] && x[1] >= x[0];
      }};
}

TEST(Rings, AreRefutedAtOnceInBothSearches) {
  int number = 0;
  for (const Ring& ring : ringsThatCannotHold()) {
    SCOPED_TRACE(number++);
    csp::Model model;
    const csp::Bool on = model.boolean();
    Vars x(4);
    for (csp::Var& one : x) one = model.wideVar(-far, far);
    csp::Model outright = model;
    outright.require(ring(x));
    EXPECT_EQ(backtrack::count(outright.problem()), 0U);
    EXPECT_EQ(csp::solve(outright, Limits{.nodes = 1000}).status, Status::exhausted);

    model.require(csp::implies(on, ring(x)));
    csp::Problem problem = model.problem();
    EXPECT_FALSE(problem.apply(csp::equalTo(on, 1)));
    EXPECT_THAT(csp::solve(model, csp::Assume{{true, on}}, Limits{.nodes = 1000}).core,
                testing::ElementsAre(1));
  }
}

TEST(Rings, MayBeLong) {
  csp::Model model;
  const Vars x = model.vars(2000, 0, 2'000'000'000);
  for (std::size_t i = 0; i < x.size(); ++i) model.require(x[i] < x[(i + 777) % x.size()]);
  EXPECT_EQ(backtrack::count(model.problem()), 0U);
  EXPECT_FALSE(csp::solve(model).value);
}

TEST(Rings, OneThatConvergesSlowlyJumpsToItsEnd) {
  csp::Model model;
  const csp::Var x = model.wideVar(0, 1000 * far);
  const csp::Var y = model.wideVar(0, 1000 * far);
  model.require(1'000'000'000 * x <= 999'999'999 * y + 70 && y <= x);
  EXPECT_EQ(model.problem().domain(x).max(), 70);
}

/// The bounds that creeping would reach: each rule in turn, until none moves one.
std::optional<std::vector<std::pair<int, int>>> fixpointOf(const std::vector<Values>& rules,
                                                           int most) {
  std::vector<std::pair<int, int>> bounds(rules[0].size() - 1, {-most, most});
  for (bool moved = true; std::exchange(moved, false);) {
    for (const Values& rule : rules) {
      const auto least = [&](std::size_t i) {
        return std::min(rule[i] * bounds[i].first, rule[i] * bounds[i].second);
      };
      int slack = rule.back();
      for (std::size_t i = 0; i < bounds.size(); ++i) slack -= least(i);
      if (slack < 0) return std::nullopt;
      for (std::size_t i = 0; i < bounds.size(); ++i) {
        auto& [low, high] = bounds[i];
        if (std::abs(rule[i]) * (high - low) <= slack) continue;
        (rule[i] > 0 ? high : low) = (rule[i] > 0 ? low : high) + slack / rule[i];
        moved = true;
      }
    }
  }
  return bounds;
}

TEST(Rings, TheShortcutReachesJustTheBoundsThatCreepingWould) {
  constexpr int most = 20'000;
  int shortcuts = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(400) && !HasFailure(); ++seed) {
    backtrack::Random random(seed);
    const auto between = [&](int low, int high) {
      return low + static_cast<int>(random.below(high - low + 1));
    };
    csp::Model model;
    const Vars x = model.vars(between(2, 3), -most, most);
    // Each is `a * x[i] - b * x[i + 1] <= c`, with a and b nearly equal, and coprime.
    std::vector<Values> rules;
    for (std::size_t i = 0; i < x.size(); ++i) {
      Values& rule = rules.emplace_back(x.size() + 1);
      rule[i] = between(0, 1) == 0 ? 1 : between(900, 1000);
      rule[(i + 1) % x.size()] = -rule[i] + (rule[i] == 1 ? 0 : 2 * between(0, 1) - 1);
      rule.back() = between(-3, 2) * rule[i];
      model.require(csp::sum(rule | std::views::take(x.size()), x) <= rule.back());
    }
    csp::detail::Propagation root;
    csp::detail::Translator(statementOf(model), {}).builder().moveInto(root);
    shortcuts += root.ring().empty() ? 0 : 1;

    const auto expected = fixpointOf(rules, most);
    const csp::Problem problem = model.problem();
    for (std::size_t i = 0; i < x.size(); ++i) {
      const csp::Domain left = problem.domain(x[i]);
      ASSERT_EQ(left.empty(), !expected) << seed;
      EXPECT_TRUE(!expected || std::pair(left.min(), left.max()) == (*expected)[i]) << seed;
    }
  }
  EXPECT_GT(shortcuts, 100);
}

class CreepingThatIsNotLinear : public testing::Test {
 protected:
  void build(int most) {
    x = model.vars(2, 0, most);
    model.require(csp::implies(on, thermometer(x, true) && thermometer({x[1], x[0]}, false)));
    model.require(on || csp::sum(x) == 1);
  }

  csp::Model model;
  csp::Bool on = model.boolean();
  Vars x;
};

TEST_F(CreepingThatIsNotLinear, IsCondensedAndEndsRightly) {
  build(60'000);  // more steps than one level's trail may have
  const csp::Strategy onFirst{.values = csp::ValueOrder::most};
  const std::vector<Values> expected{{0, 0, 1}, {0, 1, 0}};
  EXPECT_EQ(sorted(backtrack::solutions(model.problem(onFirst))), expected);
  EXPECT_EQ(sorted(csp::enumerate(model, x, onFirst)), expected);
  model.require(on);
  EXPECT_FALSE(csp::solve(model).value);
}

TEST_F(CreepingThatIsNotLinear, KeepsToATimeLimit) {
  build(2'000'000'000);
  const Limits brief{.time = backtrack::Seconds(0.02)};
  EXPECT_EQ(csp::solve(model, csp::Assume{{on}}, brief).status, Status::timeLimit);
  model.require(on);
  EXPECT_EQ(csp::solve(model, brief).status, Status::timeLimit);
}

TEST(WideObjectives, DoNotImproveOneStepAtATime) {
  csp::Model model;
  const auto x = model.vars(3, 0, 1'000'000'000);
  model.require(x[0] + 2 * x[1] + 3 * x[2] == 1'234'567'891);
  model.minimize(csp::sum(x));
  const csp::Strategy worstFirst{.order = csp::VariableOrder::input,
                                 .values = csp::ValueOrder::most};
  const Limits few{.nodes = 100'000};
  for (const auto& best : {csp::solve(model, few), csp::solve(model, worstFirst, few),
                           csp::Solver(model).solve(few)}) {
    EXPECT_EQ(best.status, Status::exhausted);
    EXPECT_EQ(best.cost, 411'522'631);
  }
}

}  // namespace rings_test
