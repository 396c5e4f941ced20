#include "search/ordering.hpp"

#include <backtrack/random.hpp>
#include <numeric>

namespace backtrack::csp::detail {

void Ordering::follow(Brancher given) {
  isFree_ = false;
  given_.emplace(std::move(given));
}

void Ordering::restartAfter(std::function<std::uint64_t(std::uint64_t)> conflictsOf) {
  conflictsOf_ = std::move(conflictsOf);
  runs_ = 0;
  conflictsLeft_ = conflictsOf_ ? std::max<std::uint64_t>(conflictsOf_(0), 1) : unlimited;
}

void Ordering::setWarmStart(Facts values) {
  warmStart_ = std::move(values);
  nextWarm_ = 0;
  warmConflicts_ = 0;
  for (const auto [x, relation, value] : warmStart_) {
    if (relation != Relation::equal) continue;
    if (x >= best_.size()) best_.resize(x + 1, noValue);
    best_[x] = value;
  }
}

void Ordering::searchFreely(std::span<const VarId> variables, std::optional<Brancher> hint,
                            std::uint64_t seed) {
  // The next question keeps the restart schedule, and the failures that were counted.
  const bool goesOn = isFree_ && firstFail_ && !given_ && !hint && seed == seed_;
  best_.clear();
  objective_ = {};
  if (goesOn) return;
  isFree_ = true;
  seed_ = seed;
  schedule_ = RestartSchedule(hint.has_value());
  given_.reset();
  if (hint) given_.emplace(std::move(*hint));
  firstFail_.emplace(Strategy{.order = VariableOrder::failureWeighted}, nullptr, variables);
  if (seed != 0) firstFail_->shuffle(seed, ValueOrder::random);
}

std::optional<Atom> Ordering::choose(const TrailedStore& store) {
  for (; nextWarm_ < warmStart_.size(); ++nextWarm_) {
    const Atom& wish = warmStart_[nextWarm_];
    if (!store.holds(wish) && !store.holds(!wish)) return wish;
  }
  return !isFree_ || schedule_.order() == RestartSchedule::given ? given_->choose(store)
                                                                 : chooseFreely(store);
}

std::optional<Atom> Ordering::chooseFreely(const TrailedStore& store) {
  if (firstFail_->isDone(store)) return std::nullopt;
  const auto literal =
      schedule_.order() == RestartSchedule::vsids ? vsids_.choose(store.literals()) : std::nullopt;
  const std::optional<Atom> decision =
      literal ? store.literals().atom(*literal) : firstFail_->choose(store);
  if (!decision || decision->var >= best_.size() || best_[decision->var] == noValue)
    return decision;
  const View x{decision->var};
  if (x.var == objective_.var && !literal)
    return objective_.atMost(std::midpoint(store.min(objective_), store.max(objective_)));
  const Value value = best_[x.var];
  if (!literal && (store.contains(x, value) || decision->relation == Relation::equal))
    return x.equals(store.nextOf(x.var, std::min(value, store.max(x))));
  return holdsThroughout(*decision, value, value) ? *decision : !*decision;
}

void Ordering::beforePop(const TrailedStore& store, Index level) {
  nextWarm_ = 0;
  if (given_) given_->beforePop(store, level);
  if (!firstFail_) return;
  firstFail_->beforePop(store, level);
  for (const Literal literal : store.literals().trail().from(store.firstLiteralOf(level + 1)))
    vsids_.release(literal);
}

void Ordering::beforeCondensing(const TrailedStore& store) {
  if (given_) given_->beforeCondensing(store);
  if (firstFail_) firstFail_->beforeCondensing(store);
}

void Ordering::noteConflict(const Propagation& propagation) {
  constexpr std::size_t widestBlamed = 32;
  constexpr int mostWarmConflicts = 100;
  if (!warmStart_.empty() && ++warmConflicts_ == mostWarmConflicts) warmStart_.clear();
  schedule_.noteConflict();
  conflictsLeft_ -= conflictsLeft_ > 0 ? 1 : 0;
  Brancher& brancher = isFree_ ? *firstFail_ : *given_;
  const auto [fact, reason] = propagation.store().conflict();
  brancher.countFailure(fact.var);
  if (reason.source < 0 || propagation.network().scopes[reason.source].size() > widestBlamed)
    return;
  for (const VarId x : propagation.network().scopes[reason.source]) brancher.countFailure(x);
}

void Ordering::noteAnalysis(const TrailedStore& store, std::span<const Literal> involved) {
  if (!isFree_) return;
  for (const Literal literal : involved) {
    const VarId x = isExcluded_.empty() ? zero : store.literals().var(literal);
    if (x >= isExcluded_.size() || !isExcluded_[x]) vsids_.bump(literal);
  }
  vsids_.decay();
  vsids_.offerTarget(store.literals().trail().from(0).first(store.firstLiteralOf(store.level())));
}

void Ordering::noteRestart(const TrailedStore& store, bool mayShuffle) {
  constexpr std::uint64_t runsForOneTarget = 16;
  if (!isFree_) {
    // The runs get longer at last, whatever the function says, so that the search is complete.
    ++runs_;
    conflictsLeft_ = std::max(conflictsOf_(runs_), 1 + runs_ / 16);
    return given_->redraw();
  }
  if (schedule_.order() == RestartSchedule::vsids && schedule_.runs() % runsForOneTarget == 0)
    vsids_.resetTarget(schedule_.runs() / runsForOneTarget % 2 == 0);
  schedule_.startNext(store.work());
  if (schedule_.order() != RestartSchedule::firstFail || !mayShuffle) return;
  const bool random = schedule_.runs() % 2 == 1 && best_.empty();
  firstFail_->shuffle(Random::derive(seed_, schedule_.runs()),
                      random ? ValueOrder::random : ValueOrder::least);
}

void Ordering::guideByIncumbent(std::vector<Value> best, View objective) {
  warmStart_.clear();
  if (!isFree_) return;
  objective_ = objective;
  best_ = std::move(best);
}

}  // namespace backtrack::csp::detail
