#pragma once

#include <optional>

#include "core/propagation.hpp"
#include "search/activity.hpp"
#include "search/brancher.hpp"
#include "search/pacing.hpp"

namespace backtrack::csp::detail {

/// Chooses the decisions of the search that learns. It follows one Brancher throughout, or else it
/// is *free*: activity, first-fail and perhaps a hint take turns, with a restart between two.
class Ordering {
 public:
  // These two are for the root.
  void follow(Brancher given);
  void searchFreely(std::span<const VarId> variables, std::optional<Brancher> hint,
                    std::uint64_t seed);

  bool isFree() const { return isFree_; }
  /// Nothing, at a solution.
  std::optional<Atom> choose(const TrailedStore& store);

  /// Must be told before the store goes back to that level.
  void beforePop(const TrailedStore& store, Index level);
  void beforeCondensing(const TrailedStore& store);
  void noteConflict(const Propagation& propagation);
  /// These literals took part in the conflict that the store is in.
  void noteAnalysis(const TrailedStore& store, std::span<const Literal> involved);
  void forgetLiterals() { activity_ = {}; }

  bool wantsRestart() const { return isFree_ && turns_.isOver(); }
  void noteRestart(const TrailedStore& store, bool mayShuffle);

  /// Better solutions tend to lie near the one that the store holds, so a free search looks there.
  void aimNear(const TrailedStore& store, View objective);

 private:
  std::optional<Atom> chooseFreely(const TrailedStore& store);

  bool isFree_ = true;
  std::uint64_t seed_ = 0;
  std::optional<Brancher> given_;
  std::optional<Brancher> firstFail_;
  Activity activity_;
  Turns turns_{false};
  std::vector<Value> best_;  // every variable's value in the best solution so far
  View objective_;
};

}  // namespace backtrack::csp::detail
