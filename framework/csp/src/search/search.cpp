#include "search/search.hpp"

#include "core/reasons.hpp"

namespace backtrack::csp::detail {

Search::Verdict Search::solve(std::span<const Atom> assumptions, Budget& budget,
                              std::uint64_t conflicts) {
  if (!std::ranges::equal(assumptions, assumptions_)) {
    backjump(0);
    assumptions_.assign(assumptions.begin(), assumptions.end());
    nextAssumption_ = 0;
  }
  propagation_.store().watchLimits(&budget.checker);
  const std::uint64_t runsBefore = propagation_.runs();
  const std::uint64_t conflictsBefore = budget.spent.conflicts;
  std::optional<Verdict> verdict;
  budget.status = budget.checker.check();
  while (!verdict && !isRefuted_ && budget.status == Status::unfinished &&
         budget.spent.conflicts - conflictsBefore < conflicts && store().work() < budget.pauseAt) {
    verdict = step(budget);
  }
  budget.spent.propagations += propagation_.runs() - runsBefore;
  if (!isRefuted_) return verdict.value_or(Verdict::unknown);
  core_.clear();
  return Verdict::refuted;
}

Facts Search::assumeWherePossible(std::span<const Atom> wishes, Budget& budget) {
  backjump(0);
  assumptions_.clear();
  nextAssumption_ = 0;
  propagation_.store().watchLimits(&budget.checker);
  if (isRefuted_) return {};
  Propagation::Result result = propagate();
  isRefuted_ = result == Propagation::Result::conflict;
  for (const Atom& wish : isRefuted_ ? wishes.first(0) : wishes) {
    if (result == Propagation::Result::outOfTime) break;
    if (store().holds(wish) || store().holds(!wish)) continue;
    decide(wish);
    result = propagate();
    if (result == Propagation::Result::conflict) {
      backjump(level() - 1);
      continue;
    }
    assumed_.push_back(nextAssumption_++);
    assumptions_.push_back(wish);
  }
  return assumptions_;
}

/// Propagates, and then resolves a conflict, restarts or makes a decision.
std::optional<Search::Verdict> Search::step(Budget& budget) {
  const Propagation::Result result = propagate();
  if (result == Propagation::Result::outOfTime) {
    budget.status = budget.checker.check();
  } else if (result == Propagation::Result::conflict) {
    observer_.pointer == nullptr ? resolveConflict(budget) : resolveObserved(budget);
  } else if (ordering_.wantsRestart()) {
    const Index target = std::max(backjumpLimit_, static_cast<Index>(assumed_.size()));
    if (observer_.pointer != nullptr) observer_.pointer->beforeRestart(propagation_, target);
    backjump(target);
    ordering_.noteRestart(store(), backjumpLimit_ == 0);
    ++budget.spent.restarts;
  } else if (advanceToOpenAssumption()) {
    if (store().holds(!assumptions_[nextAssumption_])) {
      findCore();
      return Verdict::refuted;
    }
    assumed_.push_back(nextAssumption_);
    decide(assumptions_[nextAssumption_]);
  } else {
    reduceClausesIfDue();
    const std::optional<Atom> decision = ordering_.choose(store());
    if (!decision) return Verdict::solution;
    budget.status =
        budget.spent.nodes < budget.decisions ? budget.checker.poll() : Status::nodeLimit;
    if (budget.status != Status::unfinished) return Verdict::unknown;
    decide(*decision);
    budget.spent.tests = ++budget.spent.nodes;
    budget.spent.peakDepth = std::max<std::uint64_t>(budget.spent.peakDepth, level());
  }
  return std::nullopt;
}

Propagation::Result Search::propagate() {
  if (std::exchange(needsAxioms_, false)) {
    for (const Atom& axiom : axioms_) {
      if (!propagation_.post(axiom, {Reason::axiom})) return Propagation::Result::conflict;
    }
    if (level() == 0) axioms_.clear();
  }
  return settle(propagation_.propagate());
}

Propagation::Result Search::settle(Propagation::Result result) {
  return propagation_.settle(result, [&] {
    ordering_.beforeCondensing(store());
    analysis_.forgetAll();
  });
}

bool Search::advanceToOpenAssumption() {
  while (nextAssumption_ < assumptions_.size() && store().holds(assumptions_[nextAssumption_]))
    ++nextAssumption_;
  return nextAssumption_ < assumptions_.size();
}

/// The next assumption is false, and all the decisions so far are assumptions.
void Search::findCore() {
  core_.clear();
  for (const Index decided : levelsBehind(propagation_, !assumptions_[nextAssumption_]))
    core_.push_back(assumed_[decided - 1]);
  core_.push_back(nextAssumption_);
}

/// The atom is open, so this cannot fail.
void Search::decide(const Atom& atom) {
  if (observer_.pointer != nullptr) observer_.pointer->beforeDecision(propagation_);
  propagation_.pushLevel();
  propagation_.post(atom, {Reason::decision});
}

void Search::backjump(Index target) {
  if (target >= level()) return;
  if (learningSwitch_.isLearning()) {
    for (const Literal literal :
         store().literals().trail().from(store().firstLiteralOf(target + 1)))
      analysis_.forget(literal);
  }
  ordering_.beforePop(store(), target);
  propagation_.popTo(target);
  backjumpLimit_ = std::min(backjumpLimit_, target);
  needsAxioms_ = true;
  if (target >= assumed_.size()) return;
  nextAssumption_ = assumed_[target];
  assumed_.resize(target);
}

void Search::restart() {
  backjump(0);
  learningSwitch_ = {};
}

void Search::addAxiom(const Atom& atom) {
  std::erase_if(axioms_, [&](const Atom& old) {
    return old.var == atom.var && old.relation == atom.relation &&
           holdsThroughout(old, atom.value, atom.value) && old.relation != Relation::notEqual;
  });
  axioms_.push_back(atom);
  needsAxioms_ = true;
}

void Search::resolveConflict(Budget& budget) {
  ++budget.spent.conflicts;
  ordering_.noteConflict(propagation_);
  if (level() > backjumpLimit_ && learningSwitch_.isLearning()) return learn(budget);
  learningSwitch_.noteUnlearnt();
  flipLastDecision();
}

void Search::resolveObserved(Budget& budget) {
  const std::uint64_t learnt = budget.spent.nogoods;
  observer_.pointer->beforeConflict(propagation_);
  resolveConflict(budget);
  observer_.pointer->afterConflict(propagation_, budget.spent.nogoods > learnt
                                                     ? analysis_.clause()
                                                     : std::span<const Literal>());
}

void Search::learn(Budget& budget) {
  const std::uint64_t workBefore = store().work();
  propagation_.blameRing();
  isRefuted_ = !analysis_.analyse(propagation_, ++conflictNumber_);
  if (isRefuted_) return;
  ordering_.noteAnalysis(store(), analysis_.involved());
  const Index conflictLevel = analysis_.conflictLevel();
  if (conflictLevel <= backjumpLimit_) {
    backjump(conflictLevel);
    return flipLastDecision();
  }
  backjump(std::max(analysis_.jumpLevel(), backjumpLimit_));
  if (!ordering_.restarts() &&
      learningSwitch_.noteLearnt(conflictLevel, analysis_.glue(), store().work() - workBefore)) {
    analysis_.forgetAll();
  }
  ++budget.spent.nogoods;
  const std::span<const Literal> clause = analysis_.clause();
  if (sharedVariables_ > 0) exportClause(clause);
  if (clause.size() == 1) return addAxiom(store().literals().atom(clause[0]));

  const Clauses::Ref learnt = propagation_.clauses().learn(
      clause, analysis_.glue(), conflictNumber_, store().literals().size());
  propagation_.store().setSource(Reason::clause);
  propagation_.store().post(clause[0], learnt);
}

void Search::exportClause(std::span<const Literal> clause) {
  constexpr std::size_t longest = 8;
  constexpr Index mostGlue = 2;
  if (clause.size() > longest || analysis_.glue() > mostGlue) return;
  Facts atoms;
  for (const Literal literal : clause) {
    if (atoms.emplace_back(store().atomOf(literal)).var >= sharedVariables_) return;
  }
  exported_.push_back(std::move(atoms));
}

void Search::importClause(const Facts& clause) {
  if (isRefuted_ ||
      std::ranges::any_of(clause, [&](const Atom& atom) { return store().holds(atom); }))
    return;
  std::vector<Literal> open;
  for (const Atom& atom : clause) {
    if (!store().holds(!atom)) open.push_back(propagation_.store().literalOf(atom));
  }
  if (open.size() < 2) return addAxiom(open.empty() ? never : store().atomOf(open[0]));
  constexpr Index glue = 3;  // so that it stays only while it is of use here
  propagation_.clauses().learn(open, glue, std::max(conflictNumber_, 1U),
                               store().literals().size());
}

/// Takes the other branch of the last decision, as a search without learning does.
void Search::flipLastDecision() {
  isRefuted_ = level() == 0;
  if (isRefuted_) return;
  const Atom decision = store().events()[store().firstEventOf(level())].fact;
  backjump(level() - 1);
  // In a listing, only the projected variables may be decided below the backjump limit.
  if (!ordering_.isFree() && !lists_) backjumpLimit_ = level();
  propagation_.post(!decision, {Reason::allDecisions});
}

// It first reaches the solution's projection by decisions on projected variables alone, so that
// flipping the last of them rules out that projection and no other.
void Search::leaveProjection(const std::vector<bool>& isProjected, Budget& budget) {
  const auto projects = [&](VarId x) { return x < isProjected.size() && isProjected[x]; };
  auto kept = static_cast<Index>(assumed_.size());
  while (kept < level() && projects(store().events()[store().firstEventOf(kept + 1)].fact.var))
    ++kept;
  Facts values;
  for (VarId x = 0; kept < level() && x < isProjected.size(); ++x) {
    if (isProjected[x]) values.push_back(View{x}.equals(store().minOf(x)));
  }
  backjump(kept);
  for (const Atom& value : values) {
    if (propagate() == Propagation::Result::outOfTime) {
      budget.status = budget.checker.check();
      return;
    }
    if (!store().holds(value)) decide(value);
  }
  flipLastDecision();
  backjumpLimit_ = level();
}

void Search::reduceClausesIfDue() {
  constexpr Index mostNewLiterals = 1U << 21;
  const Index newLiterals = store().literals().size() - propagation_.network().literals;
  const bool knowsAny = newLiterals > 0 || propagation_.clauses().learntWords() > 0;
  if (learningSwitch_.isLearning() ? newLiterals > mostNewLiterals : knowsAny) {
    deleteLearntClauses();
  } else if (clauseDeletion_.isDue(propagation_.clauses(), conflictNumber_)) {
    clauseDeletion_.reduce(propagation_, conflictNumber_);
  }
}

// What the clauses implied follows from the decisions too.
void Search::deleteLearntClauses() {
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
  ordering_.forgetLiterals();
}

}  // namespace backtrack::csp::detail
