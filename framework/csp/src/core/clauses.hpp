#pragma once

#include <concepts>
#include <span>

#include "core/trailed_store.hpp"

namespace backtrack::csp::detail {

/// Clauses, of the model or learnt, each watched by its first two literals (Moskewicz and others,
/// 2001). While a clause is the reason for a fact, that fact is its first literal.
class Clauses {
 public:
  /// The place of a clause in the arena.
  using Ref = Index;

  /// The words before a clause's literals.
  enum Field : Index {
    size,
    resumeAt,       // where the last search for a new watch ended
    origin,         // of a model's clause
    glue = origin,  // of a learnt one: how many levels it joined
    lastUsed,       // the conflict that a learnt one last took part in; 0 in a model's
    fields,
  };

  /// Adds a clause of the model. It is watched once `watchNew` has been called.
  void addToModel(std::span<const Literal> literals, Index from) { append(literals, from, 0); }
  void watchNew(Index literalIds);

  /// The first literal is to become true, and the second was the last to become false. Conflicts
  /// count from 1.
  Ref learn(std::span<const Literal> literals, Index levels, Index conflict, Index literalIds);

  std::span<Literal> literals(Ref clause) const {
    return {&arena_[clause + fields], field(clause, size)};
  }
  Index& field(Ref clause, Field name) const { return arena_[clause + name].code; }
  bool isLearnt(Ref clause) const { return field(clause, lastUsed) != 0; }
  std::size_t learntWords() const { return learntWords_; }

  template <std::invocable<Ref> Visit>
  void forEachLearnt(Visit visit) const {
    forEachFrom(firstMovable_, [&](Ref clause) {
      if (isLearnt(clause)) visit(clause);
    });
  }

  template <std::invocable<Ref> Visit>
  void forEachOfModel(Visit visit) const {
    forEachFrom(0, [&](Ref clause) {
      if (!isLearnt(clause)) visit(clause);
    });
  }

  /// Deletes these learnt clauses, given in order, and moves the rest together. None of them may
  /// be a reason.
  void erase(std::span<const Ref> doomed, const TrailedStore& store);

  /// Visits the clauses that watch a literal that has just become false.
  bool propagate(TrailedStore& store, Literal falsified) {
    return falsified.code >= watches_.size() || watches_[falsified.code].empty() ||
           visitWatches(store, falsified);
  }

 private:
  struct Watch {
    Literal blocker;  // while this literal of the clause is true, the clause need not be read
    Ref clause;
  };

  template <std::invocable<Ref> Visit>
  void forEachFrom(Ref first, Visit visit) const {
    for (Ref clause = first; clause < arena_.size(); clause += fields + field(clause, size)) {
      visit(clause);
    }
  }

  Ref append(std::span<const Literal> literals, Index label, Index conflict);
  void watch(Ref clause);
  bool visitWatches(TrailedStore& store, Literal falsified);
  static Literal* findWatch(Literal* first, Literals::Truths truths);

  Stack<Literal> arena_;
  Lists<Watch> watches_;
  Ref firstMovable_ = 0;  // no learnt clause lies before it
  Ref firstUnwatched_ = 0;
  std::size_t learntWords_ = 0;
};

}  // namespace backtrack::csp::detail
