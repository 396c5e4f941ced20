#pragma once

#include <backtrack/csp/solve.hpp>
#include <backtrack/limit_checker.hpp>
#include <optional>

#include "search/activity.hpp"
#include "search/analysis.hpp"
#include "search/brancher.hpp"
#include "search/forgetting.hpp"
#include "search/pacing.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// Conflict-driven search. The engine's loop drives it, one `step` to a choice.
class Solver {
 public:
  Solver(const Statement& statement, const Settings& settings);
  Solver(const Solver&) = delete;

  /// Makes one decision, or leaves a solution behind, and deals with every conflict that follows.
  void step();

  bool isAtSolution() const { return status_ == Status::unfinished && stage_ == Stage::solved; }
  /// `exhausted` once nothing is left to find, or else the limit that was reached.
  Status status() const { return status_; }
  std::uint64_t decisions() const { return decisions_; }
  Index level() const { return store().level(); }

  const Propagation& propagation() const { return propagation_; }
  const TrailedStore& store() const { return propagation_.store(); }
  /// The least is the best.
  Value cost() const { return store().min(objective_); }

 private:
  enum class Stage { unstarted, searching, solved };

  Solver(std::chrono::steady_clock::time_point begun, Translator translator,
         const Statement& statement, const Settings& settings);

  TrailedStore& store() { return propagation_.store(); }
  void settle(Propagation::Result result);
  void prepareDecision();
  std::optional<Atom> chooseFreely();
  bool decide(const Atom& atom);
  void backjump(Index target);
  bool reassertAxioms();
  bool assertAxiom(const Atom& atom);

  bool resolveConflict();
  bool learn();
  bool flip();
  void blameConflict();
  void forgetEverything();

  bool leaveSolution();
  void decideProjectionFirst();

  View objective_;
  Propagation propagation_;
  Limits limits_;
  LimitChecker checker_;
  std::uint64_t seed_;
  bool isFree_;
  std::vector<bool> isProjected_;  // empty unless it enumerates

  Brancher given_;
  Brancher firstFail_;
  Activity activity_;
  Analysis analysis_;
  Forgetting forgetting_;
  Turns turns_;
  Payoff payoff_;

  Stage stage_ = Stage::unstarted;
  Status status_ = Status::unfinished;
  Atom next_ = always;
  std::vector<Atom> axioms_;  // those that were asserted above the root
  std::vector<Value> best_;   // every variable's value in the best solution so far
  /// Up to this level, the other branch of some decision has been searched. A jump below it would
  /// lose that knowledge.
  Index floor_ = 0;
  Word stride_ = 0;  // by how much the next solution is asked to be better
  bool probes_ = false;
  Index conflicts_ = 0;
  std::uint64_t decisions_ = 0;
};

}  // namespace backtrack::csp::detail
