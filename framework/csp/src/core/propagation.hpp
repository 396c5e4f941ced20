#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/clauses.hpp"
#include "core/network.hpp"
#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

/// Runs clauses and propagators until none has more to say.
class Propagation {
 public:
  enum class Result {
    fixpoint,
    conflict,
    outOfTime,
    overlong,  ///< The level's trail must be condensed, before propagation goes on.
  };

  /// It has no constraints, and only the variable `zero`.
  Propagation();

  TrailedStore& store() { return store_; }
  const TrailedStore& store() const { return store_; }
  Clauses& clauses() { return clauses_; }
  const Clauses& clauses() const { return clauses_; }
  const Network& network() const { return *network_; }

  /// Makes room for a search that does not allocate.
  void reserve();

  /// Takes a network that has all of the present one and more, and runs all that is new. It is at
  /// the root's fixpoint.
  Result extend(std::shared_ptr<const Network> network);
  /// After `outOfTime`, another call goes on with what is due.
  Result propagate();
  /// Condenses and goes on for as long as the result asks for that. `prepare` is called first.
  template <std::invocable Prepare>
  Result settle(Result result, Prepare prepare) {
    for (; result == Result::overlong; result = propagate()) {
      prepare();
      condense();
    }
    return result;
  }
  /// If the conflict came of a ring's creeping, this blames the ring itself. A clause learnt from
  /// the last lap would only shorten the next by one.
  void blameRing();
  /// The propagators of the last ring of sums that was settled.
  const std::vector<Index>& ring() const { return ring_; }
  /// Its reasons are replaced by the domains of all its variables, which are always right.
  void distrust(Index propagator) {
    isDistrusted_.resize(network_->entries.size());
    isDistrusted_[propagator] = true;
  }
  bool isDistrusted(Index propagator) const {
    return propagator < isDistrusted_.size() && isDistrusted_[propagator];
  }
  /// How often a propagator has run.
  std::uint64_t runs() const { return runs_; }

  bool post(const Atom& atom, Reason reason) {
    store_.setSource(reason.source);
    return store_.post(atom, reason.tag);
  }

  void pushLevel();
  void popTo(Index level);
  /// At the root, once all its events have been processed.
  void clearRootTrail() {
    store_.clearRootTrail();
    eventsProcessed_ = 0;
  }

  /// Takes back the literals that were numbered during the search. It is at a fixpoint.
  void forgetLiterals();

 private:
  /// A propagator's priority, times four, and these two bits.
  using State = std::uint16_t;
  static constexpr State due = 1;
  static constexpr State entailed = 2;
  static constexpr State busy = due | entailed;

  /// First in, first out. A propagator is in it at most once.
  struct Queue {
    std::vector<Index> ring;
    std::size_t mask = 0;
    std::size_t head = 0;
    std::size_t tail = 0;

    bool empty() const { return head == tail; }
    /// Without a branch, which would be hard to predict. The ring has a spare place for this.
    void pushIf(bool wanted, Index propagator) {
      ring[tail & mask] = propagator;
      tail += static_cast<Index>(wanted);
    }
    Index pop() { return ring[head++ & mask]; }
  };

  struct Fixed {
    VarId var;
    Index firstListener = 0;  // the propagators before it have reacted already
  };

  State makeDue(Index propagator);
  void makeIdle(Index propagator) { states_[propagator] &= static_cast<State>(~busy); }
  void schedule(Index propagator);
  void schedule(std::span<const Subscription> listeners);
  void notify(std::span<const Subscription> listeners, Value steps);
  void processEvents();
  bool postImplications(Literal literal);
  bool processLiterals();
  bool react(Fixed fixed);
  Result sweep(Index first);
  bool run(Index propagator);
  Result drainQueues();
  std::optional<Result> runPeriodicChecks();
  bool isOverlong() const;
  bool settleRing();
  /// Bounds can creep through rules that are not linear, with an event for each step. This makes
  /// the level again from the domains that it has reached, with all the decisions as their reason.
  void condense();

  std::shared_ptr<const Network> network_;
  TrailedStore store_;
  Clauses clauses_;

  std::vector<State> states_;
  std::array<Queue, priorities> queues_;
  Stack<Fixed> fixed_;  // those that propagators react to at once
  Stack<Index> entailed_;
  Stack<Index> entailedMarks_;
  Index eventsProcessed_ = 0;
  Index literalsProcessed_ = 0;
  Index fixedProcessed_ = 0;

  std::uint64_t runs_ = 0;
  // All of these count work.
  std::uint64_t nextCheck_ = 0;
  std::uint64_t nextTimeCheck_ = 0;
  std::uint64_t nextRingCheck_ = 0;
  std::uint64_t ringStride_ = 0;

  Time callStart_ = 0;  // the first event that a ring may be found among
  std::vector<Index> ring_;
  Index blamesMissed_ = 0;  // in a row
  Index blamesToSkip_ = 0;
  std::vector<bool> isDistrusted_;
};

}  // namespace backtrack::csp::detail
