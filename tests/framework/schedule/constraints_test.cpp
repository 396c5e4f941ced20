// Constraint models on threads. These tests also run under ThreadSanitizer.

#include <gmock/gmock.h>

#include <thread>

#include "csp/random_models.hpp"

namespace constraints_test {

using namespace support;
using backtrack::Threads;

TEST(ConstraintsOnThreads, OwnAndShippedPropagatorsCountAsOnOne) {
  csp::Model model;
  const auto x = model.vars(7, 1, 7);
  model.require(csp::allDifferent(x, csp::Strength::domain) && csp::sum(x) == 28);
  model.require(thermometer({x[0], x[1], x[2]}, true) || csp::propagator<FewOdd>(x, 3));
  model.require(noRepeats(x) && !thermometer({x[3], x[4]}, false));
  // Four of the values are odd, so the first rule holds in 1 of 6 orders, and the second in 1 of 2.
  EXPECT_EQ(backtrack::count(model.problem(), Threads{3}).value, 5040U / 6 / 2);
  EXPECT_EQ(sorted(backtrack::solutions(model.problem(), Threads{3})),
            sorted(backtrack::solutions(model.problem())));
}

TEST(ConstraintsOnThreads, AnExceptionOnAnyThreadReachesTheCaller) {
  csp::Model model;
  const auto x = model.vars(7, 1, 7);
  model.require(csp::propagator(x, [&](csp::Domains& d) {
    if (d.min(x[0]) == 2 && d.min(x[6]) == 7) throw std::runtime_error("mine");
    return true;
  }));
  EXPECT_THROW(backtrack::count(model.problem(), Threads{3}), std::runtime_error);
}

TEST(ConstraintsOnThreads, OneModelCanBeSolvedOnSeveralAtOnce) {
  const RandomModel made(1, {.variables = 12, .rules = 150});
  const auto expected = sorted(backtrack::solutions(made.model.problem()));
  std::vector<backtrack::JoiningThread> threads;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    threads.emplace_back([&, seed] {
      csp::Model copy = made.model;
      copy.require(csp::atLeast(made.vars[0], 0));
      EXPECT_EQ(sorted(csp::enumerate(copy, made.vars, csp::Seed{seed})), expected);
    });
  }
}

TEST(ConstraintsOnThreads, APortfolioReachesTheSameOptimumEachTime) {
  const auto shortestRuler = [] {
    csp::Model model;
    const auto marks = model.vars(8, 0, 64);
    std::vector<csp::Expr> distances;
    for (std::size_t j = 1; j < marks.size(); ++j) {
      model.require(marks[j - 1] < marks[j]);
      for (std::size_t i = 0; i < j; ++i) distances.push_back(marks[j] - marks[i]);
    }
    model.require(marks[0] == 0 && csp::allDifferent(distances));
    model.minimize(marks.back());
    const csp::Answer best = csp::solve(model, Threads{3});
    return std::tuple(best.cost, best.conflicts, best.value.value()[marks]);
  };
  const auto first = shortestRuler();
  EXPECT_EQ(std::get<0>(first), 34);  // OEIS A003022
  EXPECT_EQ(shortestRuler(), first);
}

TEST(ConstraintsOnThreads, LearningVisitsEachSolutionOnce) {
  csp::Model model;
  const auto x = model.vars(7, 1, 7);
  model.require(csp::allDifferent(x));
  std::multiset<std::vector<int>> seen;
  const auto keep = [&](const csp::Solution& solution) {
    seen.insert(solution[x]);
    return true;
  };
  csp::forEach(model, x, keep, Threads{3});
  EXPECT_EQ(seen.size(), 5040U);
  EXPECT_EQ(std::ranges::adjacent_find(seen), seen.end());
}

}  // namespace constraints_test
