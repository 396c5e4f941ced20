#include "search/solver.hpp"

#include <backtrack/random.hpp>
#include <numeric>

namespace backtrack::csp::detail {
namespace {

constexpr std::uint64_t runsForOneTarget = 8;

using Propagated = Propagation::Result;

/// Translating a large model takes part of the time allowed.
Limits lessTimeSince(std::chrono::steady_clock::time_point begun, Limits limits) {
  if (limits.time != Seconds::max()) limits.time -= std::chrono::steady_clock::now() - begun;
  return limits;
}

Strategy givenStrategy(const Settings& settings) {
  Strategy strategy = settings.strategy.value_or(Strategy{});
  strategy.seed += settings.seed;
  if (settings.projection)
    strategy.phases.push_back({*settings.projection, strategy.order, strategy.values});
  return strategy;
}

}  // namespace

Solver::Solver(const Statement& statement, const Settings& settings)
    : Solver{std::chrono::steady_clock::now(),
             Translator(statement,
                        {settings.strategy ? settings.strategy->strength : Strength::value, true}),
             statement, settings} {}

Solver::Solver(std::chrono::steady_clock::time_point begun, Translator translator,
               const Statement& statement, const Settings& settings)
    : objective_(statement.objective && !settings.projection
                     ? translator.addObjective(*statement.objective, statement.maximizes)
                     : View{}),
      propagation_(translator.builder().finish()),
      limits_(lessTimeSince(begun, settings.limits)),
      checker_(limits_),
      seed_(settings.seed),
      isFree_(settings.isFree),
      given_(statement, givenStrategy(settings), store()),
      firstFail_(statement, {.order = VariableOrder::failureWeighted}, store()),
      turns_(settings.strategy.has_value()) {
  store().keepReasons();
  store().watchLimits(&checker_);
  if (seed_ != 0) firstFail_.shuffle(store(), seed_, ValueOrder::random);
  if (!settings.projection) return;
  isProjected_.resize(store().variables());
  for (const Var& variable : *settings.projection) isProjected_[statement.idOf(variable)] = true;
}

void Solver::step() {
  const auto propagateIf = [&](bool possible) {
    return possible ? propagation_.propagate() : Propagated::conflict;
  };
  const Stage stage = std::exchange(stage_, Stage::searching);
  status_ = stage == Stage::searching ? checker_.poll() : checker_.check();
  if (status_ == Status::unfinished && stage == Stage::searching && decisions_ >= limits_.nodes)
    status_ = Status::nodeLimit;
  if (status_ != Status::unfinished) return;

  if (stage == Stage::unstarted) return settle(propagation_.start());
  decisions_ += stage == Stage::searching ? 1 : 0;
  settle(propagateIf(stage == Stage::solved ? leaveSolution() : decide(next_)));
}

/// Goes on to a fixpoint, and there works out the next decision.
void Solver::settle(Propagated result) {
  while (status_ == Status::unfinished) {
    if (result == Propagated::outOfTime) {
      status_ = checker_.check();
    } else if (result == Propagated::conflict) {
      result = resolveConflict() ? propagation_.propagate() : Propagated::conflict;
    } else if (isFree_ && turns_.isOver()) {
      backjump(floor_);
      stride_ = 0;
      if (turns_.runs() % runsForOneTarget == 0) activity_.resetTarget();
      turns_.startNext(store().work());
      if (turns_.order() == Turns::firstFail && floor_ == 0) {
        const bool random = turns_.runs() % 2 == 1 && best_.empty();
        firstFail_.shuffle(store(), Random::derive(seed_, turns_.runs()),
                           random ? ValueOrder::random : ValueOrder::least);
      }
      result = reassertAxioms() ? propagation_.propagate() : Propagated::conflict;
    } else {
      return prepareDecision();
    }
  }
}

void Solver::prepareDecision() {
  constexpr Index mostNewLiterals = 1U << 21;
  const Index newLiterals = store().literals().size() - propagation_.network().literals;
  const bool knowsAny = newLiterals > 0 || propagation_.clauses().learntWords() > 0;
  if (payoff_.isLearning() ? newLiterals > mostNewLiterals : knowsAny) {
    forgetEverything();
  } else if (forgetting_.isDue(propagation_.clauses(), conflicts_)) {
    forgetting_.reduce(propagation_, conflicts_);
  }
  const std::optional<Atom> decision = isFree_ ? chooseFreely() : given_.choose(store());
  next_ = decision.value_or(always);
  if (!decision) stage_ = Stage::solved;
}

std::optional<Atom> Solver::chooseFreely() {
  // Better solutions may come in tiny steps. While they come easily, ask for ever larger ones.
  if (std::exchange(probes_, false) && !store().isFixed(objective_)) {
    const Word room = width(store().min(objective_), store().max(objective_));
    return objective_.atMost(store().max(objective_) -
                             static_cast<Value>(std::min(stride_, room / 2 + 1)));
  }
  if (turns_.order() == Turns::given) return given_.choose(store());
  const auto literal =
      turns_.order() == Turns::activity ? activity_.choose(store().literals()) : std::nullopt;
  std::optional<Atom> decision =
      literal ? store().literals().atom(*literal) : firstFail_.choose(store());
  if (!decision) return decision;
  const View x{decision->var};
  if (x.var == objective_.var && !literal) {
    return objective_.atMost(std::midpoint(store().min(objective_), store().max(objective_)));
  }
  if (best_.empty()) return decision;
  // Better solutions tend to lie near the best so far.
  const Value value = best_[x.var];
  if (!literal && store().contains(x, value)) return x.equals(value);
  return holdsThroughout(*decision, value, value) ? *decision : !*decision;
}

bool Solver::decide(const Atom& atom) {
  propagation_.pushLevel();
  return propagation_.post(atom, {Reason::decision});
}

void Solver::backjump(Index target) {
  if (target >= level()) return;
  if (payoff_.isLearning()) {
    for (const Literal literal :
         store().literals().trail().from(store().firstLiteralOf(target + 1))) {
      analysis_.forget(literal);
      activity_.release(literal);
    }
  }
  given_.beforePop(store(), target);
  firstFail_.beforePop(store(), target);
  propagation_.popTo(target);
  floor_ = std::min(floor_, target);
}

bool Solver::reassertAxioms() {
  const bool possible = std::ranges::all_of(
      axioms_, [&](const Atom& atom) { return propagation_.post(atom, {Reason::axiom}); });
  if (level() == 0) axioms_.clear();
  return possible;
}

bool Solver::assertAxiom(const Atom& atom) {
  std::erase_if(axioms_, [&](const Atom& old) {
    return old.var == atom.var && old.relation == atom.relation &&
           holdsThroughout(old, atom.value, atom.value) && old.relation != Relation::notEqual;
  });
  axioms_.push_back(atom);
  return reassertAxioms();
}

/// Like the other members that give a bool, this gives false if the store is left in conflict.
bool Solver::resolveConflict() {
  blameConflict();
  turns_.noteConflict();
  if (level() > floor_ && store().canExplain() && payoff_.isLearning()) return learn();
  payoff_.noteUnlearnt();
  return flip();
}

bool Solver::learn() {
  const std::uint64_t workBefore = store().work();
  if (!analysis_.analyse(propagation_, ++conflicts_)) {
    status_ = Status::exhausted;
    return false;
  }
  const Index conflictLevel = analysis_.conflictLevel();
  if (isFree_) {
    activity_.bump(analysis_.involved());
    activity_.offerTarget(
        store().literals().trail().from(0).first(store().firstLiteralOf(level())));
  }
  if (conflictLevel <= floor_) {
    backjump(conflictLevel);
    return flip();
  }
  backjump(std::max(analysis_.jumpLevel(), floor_));
  const std::span<const Literal> clause = analysis_.clause();
  if (!isFree_ &&
      payoff_.noteLearnt(conflictLevel, analysis_.glue(), store().work() - workBefore)) {
    analysis_.forgetAll();
  }
  if (clause.size() == 1) return assertAxiom(store().literals().atom(clause[0]));

  Clauses& clauses = propagation_.clauses();
  const Clauses::Ref learnt = clauses.learn(clause, analysis_.glue(), store().literals().size());
  clauses.field(learnt, Clauses::lastUsed) = conflicts_;
  store().setSource(Reason::clause);
  return store().post(clause[0], learnt) && reassertAxioms();
}

/// Takes the other branch of the last decision, as a search without learning does.
bool Solver::flip() {
  if (level() == 0) {
    status_ = Status::exhausted;
    return false;
  }
  const Atom decision = store().events()[store().firstEventOf(level())].fact;
  backjump(level() - 1);
  // In an enumeration, only the projected variables may be decided below the floor.
  if (!isFree_ && isProjected_.empty()) floor_ = level();
  return propagation_.post(!decision, {Reason::allDecisions}) && reassertAxioms();
}

void Solver::blameConflict() {
  constexpr std::size_t widestBlamed = 32;
  Brancher& brancher = isFree_ ? firstFail_ : given_;
  const auto [fact, reason] = store().conflict();
  brancher.blame(fact.var);
  if (reason.source < 0 || propagation_.network().scopes[reason.source].size() > widestBlamed)
    return;
  for (const VarId x : propagation_.network().scopes[reason.source]) brancher.blame(x);
}

/// Drops all learnt clauses and their literals. What they implied follows from the decisions too.
void Solver::forgetEverything() {
  Clauses& clauses = propagation_.clauses();
  for (Event& event : store().events()) {
    if (event.reason.source == Reason::clause && clauses.isLearnt(event.reason.tag))
      event.reason = {Reason::allDecisions};
  }
  std::vector<Clauses::Ref> all;
  clauses.forEachLearnt([&](Clauses::Ref clause) { all.push_back(clause); });
  clauses.erase(all, store());
  propagation_.forgetLiterals();
  analysis_.forgetAll();
  activity_ = {};
}

bool Solver::leaveSolution() {
  if (!isProjected_.empty()) {
    decideProjectionFirst();
    const bool possible = flip();
    floor_ = level();
    return possible;
  }
  best_.resize(store().variables());
  for (VarId x = 0; x < best_.size(); ++x) best_[x] = store().minOf(x);
  const Atom better = objective_.atMost(cost() - 1);
  if (isFree_) {
    backjump(0);
    probes_ = stride_ > 0;
    stride_ = std::min<Word>(2 * stride_ + 1, valueLimit / 2);
  }
  return assertAxiom(better);
}

/// Reaches the current solution's projection by decisions on projected variables alone, so that
/// flipping the last of them rules out that projection and no other.
void Solver::decideProjectionFirst() {
  Index kept = 0;
  while (kept < level() && isProjected_[store().events()[store().firstEventOf(kept + 1)].fact.var])
    ++kept;
  if (kept == level()) return;
  Facts values;
  for (VarId x = 0; x < isProjected_.size(); ++x) {
    if (isProjected_[x]) values.push_back(View{x}.equals(store().minOf(x)));
  }
  backjump(kept);
  for (const Atom& value : values) {
    if (store().holds(value)) continue;
    decide(value);
    if (propagation_.propagate() == Propagated::outOfTime) status_ = checker_.check();
    if (status_ != Status::unfinished) return;
  }
}

}  // namespace backtrack::csp::detail
