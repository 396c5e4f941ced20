#pragma once

#include <backtrack/csp/answer.hpp>
#include <backtrack/limit_checker.hpp>

#include "search/analysis.hpp"
#include "search/clause_deletion.hpp"
#include "search/ordering.hpp"
#include "search/search_observer.hpp"

namespace backtrack::csp::detail {

/// What one question may spend, and has spent.
struct Budget {
  explicit Budget(const Limits& limits) : checker(limits), decisions(limits.nodes) {}

  LimitChecker checker;
  std::uint64_t decisions;
  Status status = Status::unfinished;  // the limit that was reached
  SolverStats spent;
  /// The search pauses once its store has done this much work, and a later call goes on.
  std::uint64_t pauseAt = unlimited;
};

/// Conflict-driven search. It decides and propagates until it meets a conflict. From that it learns
/// a clause, and jumps back to the level at which the clause forces something.
///
/// Assumptions are its first decisions, so all that it learns holds without them too.
class Search {
 public:
  enum class Verdict { solution, refuted, unknown };

  Search() { propagation_.store().keepReasons(); }

  /// With the assumptions of the last call it goes on from where it is, and otherwise from the
  /// root. It is `unknown` at a limit or a pause of the budget, or after that many conflicts.
  Verdict solve(std::span<const Atom> assumptions, Budget& budget,
                std::uint64_t conflicts = unlimited);

  /// Whether there is no solution left, whatever is assumed.
  bool isRefuted() const { return isRefuted_; }

  /// After `refuted`: the places of assumptions that cannot hold together.
  const std::vector<std::size_t>& core() const { return core_; }

  /// Assumes each of these in turn, unless propagation refutes it. It gives those that it kept, and
  /// `solve` can go on under them.
  Facts assumeWherePossible(std::span<const Atom> wishes, Budget& budget);

  /// Goes back to the root, where the model may grow, and the ordering change.
  void restart();
  /// `add` adds to the model, and propagates that.
  template <std::invocable<Propagation&> Add>
  void grow(Add add) {
    const Index cleared = store().timesCleared();
    isRefuted_ = isRefuted_ || add(propagation_) == Propagation::Result::conflict;
    if (store().timesCleared() != cleared) ordering_.beforeCondensing(store());
  }
  const Propagation& propagation() const { return propagation_; }
  const TrailedStore& store() const { return propagation_.store(); }
  void addWork(std::uint64_t steps) { propagation_.store().addWork(steps); }
  Ordering& ordering() { return ordering_; }
  void setObserver(SearchObserver& observer) { observer_.pointer = &observer; }

  /// From now on it keeps its shortest clauses on the first so many variables, for other searches.
  void shareClauses(Index variables) { sharedVariables_ = variables; }
  std::vector<Facts> takeExportedClauses() { return std::exchange(exported_, {}); }
  /// Takes a clause that another search has learnt. It is at the root.
  void importClause(const Facts& clause);

  /// Drops all learnt clauses, and their literals. It is at a fixpoint.
  void deleteLearntClauses();

  // What follows rules solutions out for good.

  /// Makes the atom hold at every level, without going back.
  void addAxiom(const Atom& atom);
  /// Leaves the solution that it is at, and never again gives its values to these variables. They
  /// are the same in every call.
  void leaveProjection(const std::vector<bool>& isProjected, Budget& budget);
  /// Must be called before the search, if `leaveProjection` will be.
  void prepareToList() { lists_ = true; }

 private:
  Index level() const { return store().level(); }
  Propagation::Result propagate();
  Propagation::Result settle(Propagation::Result result);
  std::optional<Verdict> step(Budget& budget);
  bool advanceToOpenAssumption();
  void findCore();
  void decide(const Atom& atom);
  void backjump(Index target);

  void resolveConflict(Budget& budget);
  void resolveObserved(Budget& budget);
  void learn(Budget& budget);
  void exportClause(std::span<const Literal> clause);
  void flipLastDecision();
  void reduceClausesIfDue();

  Propagation propagation_;
  Ordering ordering_;
  Analysis analysis_;
  ClauseDeletion clauseDeletion_;
  LearningSwitch learningSwitch_;
  ObserverSlot observer_;

  Facts assumptions_;
  std::size_t nextAssumption_ = 0;    // those before it hold
  std::vector<std::size_t> assumed_;  // the one that each of the first levels has decided
  std::vector<std::size_t> core_;

  Facts axioms_;  // those that were added above the root
  bool needsAxioms_ = false;
  /// Up to this level, the other branch of some decision has been searched. A jump below it would
  /// lose that knowledge.
  Index backjumpLimit_ = 0;
  bool lists_ = false;
  bool isRefuted_ = false;
  Index conflictNumber_ = 0;
  Index sharedVariables_ = 0;
  std::vector<Facts> exported_;
};

}  // namespace backtrack::csp::detail
