// Watches the search that learns, and checks what it tells by brute force.

#include <gmock/gmock.h>

#include <backtrack/observers.hpp>
#include <sstream>

#include "csp/random_models.hpp"

namespace watching_test {

using namespace support;
using backtrack::Scene;
using testing::HasSubstr;
using Step = Scene::Kind;

auto effortOf(const csp::Answer& answer) {
  return std::tuple(answer.status, answer.stats.nodes, answer.conflicts, answer.nogoods,
                    answer.restarts, answer.propagations, answer.cost);
}

/// Follows the steps, and checks that they fit together.
struct Follower {
  std::map<Step, std::uint64_t> counts{};
  std::vector<std::vector<csp::Fact>> clauses{};
  std::size_t level = 0;
  std::size_t factsInClause = 0;

  void operator()(const csp::SolverStep& step) {
    ++counts[step.kind];
    if (step.remark.draw) step.remark.draw();
    if (step.kind == Step::jump || step.kind == Step::restart) {
      EXPECT_LE(step.level, level);
    } else {
      EXPECT_EQ(step.level, level + (step.kind == Step::decide ? 1 : 0));
    }
    level = step.level;
    if (step.kind == Step::conflict) checkGraph(step.graph);
    if (step.kind == Step::reuse) {
      EXPECT_THAT(step.clause, testing::AllOf(testing::Ge(1U), testing::Le(clauses.size())));
    }
    if (step.kind != Step::learn) return;
    clauses.push_back(step.facts);
    EXPECT_EQ(step.clause, clauses.size());
    EXPECT_EQ(step.parts.size(), factsInClause);
  }

  /// Of the conflict's level, only the unique implication point leads over the cut.
  void checkGraph(const std::vector<Scene::Node>& graph) {
    factsInClause = std::ranges::count(graph, true, &Scene::Node::isInClause);
    EXPECT_EQ(std::ranges::count(graph, true, &Scene::Node::isUip), factsInClause > 0 ? 1 : 0);
    for (std::size_t place = 0; place < graph.size(); ++place) {
      const Scene::Node& node = graph[place];
      EXPECT_FALSE(node.isPastCut && node.causes.empty()) << node.fact.text << node.fact.detail;
      for (const std::size_t cause : node.causes) {
        ASSERT_LT(cause, place);
        if (!node.isPastCut || graph[cause].isPastCut) continue;
        EXPECT_EQ(graph[cause].isUip, graph[cause].level == graph.back().level);
      }
    }
  }
};

/// Colours a random graph, with a few sums, so that there are many conflicts and few solutions.
struct Colouring {
  explicit Colouring(std::uint64_t seed) : vars(model.vars(8, 0, 3, "x")) {
    backtrack::Random random(seed);
    for (int rule = 0; rule < 26; ++rule) {
      const std::size_t a = random.below(8);
      const std::size_t b = (a + 1 + random.below(7)) % 8;
      const int total = static_cast<int>(random.below(5)) + 1;
      if (rule % 4 == 0) {
        model.require(vars[a] + vars[b] != total);
        checks.emplace_back([=](const Values& v) { return v[a] + v[b] != total; });
      } else {
        model.require(vars[a] != vars[b]);
        checks.emplace_back([=](const Values& v) { return v[a] != v[b]; });
      }
    }
  }

  std::vector<Values> solutions() const {
    std::vector<Values> all;
    Values values(8);
    for (int code = 0; code < 1 << 16; ++code) {
      for (int x = 0; x < 8; ++x) values[x] = code >> (2 * x) & 3;
      if (std::ranges::all_of(checks, [&](const auto& holds) { return holds(values); }))
        all.push_back(values);
    }
    return all;
  }

  csp::Model model;
  std::vector<csp::Var> vars;
  std::vector<std::function<bool(const Values&)>> checks;
};

csp::Model pigeons(int holes) {
  csp::Model model;
  const std::vector<csp::Var> hole = model.vars(holes + 1, 1, holes, "pigeon");
  for (int one = 0; one <= holes; ++one) {
    for (int other = 0; other < one; ++other) model.require(hole[one] * 2 != hole[other] * 2);
  }
  return model;
}

TEST(Watching, ChangesNothingForAnyKindOfConstraint) {
  std::uint64_t conflicts = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(330) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomModel made(seed, static_cast<Kind>(seed % 11));
    if (seed % 2 == 0) made.model.maximize(csp::sum(made.vars));
    Follower follower;
    const csp::Answer watched = csp::solve(made.model, follower);
    EXPECT_EQ(effortOf(watched), effortOf(csp::solve(made.model)));
    EXPECT_EQ(follower.counts[Step::conflict], watched.conflicts);
    EXPECT_EQ(follower.counts[Step::solution], watched.stats.solutions);
    EXPECT_EQ(follower.counts[Step::end], 1U);
    conflicts += watched.conflicts;
  }
  EXPECT_GT(conflicts, 20U);
}

TEST(Watching, EachClauseHoldsInEverySolution) {
  std::size_t tested = 0;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    const Colouring made(seed);
    Follower follower;
    csp::solve(made.model, follower, csp::Strategy{.order = csp::VariableOrder::input});
    if (follower.clauses.empty()) continue;
    for (const Values& values : made.solutions()) {
      const auto holds = [&](const csp::Fact& fact) {
        const auto x = std::ranges::find(made.vars, fact.key(), &csp::Var::key) - made.vars.begin();
        return !narrowed(csp::Domain({{values[x], values[x]}}), fact).empty();
      };
      for (const auto& clause : follower.clauses)
        ASSERT_TRUE(std::ranges::any_of(clause, holds)) << "seed " << seed;
      tested += follower.clauses.size();
    }
  }
  EXPECT_GT(tested, 50U);
}

TEST(Watching, TellsOfEachRestartAndEachClause) {
  const csp::Model model = pigeons(6);
  Follower follower;
  const csp::Answer watched = csp::solve(model, follower);
  EXPECT_EQ(effortOf(watched), effortOf(csp::solve(model)));
  EXPECT_GT(watched.restarts, 0U);
  EXPECT_EQ(follower.counts[Step::restart], watched.restarts);
  EXPECT_EQ(follower.counts[Step::decide], watched.stats.nodes);
  EXPECT_EQ(follower.counts[Step::learn], watched.nogoods);
  EXPECT_GT(follower.counts[Step::reuse], watched.nogoods);
}

TEST(Watching, AFullRecorderIsToldNoMore) {
  backtrack::TreeRecorder tree(30);
  EXPECT_EQ(effortOf(csp::solve(pigeons(5), tree)), effortOf(csp::solve(pigeons(5))));
  EXPECT_TRUE(tree.isCut());
  EXPECT_EQ(tree.size(), 30U);
  std::ostringstream out;
  EXPECT_THROW(backtrack::writeDot(out, tree, ""), std::invalid_argument);
}

TEST(Watching, IsRefusedBesideThreads) {
  EXPECT_THROW(csp::solve(pigeons(3), Follower{}, backtrack::Threads{2}), std::invalid_argument);
}

TEST(Watching, CallsTheSolversVariablesByTheirFormulas) {
  csp::Model model;
  const csp::Var x = model.var(0, 5, "x");
  const csp::Var y = model.var(0, 5, "y");
  const csp::Var z = model.var(0, 9, "z");
  model.require(z == x + 3);
  model.require(x * y == 6 || x + y > 8, "either");
  std::ostringstream out;
  std::vector<std::string> lastOfZ;
  backtrack::Trace trace(out);
  const auto watch = [&](const Scene& scene) {
    trace(scene);
    if (scene.kind != Step::deduce && scene.kind != Step::decide) return;
    const backtrack::Picture table = scene.remark.draw();
    lastOfZ.clear();
    for (const auto& cell : std::span(table.cells).last(table.columns - 1)) {
      if (cell.mark != backtrack::Picture::Mark::attacked) lastOfZ.push_back(cell.text);
    }
  };
  const csp::Answer answer =
      csp::solve(model, watch, csp::Strategy{.order = csp::VariableOrder::input});
  EXPECT_THAT(out.str(), HasSubstr("x * y = 6, by “either”, since (8 < x + y) fails"));
  EXPECT_THAT(out.str(), testing::Not(HasSubstr("helper")));
  EXPECT_THAT(lastOfZ, testing::ElementsAre(std::to_string((*answer.value)[z])));
}

}  // namespace watching_test
