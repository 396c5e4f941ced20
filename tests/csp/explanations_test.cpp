// A reason is right if no solution has its facts without its conclusion. The solutions come from
// brute force, and each model has a single rule, so that they are all that the rule allows.

#include <gmock/gmock.h>

#include "constraints/hall_intervals.hpp"
#include "core/reasons.hpp"
#include "csp/classics.hpp"
#include "csp/random_models.hpp"
#include "solver/learner.hpp"
#include "solver/listing.hpp"

namespace explanations_test {

using namespace support;
using namespace backtrack::csp::detail;
using backtrack::csp::Relation;
using Assignment = std::vector<Value>;

bool isTrue(const Atom& atom, const Assignment& values) {
  const Value value = values[atom.var];
  return std::array{value == atom.value, value != atom.value, value <= atom.value,
                    value >= atom.value}[static_cast<int>(atom.relation)];
}

/// A model as the search that learns has it, at the root.
struct Root {
  Root(const csp::Model& model, csp::Strength strength) {
    Translator translator(statementOf(model), {strength, true});
    propagation.store().keepReasons();
    translator.builder().moveInto(propagation);
    images = translator.images();
  }

  /// The solution in the store's variables. An atom that is tied one way only may be either, and
  /// `random` chooses.
  Assignment completed(const Values& solution, backtrack::Random& random) const {
    Propagation copy = propagation;
    const auto fix = [&](VarId x, Value value) {
      EXPECT_TRUE(copy.post(View{x}.equals(value), {Reason::axiom}));
      EXPECT_EQ(copy.propagate(), Propagation::Result::fixpoint);
    };
    for (Index place = 0; place < solution.size(); ++place) {
      if (images.isOwn(place)) fix(images[place].view.var, solution[place]);
    }
    Assignment values;
    for (VarId x = 0; x < copy.store().variables(); ++x) {
      if (!copy.store().isFixed({x})) {
        EXPECT_TRUE(copy.store().isBoolean(x));
        Propagation trial = copy;
        const auto value = static_cast<Value>(random.below(2));
        trial.post(View{x}.equals(value), {Reason::axiom});
        fix(x, trial.propagate() == Propagation::Result::fixpoint ? value : 1 - value);
      }
      values.push_back(copy.store().minOf(x));
    }
    return values;
  }

  Propagation propagation;
  Images images;
};

class Explanations : public testing::TestWithParam<Kind> {
 protected:
  bool implies(std::span<const Atom> facts, const Atom& conclusion) const {
    return std::ranges::all_of(solutions, [&](const Assignment& values) {
      return isTrue(conclusion, values) ||
             !std::ranges::all_of(facts, [&](const Atom& fact) { return isTrue(fact, values); });
    });
  }

  void check(const TrailedStore& store, const Facts& facts, const Atom& conclusion, Time time) {
    for (const Atom& fact : facts)
      ASSERT_TRUE(store.holds(fact) && store.stampOf(fact).time <= time);
    EXPECT_TRUE(implies(facts, conclusion));
    if (!facts.empty() && !implies(std::span(facts).subspan(1), conclusion)) ++caughtWhenCut;
  }

  /// Every fact that the event made true, near the values that it names.
  void checkEvent(const Propagation& propagation, Time time) {
    const TrailedStore& store = propagation.store();
    const Event& event = store.events()[time];
    const View x{event.fact.var};
    for (Value value = event.fact.value - 3; value <= event.fact.value + 3; ++value) {
      for (const Atom& atom :
           {x.equals(value), x.differs(value), x.atMost(value), x.atLeast(value)}) {
        if (!store.holds(atom) || store.stampOf(atom).time != time) continue;
        Facts facts;
        const auto inference = inferenceBehind(store, atom, event, facts);
        if (inference && event.reason.source == Reason::decision) continue;
        if (inference) explainInference(propagation, event.reason, *inference, time, facts);
        check(store, facts, atom, inference ? time - 1 : time);
      }
    }
  }

  void checkOneDive(Propagation propagation, backtrack::Random& random) {
    TrailedStore& store = propagation.store();
    bool alive = true;
    const auto firstEvent = static_cast<Time>(store.events().size());
    for (int tries = 0; alive && tries < 12; ++tries) {
      const View x{static_cast<VarId>(random.below(store.variables()))};
      if (store.isFixed(x)) continue;
      const Value value = store.nextOf(
          x.var, store.min(x) + static_cast<Value>(random.below(store.max(x) - store.min(x))));
      const Atom decision = std::array{x.equals(value), x.differs(value), x.atMost(value),
                                       x.atLeast(value)}[random.below(4)];
      if (store.holds(decision)) continue;
      propagation.pushLevel();
      alive = propagation.post(decision, {Reason::decision}) &&
              propagation.propagate() == Propagation::Result::fixpoint;
    }
    const Time end = std::min(static_cast<Time>(store.events().size()), firstEvent + 200);
    for (Time time = firstEvent; time < end; ++time) checkEvent(propagation, time);
    if (alive) return;
    Facts facts;
    explainConflict(propagation, facts);
    check(store, facts, never, static_cast<Time>(store.events().size()));
  }

  std::vector<Assignment> solutions;
  int caughtWhenCut = 0;
};

TEST_P(Explanations, NoSolutionContradictsOne) {
  for (std::uint64_t seed = 0; seed < modelsToTry(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomModel made(seed * 16 + static_cast<int>(GetParam()), GetParam(), 5, 1);
    const Root root(made.model, static_cast<csp::Strength>(seed % 3));
    backtrack::Random random(seed);
    solutions.clear();
    for (const Values& solution : made.bruteForce())
      solutions.push_back(root.completed(solution, random));
    for (int dive = 0; dive < 4 && !solutions.empty(); ++dive)
      checkOneDive(root.propagation, random);
  }
  // The checker can fail: it objects to reasons from which a fact has been cut.
  EXPECT_GT(caughtWhenCut, 10);
}

INSTANTIATE_TEST_SUITE_P(Csp, Explanations,
                         testing::Values(Kind::comparison, Kind::sum, Kind::allDifferent,
                                         Kind::table, Kind::satisfies, Kind::regular, Kind::inverse,
                                         Kind::circuit, Kind::own, Kind::graph, Kind::schedule,
                                         Kind::logic));

TEST(LearntClauses, HoldInAKnownSolution) {
  std::size_t checked = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(20); ++seed) {
    const RandomModel made(seed, {.variables = 40, .rules = 900});
    backtrack::Random random(seed);
    const Assignment known = Root(made.model, csp::Strength::value).completed(made.planted, random);
    Budget budget({});
    Learner learner(statementOf(made.model), csp::Strength::value, budget);
    learner.prepareTask(statementOf(made.model), Question(csp::Seed{seed}), budget, true);
    ASSERT_EQ(learner.search().solve({}, budget), Search::Verdict::solution) << seed;
    const Propagation& propagation = learner.search().propagation();
    propagation.clauses().forEachLearnt([&](Clauses::Ref clause) {
      ++checked;
      EXPECT_TRUE(std::ranges::any_of(propagation.clauses().literals(clause), [&](Literal literal) {
        return isTrue(propagation.store().literals().atom(literal), known);
      })) << seed;
    });
  }
  EXPECT_GT(checked, 300U);
}

TEST(LearntClauses, AreMostlyForgottenAgain) {
  const csp::Model model = pigeonsModel(14, true);
  Budget budget({.nodes = 20'000});
  Learner learner(statementOf(model), csp::Strength::value, budget);
  learner.prepareTask(statementOf(model), Question(), budget, true);
  std::size_t most = 0;
  while (budget.status == backtrack::Status::unfinished) {
    ASSERT_EQ(learner.search().solve({}, budget, 100), Search::Verdict::unknown);
    std::size_t clauses = 0;
    learner.search().propagation().clauses().forEachLearnt([&](Clauses::Ref) { ++clauses; });
    most = std::max(most, clauses);
  }
  EXPECT_THAT(most, testing::AllOf(testing::Gt(900U), testing::Lt(budget.spent.conflicts / 2)));
}

TEST(LearntClauses, TheAnswersAreRightWhenTheyAndTheirLiteralsAreDropped) {
  int drops = 0;
  for (std::uint64_t seed = 0; seed < modelsToTry(25); ++seed) {
    const RandomModel made(seed, {.variables = 14, .rules = 220});
    const Statement& statement = statementOf(made.model);
    Question question{csp::Seed{seed}};
    question.projection = made.vars;
    Budget budget({});
    Learner learner(statement, csp::Strength::value, budget);
    Listing listing({}, learner.prepareTask(statement, question, budget, true).variables);
    Search& search = learner.search();
    std::vector<csp::Solution> found;
    // A limit on decisions stops it at a fixpoint, from which `solve` goes on.
    for (auto verdict = Search::Verdict::solution; verdict != Search::Verdict::refuted;) {
      budget.decisions = budget.spent.nodes + 4;
      budget.status = backtrack::Status::unfinished;
      verdict = listing.next(search, budget);
      if (verdict == Search::Verdict::solution)
        learner.read(found.emplace_back(SolutionWriter::blank(statement)));
      if (verdict != Search::Verdict::unknown) continue;
      drops += search.propagation().clauses().learntWords() > 0 ? 1 : 0;
      search.deleteLearntClauses();
      ASSERT_EQ(search.store().literals().size(), search.propagation().network().literals);
    }
    EXPECT_EQ(sorted(found), sorted(backtrack::solutions(made.model.problem()))) << seed;
  }
  EXPECT_GT(drops, 100);
}

TEST(LearntClauses, StayWithin64MegabytesHoweverUsefulTheyAre) {
  Propagation propagation = Root(queensModel(100), csp::Strength::value).propagation;
  TrailedStore& store = propagation.store();
  Clauses& clauses = propagation.clauses();
  std::vector<Literal> clause;
  for (VarId x = 1; x <= 100; ++x) {
    for (Value hole = 1; hole <= 10; ++hole)
      clause.push_back(store.literalOf(View{x}.equals(hole)));
  }

  // No conflicts pass, and a glue of 2 is worth keeping, so only their size can delete any.
  constexpr std::size_t limit = 64U << 20;
  ClauseDeletion deletion;
  std::size_t most = 0;
  for (std::size_t learnt = 0; learnt < 2 * limit; learnt += clause.size() * sizeof(Literal)) {
    clauses.learn(clause, 2, 1, store.literals().size());
    if (deletion.isDue(clauses, 1)) deletion.reduce(propagation, 1);
    most = std::max(most, clauses.learntWords() * sizeof(Literal));
  }
  EXPECT_THAT(most, testing::AllOf(testing::Gt(limit / 2), testing::Le(limit)));
}

TEST(HallIntervals, AWordFindsThoseOfTheRunsUpToItsEdges) {
  backtrack::Random random(1);
  constexpr Value least = -30;
  constexpr auto last = least + static_cast<Value>(HallsInAWord::mostValues) - 1;
  int raised = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<HallsInRuns::Run> room(2 * HallsInAWord::mostValues);
    HallsInRuns runs(room.data(), HallsInAWord::mostValues);
    HallsInAWord word(least);
    for (Value most = least; most <= last; most += random.below(3) == 0 ? 1 : 0) {
      const Value from =
          most - static_cast<Value>(random.below(1 + (most - least) / (1 + trial % 9)));
      const Value outside = runs.firstOutside(from);
      ASSERT_EQ(word.firstOutside(from), outside) << trial;
      if (outside > most) continue;
      raised += outside > from ? 1 : 0;
      runs.add(from, most);
      word.add(from, most);
    }
  }
  EXPECT_GT(raised, 1000);
}

}  // namespace explanations_test
