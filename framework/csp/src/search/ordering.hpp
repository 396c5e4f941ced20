#pragma once

#include <optional>

#include "core/propagation.hpp"
#include "search/brancher.hpp"
#include "search/restart_schedule.hpp"
#include "search/vsids.hpp"

namespace backtrack::csp::detail {

inline constexpr Value noValue = std::numeric_limits<Value>::min();

/// Chooses the decisions of the search that learns. It follows one Brancher throughout, or else it
/// is *free*: VSIDS, first-fail and perhaps a hint take turns, with a restart between two.
class Ordering {
 public:
  // These two are for the root.
  void follow(Brancher given);
  void searchFreely(std::span<const VarId> variables, std::optional<Brancher> hint,
                    std::uint64_t seed);

  bool isFree() const { return isFree_; }

  /// For a search that follows one Brancher. The function gives the conflicts of each run.
  void restartAfter(std::function<std::uint64_t(std::uint64_t)> conflictsOf);
  bool restarts() const { return isFree_ || conflictsOf_; }

  /// These values are tried before all else, until they have caused many conflicts.
  void setWarmStart(Facts values);
  /// VSIDS does not branch on the variables that are marked.
  void excludeFromVsids(std::vector<bool> isExcluded) { isExcluded_ = std::move(isExcluded); }
  /// Nothing, at a solution.
  std::optional<Atom> choose(const TrailedStore& store);

  /// Must be told before the store goes back to that level.
  void beforePop(const TrailedStore& store, Index level);
  void beforeCondensing(const TrailedStore& store);
  void noteConflict(const Propagation& propagation);
  /// These literals took part in the conflict that the store is in.
  void noteAnalysis(const TrailedStore& store, std::span<const Literal> involved);
  void forgetLiterals() { vsids_ = {}; }

  bool wantsRestart() const { return isFree_ ? schedule_.isRestartDue() : conflictsLeft_ == 0; }
  void noteRestart(const TrailedStore& store, bool mayShuffle);

  /// Better solutions tend to lie near the best, so a free search looks there. It has a value for
  /// each variable, or `noValue`.
  void guideByIncumbent(std::vector<Value> best, View objective);

 private:
  std::optional<Atom> chooseFreely(const TrailedStore& store);

  bool isFree_ = true;
  std::uint64_t seed_ = 0;
  std::optional<Brancher> given_;
  std::optional<Brancher> firstFail_;
  Vsids vsids_;
  RestartSchedule schedule_{false};
  std::vector<Value> best_;  // every variable's value in the best solution so far
  View objective_;
  std::vector<bool> isExcluded_;
  Facts warmStart_;
  std::size_t nextWarm_ = 0;  // those before it are decided
  int warmConflicts_ = 0;
  std::function<std::uint64_t(std::uint64_t)> conflictsOf_;
  std::uint64_t runs_ = 0;
  std::uint64_t conflictsLeft_ = unlimited;
};

}  // namespace backtrack::csp::detail
