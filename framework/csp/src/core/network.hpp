#pragma once

// The constraints, and who listens to which variable: all that copies of a search share.

#include <backtrack/csp/core/groups.hpp>
#include <backtrack/csp/core/propagator.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

inline constexpr Index kindsOfChange = 6;

constexpr std::uint8_t maskOf(Change change, bool happened = true) {
  return static_cast<std::uint8_t>(static_cast<Index>(happened) << static_cast<Index>(change));
}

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
    const Propagator* propagator;
    Index origin = 0;  // the user's constraint that it comes from
    Index cost = 1;
    Index costOfReason = 1;
    Priority priority = Priority::first;
    bool repeatsVariable = false;
  };

  std::span<const Subscription> listeners(VarId x, Change change) const {
    return onVariable[kindsOfChange * x + static_cast<Index>(change)];
  }

  /// Whether it has never been sealed.
  bool isBlank() const { return literals == 0; }

  /// Lets what has been added be read.
  void seal(const TrailedStore& store) {
    literals = store.literals().size();
    scopes.seal(entries.size());
    onVariable.seal(std::size_t{kindsOfChange} * store.variables());
    onLiteral.seal(2 * std::size_t{literals});
    implications.seal(2 * std::size_t{literals});
    atMostOnes.seal(atMostOneCount);
    if (atMostOneCount > 0) atMostOnesOf.seal(2 * std::size_t{literals});
  }

  /// For each variable, a bit for each kind of change that someone listens to.
  std::vector<std::uint8_t> subscribed;
  std::vector<Entry> entries;
  /// What the entries point to. A copy of the network that grows shares those that it had.
  std::vector<std::shared_ptr<const void>> owners;
  Groups<VarId> scopes;
  Groups<Subscription> onVariable;
  Groups<Subscription> onLiteral;
  Groups<Implication> implications;  // the clauses of two literals
  Groups<Literal> atMostOnes;
  Groups<Index> atMostOnesOf;  // by literal
  Index atMostOneCount = 0;
  Index literals = 0;  // those numbered later are in none of these groups
};

/// Joins one propagator to the network.
class Subscriber final : public Installer {
 public:
  Subscriber(Network& network, TrailedStore& store)
      : network_(network), store_(store), propagator_(static_cast<Index>(network.entries.size())) {}

  Store& store() override { return store_; }

  Literal literalOf(const Atom& atom) override { return store_.literalOf(atom); }

  void subscribe(View x, Change change, Index place, Value amount) override {
    if (!store_.isFixed(x)) {
      scope_.push_back(x.var);
    } else if (change != Change::fixedAtOnce) {
      return;
    }
    if (x.negated && change == Change::min) {
      change = Change::max;
    } else if (x.negated && change == Change::max) {
      change = Change::min;
    }
    network_.subscribed[x.var] |= maskOf(change);
    network_.onVariable.add(kindsOfChange * x.var + static_cast<Index>(change),
                            {propagator_, place, amount});
  }

  Literal subscribe(const Atom& atom, Index place, Value amount) override {
    const Literal literal = store_.literalOf(atom);
    if (store_.isOpen(literal)) {
      network_.onLiteral.add(literal.code, {propagator_, place, amount});
      scope_.push_back(atom.var);
    }
    return literal;
  }

  void install(Propagator& propagator, Index origin) {
    constexpr std::size_t most = 1U << 20;
    Network::Entry& entry = network_.entries.emplace_back(Network::Entry{&propagator, origin});
    const Schedule schedule = propagator.install(*this);
    entry.priority = schedule.priority;
    entry.cost = static_cast<Index>(std::min(schedule.cost + 1, most));
    entry.costOfReason = static_cast<Index>(std::min(schedule.costOfReason, most));
    std::ranges::sort(scope_);
    entry.repeatsVariable = std::ranges::adjacent_find(scope_) != scope_.end();
    for (const VarId x : scope_) network_.scopes.add(propagator_, x);
  }

 private:
  Network& network_;
  TrailedStore& store_;
  Index propagator_;
  std::vector<VarId> scope_;
};

}  // namespace backtrack::csp::detail
