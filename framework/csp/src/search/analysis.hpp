#pragma once

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Turns a conflict into a clause that forbids its cause.
///
/// It replaces the latest fact by its reasons until one fact of the last level is left, the first
/// unique implication point. Then it drops the facts that the others imply. Propagators give their
/// reasons only now, as in lazy clause generation (Ohrimenko, Stuckey and Codish, 2009).
class Analysis {
 public:
  Analysis() = default;
  /// A copy starts afresh, since all that is kept between conflicts can be worked out again.
  Analysis(const Analysis& /*other*/) {}

  /// Works on the store's conflict. It gives false if that holds at the root.
  bool analyse(Propagation& propagation, Index conflictNumber);

  /// The first literal is the one to assert, and the second is of the latest level among the rest.
  std::span<const Literal> clause() const { return clause_; }
  Index conflictLevel() const { return conflictLevel_; }
  Index jumpLevel() const { return jumpLevel_; }
  /// How many levels the clause joins: its LBD, less one (Audemard and Simon, 2009).
  Index glue() const { return glue_; }
  /// Every literal that the analysis met.
  std::span<const Literal> involved() const { return std::span(marked_).first(involved_); }

  /// Must be told of each literal that is opened, whose reason may then change.
  void forget(Literal literal) {
    if (literal.id() < notes_.size()) notes_[literal.id()].reasons = nullptr;
  }
  void forgetAll();

 private:
  enum class Mark : std::uint8_t { none, inClause, implied, needed };

  struct Note {
    const Literal* reasons = nullptr;  // kept while the literal stays true
    Index count = 0;
    Index followedIn = 0;  // the last conflict in which `uipOfLevel` met it
    Mark mark = Mark::none;
  };

  struct Pending {
    std::uint64_t order;
    Literal literal;

    bool operator<(const Pending& other) const { return order < other.order; }
  };

  // All literals here are false ones, as they stand in the clause.
  std::span<const Literal> reasonsFor(Literal literal);
  std::span<const Literal> factsAsLiterals();
  void noteUse(Clauses::Ref clause);
  bool isCheapToExplain(Literal literal) const;
  void include(Literal literal);
  void addPending(Literal literal);
  Literal takeLatest();
  bool isCovered(Literal literal, int depth);
  std::optional<Literal> uipOfLevel(std::span<const Literal> literals);
  void shrink();
  bool isImplied(Literal literal, int depth);
  void dropSubsumed();
  void finishClause();
  Index levelOf(Literal literal) const {
    return propagation_->store().literals().stamp(literal).level;
  }

  Propagation* propagation_ = nullptr;
  Index conflictNumber_ = 0;
  std::vector<Note> notes_;
  std::pmr::monotonic_buffer_resource memory_;
  std::size_t memoryUsed_ = 0;
  Facts facts_;

  std::vector<Pending> pending_;  // a heap of the conflict level's literals
  std::vector<Literal> clause_;
  std::vector<Literal> marked_;
  std::vector<Index> levelSeenIn_;  // for each level, the last conflict whose clause had it
  std::vector<std::pair<Index, Literal>> strongest_;
  std::vector<std::uint64_t> levelCountedIn_;  // for each level, the last count of glue that met it
  std::uint64_t glueCounts_ = 0;
  std::size_t involved_ = 0;
  Index conflictLevel_ = 0;
  Index jumpLevel_ = 0;
  Index glue_ = 0;
};

}  // namespace backtrack::csp::detail
