#pragma once

// The constraints, and who listens to which variable: all that copies of a search share.

#include <memory>
#include <optional>
#include <vector>

#include "core/containers.hpp"
#include "core/propagator.hpp"

namespace backtrack::csp::detail {

enum class Change : Index {
  any,
  bounds,
  min,
  max,
  fixed,
  fixedAtOnce,  ///< See Propagator::react.
};
inline constexpr Index kindsOfChange = 6;

constexpr std::uint8_t maskOf(Change change, bool happened = true) {
  return static_cast<std::uint8_t>(static_cast<Index>(happened) << static_cast<Index>(change));
}

/// Cheap propagators run first, since they may spare the others a run.
enum class Priority : std::uint8_t { first, second, last };
inline constexpr Index priorities = 3;

struct Subscription {
  Index propagator = 0;
  /// For `any`, a word of scratch and the bit to set there. For a bound or a literal, a sum's
  /// slack and what each step takes from it. For `fixedAtOnce`, a position.
  Index place = 0;
  Value amount = 0;
};

struct Implication {
  Literal implied;
  Index origin = 0;
};

struct Network {
  struct Entry {
    std::unique_ptr<Propagator> propagator;
    Index origin = 0;  // the user's constraint that it comes from
    Index cost = 1;
    Index costOfReason = 1;
    Priority priority = Priority::first;
    bool repeatsVariable = false;
  };

  std::span<const Subscription> listeners(VarId x, Change change) const {
    return onVariable[kindsOfChange * x + static_cast<Index>(change)];
  }

  /// For each variable, a bit for each kind of change that someone listens to.
  std::vector<std::uint8_t> heard;
  std::vector<Entry> entries;
  Groups<VarId> scopes;
  Groups<Subscription> onVariable;
  Groups<Subscription> onLiteral;
  Groups<Implication> implications;  // the clauses of two literals
  Index literals = 0;                // those numbered later are in none of these groups
};

/// What a propagator uses to join the network.
class Installer {
 public:
  Installer(Network& network, Store& store, Index propagator)
      : network_(network), store_(store), propagator_(propagator) {}

  Store& store() { return store_; }

  void wakeOn(View x, Change change) {
    listen(x, change, 0, 0);
    scope_.push_back(x.var);
  }

  void wakeOnBounds(View x) { wakeOn(x, Change::bounds); }

  /// Wakes it when the atom becomes true.
  Literal wakeOn(const Atom& atom) { return takeFromSlack(atom, 0, 0); }

  /// Wakes it on any change, and sets the position's bit in the scratch at `marks`. Backtracking
  /// may leave a mark that is no longer due.
  void markOnChange(View x, Index marks, Index position) {
    listen(x, Change::any, marks + position / 64, static_cast<Value>(bitAt(position % 64)));
    scope_.push_back(x.var);
  }

  /// Scratch for that many marks, all of them set.
  Index addMarks(std::size_t positions) {
    const Index marks = store_.addScratch<Word>(wordsFor(positions));
    for (Index word = 0; word < wordsFor(positions); ++word) {
      store_.scratch<Word>(marks)[word] = lowBits(static_cast<Value>(positions - 64UL * word));
    }
    return marks;
  }

  void reactTo(View x, Index position) {
    listen(x, Change::fixedAtOnce, position, 0);
    scope_.push_back(x.var);
  }

  /// These two lower the cell `slack` as the term grows, and wake the propagator once it is less
  /// than the cell after it.
  void takeFromSlack(View x, Value weight, Index slack) {
    listen(x, Change::min, slack, weight);
    scope_.push_back(x.var);
  }

  Literal takeFromSlack(const Atom& atom, Value weight, Index slack) {
    const Literal literal = store_.literalOf(atom);
    if (store_.literals().isOpen(literal)) {
      network_.onLiteral.add(literal.code, {propagator_, slack, weight});
      scope_.push_back(atom.var);
    }
    return literal;
  }

  /// The cost is about how many steps one run takes, and one explanation unless that is given.
  void schedule(Priority priority, std::size_t cost, std::optional<std::size_t> costOfReason = {}) {
    constexpr std::size_t most = 1U << 20;
    entry().priority = priority;
    entry().cost = static_cast<Index>(std::min(cost + 1, most));
    entry().costOfReason = static_cast<Index>(std::min(costOfReason.value_or(cost), most));
  }

  Network::Entry& entry() { return network_.entries[propagator_]; }

  void finish() {
    std::erase_if(scope_, [&](VarId x) { return store_.isFixed({x}); });
    std::ranges::sort(scope_);
    entry().repeatsVariable = std::ranges::adjacent_find(scope_) != scope_.end();
    for (const VarId x : scope_) network_.scopes.add(propagator_, x);
  }

 private:
  void listen(View x, Change change, Index place, Value amount) {
    if (store_.isFixed(x) && change != Change::fixedAtOnce) return;
    if (x.negated && change == Change::min) {
      change = Change::max;
    } else if (x.negated && change == Change::max) {
      change = Change::min;
    }
    network_.heard[x.var] |= maskOf(change);
    network_.onVariable.add(kindsOfChange * x.var + static_cast<Index>(change),
                            {propagator_, place, amount});
  }

  Network& network_;
  Store& store_;
  Index propagator_;
  std::vector<VarId> scope_;
};

}  // namespace backtrack::csp::detail
