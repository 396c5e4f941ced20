#pragma once

#include <backtrack/csp/strategy.hpp>
#include <optional>

#include "core/trailed_store.hpp"
#include "statement/statement.hpp"

namespace backtrack::csp::detail {

bool uses(const Strategy& strategy, VariableOrder order);

/// Chooses the next decision as a Strategy says.
class Brancher {
 public:
  /// It takes one cell of the store, which is at its root.
  Brancher(const Statement& statement, const Strategy& strategy, TrailedStore& store);

  /// The first branch, or nothing once all the user's variables are fixed.
  std::optional<Atom> choose(TrailedStore& store);

  /// Must be told before the store goes back to that level.
  void beforePop(const TrailedStore& store, Index level);

  /// Counts a failure against a variable, for VariableOrder::failureWeighted.
  void blame(VarId x);

  /// Breaks ties in a new, random way, and draws other random values.
  void shuffle(TrailedStore& store, std::uint64_t seed, ValueOrder values);

 private:
  /// A phase, as a stretch of `order_`.
  struct Stage {
    Index begin;
    Index end;
    VariableOrder order;
    ValueOrder values;
    Index tree = 0;  // where a long stage's tournament starts in `winners_`
    Index leaves = 0;
  };

  /// The lesser score wins, and then the earlier place.
  struct Entrant {
    Value score;
    Index place;

    auto operator<=>(const Entrant&) const = default;
  };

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
  Index firstOpen_;  // a cell

  // Scanning a long stage at every node would be quadratic, so it keeps a tournament tree.
  std::vector<Entrant> winners_;
  std::vector<std::uint8_t> isTouched_;
  Stack<Index> touched_;
  Index eventsSeen_ = 0;
  Index timesThinned_ = 0;
};

}  // namespace backtrack::csp::detail
