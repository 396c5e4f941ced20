#pragma once

#include <array>
#include <memory>

#include "core/clauses.hpp"
#include "core/network.hpp"
#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

/// Runs clauses and propagators until none has more to say.
class Propagation {
 public:
  enum class Result { fixpoint, conflict, outOfTime };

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
  /// How often a propagator has run.
  std::uint64_t runs() const { return runs_; }

  bool post(const Atom& atom, Reason reason) {
    store_.setSource(reason.source);
    return store_.post(atom, reason.tag);
  }

  void pushLevel();
  void popTo(Index level);

  /// Takes back the literals that were numbered during the search. It is at a fixpoint.
  void forgetLiterals();

 private:
  /// Setting the lowest bit makes an idle propagator due, and leaves the others as they are.
  enum class State : std::uint16_t { idle = 0, due = 1, entailed = 3 };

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

  bool makeDue(Index propagator);
  void schedule(Index propagator);
  void schedule(std::span<const Subscription> listeners);
  void notify(std::span<const Subscription> listeners, Value steps);
  void announceEvents();
  bool postImplications(Literal literal);
  bool announceLiterals();
  bool react(Fixed fixed);
  Result sweep(Index first);
  bool run(Index propagator);
  bool mayGoOn();

  std::shared_ptr<const Network> network_;
  TrailedStore store_;
  Clauses clauses_;

  std::vector<State> states_;
  std::array<Queue, priorities> queues_;
  Stack<Fixed> fixed_;  // those that propagators react to at once
  Stack<Index> entailed_;
  Stack<Index> entailedMarks_;
  Index eventsHeard_ = 0;
  Index literalsHeard_ = 0;
  Index fixedHeard_ = 0;

  std::uint64_t runs_ = 0;
  std::uint64_t nextCheck_ = 0;
};

}  // namespace backtrack::csp::detail
