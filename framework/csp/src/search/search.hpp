#pragma once

#include <backtrack/csp/answer.hpp>
#include <backtrack/limit_checker.hpp>

#include "search/analysis.hpp"
#include "search/forgetting.hpp"
#include "search/ordering.hpp"

namespace backtrack::csp::detail {

/// What one question may spend, and has spent.
struct Budget {
  explicit Budget(const Limits& limits) : checker(limits), decisions(limits.nodes) {}

  LimitChecker checker;
  std::uint64_t decisions;
  Status status = Status::unfinished;  // the limit that was reached
  SolverStats spent;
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
  /// root. It is `unknown` at a limit of the budget, or after that many conflicts.
  Verdict solve(std::span<const Atom> assumptions, Budget& budget,
                std::uint64_t conflicts = unlimited);

  /// After `refuted`: the places of assumptions that cannot hold together.
  const std::vector<std::size_t>& core() const { return core_; }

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
  Ordering& ordering() { return ordering_; }

  /// Drops all learnt clauses, and their literals. It is at a fixpoint.
  void forgetEverything();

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
  void learn(Budget& budget);
  void flip();
  void tidyClauses();

  Propagation propagation_;
  Ordering ordering_;
  Analysis analysis_;
  Forgetting forgetting_;
  Payoff payoff_;

  Facts assumptions_;
  std::size_t nextAssumption_ = 0;    // those before it hold
  std::vector<std::size_t> assumed_;  // the one that each of the first levels has decided
  std::vector<std::size_t> core_;

  Facts axioms_;  // those that were added above the root
  bool needsAxioms_ = false;
  /// Up to this level, the other branch of some decision has been searched. A jump below it would
  /// lose that knowledge.
  Index floor_ = 0;
  bool lists_ = false;
  bool isRefuted_ = false;
  Index conflictNumber_ = 0;
};

}  // namespace backtrack::csp::detail
