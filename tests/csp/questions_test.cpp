#include <gmock/gmock.h>

#include "csp/classics.hpp"
#include "csp/random_models.hpp"

namespace questions_test {

using namespace support;
using backtrack::Limits;
using backtrack::Status;
using csp::Indices;
using testing::ElementsAre;

/// A random model with some more rules, and for each of its solutions which of those hold.
struct Setting {
  Setting(std::uint64_t seed, int count)
      : made(seed, Kind::comparison, 4, 1), values(made.bruteForce()) {
    // Most of the rules hold in one solution, or few sets of them would have any.
    while (std::ssize(rules) < count) {
      const Rule rule = made.rule(seed % 3 == 0 ? 1 : 0);
      if (seed % 2 != 0 && !values.empty() && !rule.holds(values[seed % values.size()])) continue;
      rules.push_back(rule);
      conditions.push_back(rule.condition);
      all.push_back(all.size());
    }
  }

  std::vector<Values> solutionsOf(const Indices& chosen) const {
    std::vector<Values> kept = values;
    for (const std::size_t index : chosen) std::erase_if(kept, std::not_fn(rules[index].holds));
    return kept;
  }

  RandomModel made;
  std::vector<Values> values;
  std::vector<Rule> rules;
  std::vector<csp::Condition> conditions;
  Indices all;
};

Indices without(Indices indices, std::size_t spared) {
  std::erase(indices, spared);
  return indices;
}

/// No limit, and then limits that cut the work short at many points.
void withEachLimit(const std::function<void(const Limits&)>& check) {
  for (const std::uint64_t nodes : {backtrack::unlimited, std::uint64_t{0}, std::uint64_t{2},
                                    std::uint64_t{5}, std::uint64_t{12}})
    check({.nodes = nodes});
}

TEST(Questions, CandidatesAreTheValuesOfTheSolutions) {
  int stopped = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(150) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomModel made(seed, Kind::any);
    const std::vector<Values> solutions = made.bruteForce();
    withEachLimit([&](const Limits& limits) {
      const auto found = csp::candidates(made.model, made.vars, limits);
      stopped += found.status == Status::nodeLimit ? 1 : 0;
      for (std::size_t place = 0; place < made.vars.size(); ++place) {
        std::set<int> expected;
        for (const Values& solution : solutions) expected.insert(solution[place]);
        for (const int value : expected) EXPECT_TRUE(found.value[place].contains(value));
        EXPECT_TRUE(found.status == Status::nodeLimit ||
                    found.value[place].size() == expected.size());
      }
    });
  }
  EXPECT_GT(stopped, 50);
}

TEST(Questions, AConflictHasNoSolutionAndNothingToSpare) {
  int large = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(400) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Setting setting(seed, 7);
    withEachLimit([&](const Limits& limits) {
      const auto found = csp::conflict(setting.made.model, setting.conditions, limits);
      if (found.value) {
        EXPECT_THAT(setting.solutionsOf(*found.value), ElementsAre());
      }
      if (found.status == Status::nodeLimit) return;
      ASSERT_EQ(found.value.has_value(), setting.solutionsOf(setting.all).empty());
      for (const std::size_t clue : found.value.value_or(Indices())) {
        EXPECT_FALSE(setting.solutionsOf(without(*found.value, clue)).empty());
        large += found.value->size() > 1 ? 1 : 0;
      }
    });
  }
  EXPECT_GT(large, 20);
}

TEST(Questions, AConflictAmongTheRulesIsNamedByTheirIndices) {
  csp::Model model = pigeonsModel(30, false);
  const std::vector<csp::Var> holes = model.variables();
  model.require(holes[0] < holes[1], "in order");
  model.minimize(holes[2]);
  EXPECT_EQ(csp::conflict(model, Limits{.nodes = 10'000}).value, Indices{0});
  EXPECT_EQ(model.nameOfRule(1), "in order");
  EXPECT_THAT(model.nameOfRule(0), testing::StartsWith("allDifferent("));
  EXPECT_THROW(csp::conflict(model, {csp::Model().boolean()}), std::invalid_argument);
}

TEST(Questions, MinimalCluesLeaveOneWayAndNothingToSpare) {
  int unique = 0;
  for (std::uint64_t seed = 1; seed < modelsToTry(300) && !HasFailure(); seed += 2) {
    SCOPED_TRACE(seed);
    const Setting setting(seed, 12);
    const auto ways = [&](const Indices& chosen) {
      std::set<std::pair<int, int>> cells;
      for (const Values& values : setting.solutionsOf(chosen)) cells.emplace(values[0], values[1]);
      return cells.size();
    };
    withEachLimit([&](const Limits& limits) {
      const auto found =
          csp::minimalClues(setting.made.model, setting.made.vars | std::views::take(2),
                            setting.conditions, limits, csp::Seed{seed});
      if (found.value) {
        EXPECT_EQ(ways(*found.value), 1U);
      }
      if (found.status == Status::nodeLimit) return;
      ASSERT_EQ(found.value.has_value(), ways(setting.all) == 1);
      for (const std::size_t clue : found.value.value_or(Indices())) {
        EXPECT_GT(ways(without(*found.value, clue)), 1U);
        ++unique;
      }
    });
  }
  EXPECT_GT(unique, 50);
}

/// Follows the steps by brute force, over all the ways to give the variables values.
class Referee {
 public:
  explicit Referee(const csp::Model& model)
      : rules_(model.rules()),
        variables_(model.variables()),
        solutions_(sorted(backtrack::solutions(model.problem()))) {
    for (const csp::Solution& values : backtrack::solutions(model.withoutRules().problem())) {
      unsigned holding = 0;
      for (std::size_t rule = 0; rule < rules_.size(); ++rule)
        holding |= values[rules_[rule]] ? 1U << rule : 0;
      all_.emplace_back(valuesOf(values), holding);
    }
  }

  void check(const csp::Deduction& step) {
    unsigned rules = 0;
    for (const std::size_t rule : step.rules) rules |= 1U << rule;
    for (const csp::Fact& cause : step.causes) EXPECT_THAT(known_, testing::Contains(cause));
    EXPECT_TRUE(follows(step.fact, rules, step.causes)) << step.fact;
    for (const csp::Fact& cause : step.causes) {
      std::vector<csp::Fact> others = step.causes;
      std::erase(others, cause);
      EXPECT_FALSE(follows(step.fact, rules, others));
    }
    for (unsigned fewer = 0; fewer < 1U << rules_.size(); ++fewer) {
      if (std::popcount(fewer) + 1 != std::ssize(step.rules)) continue;
      EXPECT_EQ(valuesLeft(fewer), valuesLeft(0)) << "fewer rules would do";
    }
    EXPECT_FALSE(follows(step.fact, 0, known_)) << "it is no news";
    known_.push_back(step.fact);
  }

  void expectTheEnd() const {
    if (solutions_.empty()) {
      EXPECT_THAT(known_, ElementsAre());
    } else {
      EXPECT_EQ(valuesLeft(0), valuesLeft(~(~0U << rules_.size())));
    }
  }

 private:
  bool holds(const csp::Fact& fact, const Values& values) const {
    const int value =
        values[std::ranges::find(variables_, fact.key(), &csp::Var::key) - variables_.begin()];
    return std::array{value == fact.value(), value != fact.value(), value <= fact.value(),
                      value >= fact.value()}[static_cast<int>(fact.relation())];
  }

  bool allHold(const std::vector<csp::Fact>& facts, const Values& values) const {
    return std::ranges::all_of(facts, [&](const csp::Fact& fact) { return holds(fact, values); });
  }

  bool follows(const csp::Fact& fact, unsigned rules, const std::vector<csp::Fact>& causes) const {
    return std::ranges::all_of(all_, [&](const auto& way) {
      return (rules & ~way.second) != 0 || !allHold(causes, way.first) || holds(fact, way.first);
    });
  }

  std::set<std::pair<std::size_t, int>> valuesLeft(unsigned rules) const {
    std::set<std::pair<std::size_t, int>> left;
    for (const auto& [values, holding] : all_) {
      if ((rules & ~holding) != 0 || !allHold(known_, values)) continue;
      for (std::size_t place = 0; place < values.size(); ++place)
        left.emplace(place, values[place]);
    }
    return left;
  }

  std::vector<csp::Condition> rules_;
  std::vector<csp::Var> variables_;
  std::vector<Values> solutions_;
  std::vector<std::pair<Values, unsigned>> all_;  // with a bit for each rule that holds
  std::vector<csp::Fact> known_;
};

TEST(Questions, EachDeductionFollowsFromTheFewestRulesThatGiveAny) {
  std::map<std::size_t, int> sizes;
  for (std::uint64_t seed = 0; seed < modelsToTry(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    backtrack::Random random(seed);
    csp::Model model;
    const auto x = model.vars(5, 0, 2);
    while (model.rules().size() < 7) {
      const auto any = [&] { return x[random.below(x.size())]; };
      const std::array terms{any(), any(), any()};
      const int value = static_cast<int>(random.below(3));
      model.require(std::array{terms[0] != terms[1] + value % 2,
                               (terms[0] + terms[1] + terms[2]) % 3 != value,
                               terms[0] == value || terms[1] > terms[2]}[random.below(3)]);
    }
    Referee referee(model);
    auto steps = csp::deductions(model, x, csp::Seed{seed});
    for (const csp::Deduction& step : steps) {
      referee.check(step);
      ++sizes[step.rules.size()];
    }
    EXPECT_EQ(steps.status(), Status::exhausted);
    referee.expectTheEnd();
  }
  EXPECT_GT(sizes[1], 20);
  EXPECT_GT(sizes[2], 10);
  EXPECT_GT(sizes[3], 0);
}

TEST(Questions, DeductionsKeepToLimitsAndSeekTheBoundsOfAWideCell) {
  csp::Model model;
  const auto x = model.vars(2, 0, 1'000'000);
  model.require(x[0] + x[1] == 1000 && x[0] >= 998);
  std::vector<csp::Fact> facts;
  for (const csp::Deduction& step : csp::deductions(model, {x[0]})) facts.push_back(step.fact);
  EXPECT_THAT(facts, ElementsAre(csp::atLeast(x[0], 998), csp::atMost(x[0], 1000)));

  auto one = csp::deductions(model, x, Limits{.solutions = 1});
  EXPECT_EQ(std::ranges::distance(one), 1);
  EXPECT_EQ(one.status(), Status::solutionLimit);
  auto none = csp::deductions(queensModel(6), {}, Limits{.nodes = 1});
  EXPECT_EQ(std::ranges::distance(none), 0);
  EXPECT_EQ(none.status(), Status::nodeLimit);
}

}  // namespace questions_test
