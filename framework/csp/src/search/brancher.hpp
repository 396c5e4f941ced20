#pragma once

#include <backtrack/csp/strategy.hpp>
#include <functional>
#include <optional>

#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

bool uses(const Strategy& strategy, VariableOrder order);

/// Chooses the next decision as a Strategy says.
class Brancher {
 public:
  /// `idOf` gives the store's variable for one in a phase. The rest come after the phases.
  Brancher(const Strategy& strategy, const std::function<VarId(const Var&, VariableOrder)>& idOf,
           std::span<const VarId> rest);

  /// Fixes the start that can be earliest, at that time, and after all of those the rest.
  static Brancher earliestFirst(std::span<const VarId> starts, std::span<const VarId> rest);

  /// Whether all its variables are fixed.
  bool isDone(const TrailedStore& store);

  /// The first branch, or nothing once all its variables are fixed.
  std::optional<Atom> choose(const TrailedStore& store);

  /// Must be told before the store goes back to that level.
  void beforePop(const TrailedStore& store, Index level);
  /// Likewise, before the events of its last level are replaced.
  void beforeCondensing(const TrailedStore& store);

  /// Counts a failure against a variable, for VariableOrder::failureWeighted.
  void countFailure(VarId x);

  /// Breaks ties in a new, random way, and draws other random values.
  void shuffle(std::uint64_t seed, ValueOrder values);

  /// Draws other random values from now on.
  void redraw() { ++seed_; }

 private:
  /// A phase, as a stretch of `order_`.
  struct Stage {
    Index begin;
    Index end;
    VariableOrder order;
    ValueOrder values;
    Index tree = 0;  // where a long stage's tournament starts in `winners_`
    Index leaves = 0;
    bool isTime = false;  // its least value is tried at once, however many it has
  };

  struct Progress {
    Index level;
    Index firstOpen;
  };

  /// The lesser score wins, and then the earlier place.
  struct Entrant {
    Value score;
    Index place;

    auto operator<=>(const Entrant&) const = default;
  };

  explicit Brancher(std::uint64_t seed) : seed_(seed) {}

  void prepare();
  void addStage(std::span<const VarId> variables, VariableOrder order, ValueOrder values);
  Value scoreOf(const TrailedStore& store, VarId x, VariableOrder order) const;
  Index bestByScan(const TrailedStore& store, const Stage& stage, Index first) const;
  void noteImpacts(const TrailedStore& store, Index level);
  void touch(VarId x);
  void updateTournaments(const TrailedStore& store);
  Atom branchOn(const TrailedStore& store, VarId x, ValueOrder values) const;

  std::vector<VarId> order_;  // each variable once
  std::vector<Index> placeOf_;
  std::vector<Stage> stages_;
  std::vector<Index> failures_;
  std::vector<double> impacts_;  // empty unless an order needs them
  std::uint64_t seed_;
  Index firstOpen_ = 0;       // no variable before this place is open
  Stack<Progress> progress_;  // what it was before each level moved it

  // Scanning a long stage at every node would be quadratic, so it keeps a tournament tree.
  std::vector<Entrant> winners_;
  std::vector<std::uint8_t> isTouched_;
  Stack<Index> touched_;
  Index eventsSeen_ = 0;
};

}  // namespace backtrack::csp::detail
