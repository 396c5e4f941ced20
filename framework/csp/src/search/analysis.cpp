#include "search/analysis.hpp"

#include "core/reasons.hpp"

namespace backtrack::csp::detail {

void Analysis::forgetAll() {
  notes_.clear();
  memory_.release();
  memoryUsed_ = 0;
}

std::span<const Literal> Analysis::factsAsLiterals() {
  TrailedStore& store = propagation_->store();
  auto* const literals =
      std::pmr::polymorphic_allocator<Literal>(&memory_).allocate(facts_.size() + 1);
  std::size_t count = 0;
  for (const Atom& fact : facts_) {
    const Literal literal = !store.literalOf(fact);
    if (levelOf(literal) > 0) literals[count++] = literal;
  }
  memoryUsed_ += facts_.size() + 1;
  store.addWork(4 * facts_.size() + 4);
  facts_.clear();
  notes_.resize(store.literals().size());
  return {literals, count};
}

/// A learnt clause may join fewer levels now than it did, and is then more worth keeping.
void Analysis::noteUse(Clauses::Ref clause) {
  const Clauses& clauses = propagation_->clauses();
  if (!clauses.isLearnt(clause)) return;
  clauses.field(clause, Clauses::lastUsed) = conflictNumber_;
  Index& glue = clauses.field(clause, Clauses::glue);
  if (glue <= 2) return;
  levelCountedIn_.resize(propagation_->store().level() + std::size_t{1});
  ++glueCounts_;
  Index levels = 0;
  for (const Literal literal : clauses.literals(clause)) {
    if (std::exchange(levelCountedIn_[levelOf(literal)], glueCounts_) != glueCounts_ &&
        ++levels > glue)
      return;
  }
  glue = levels - 1;
}

std::span<const Literal> Analysis::reasonsFor(Literal literal) {
  if (const Note& note = notes_[literal.id()]; note.reasons) return {note.reasons, note.count};
  const TrailedStore& store = propagation_->store();
  const Time time = store.literals().stamp(literal).time;
  const Event& event = store.events()[time];
  if (const auto inference =
          inferenceBehind(store, store.literals().atom(!literal), event, facts_)) {
    if (event.reason.source == Reason::clause) {
      const Clauses& clauses = propagation_->clauses();
      if (involved_ == 0) noteUse(event.reason.tag);
      return clauses.literals(event.reason.tag).subspan(1);
    }
    explainInference(*propagation_, event.reason, *inference, time, facts_);
  }
  const std::span<const Literal> reasons = factsAsLiterals();
  notes_[literal.id()].reasons = reasons.data();
  notes_[literal.id()].count = static_cast<Index>(reasons.size());
  return reasons;
}

void Analysis::include(Literal literal) {
  const Index level = levelOf(literal);
  if (level == 0 || notes_[literal.id()].mark != Mark::none) return;
  notes_[literal.id()].mark = Mark::inClause;
  marked_.push_back(literal);
  if (level < conflictLevel_) return clause_.push_back(literal);
  addPending(literal);
}

void Analysis::addPending(Literal literal) {
  const TrailedStore& store = propagation_->store();
  const Time time = store.literals().stamp(literal).time;
  const Index rank = rankWithin(store, store.literals().atom(!literal), store.events()[time]);
  pending_.push_back({4 * static_cast<std::uint64_t>(time) + rank, literal});
  std::push_heap(pending_.begin(), pending_.end());
}

Literal Analysis::takeLatest() {
  std::pop_heap(pending_.begin(), pending_.end());
  const Literal latest = pending_.back().literal;
  pending_.pop_back();
  return latest;
}

bool Analysis::isCheapToExplain(Literal literal) const {
  constexpr Index cheap = 64;
  const TrailedStore& store = propagation_->store();
  const Event& event = store.events()[store.literals().stamp(literal).time];
  const std::int32_t source = event.reason.source;
  if (source == Reason::decision || source == Reason::allDecisions) {
    return rankWithin(store, store.literals().atom(!literal), event) > 0;
  }
  return source < 0 || notes_[literal.id()].reasons != nullptr ||
         propagation_->network().entries[source].costOfReason <= cheap;
}

/// Whether the clause's other literals imply this one (Sörensson and Biere, 2009).
bool Analysis::isImplied(Literal literal, int depth) {
  constexpr int deepest = 64;
  if (depth > deepest || !isCheapToExplain(literal)) return false;
  return std::ranges::all_of(reasonsFor(literal),
                             [&](Literal reason) { return isCovered(reason, depth + 1); });
}

/// Whether the clause has this literal, or implies it.
inline bool Analysis::isCovered(Literal literal, int depth) {
  const Index level = levelOf(literal);
  if (level == 0) return true;
  if (notes_[literal.id()].mark == Mark::none) {
    if (levelSeenIn_[level] != conflictNumber_) return false;
    const bool implied = isImplied(literal, depth);
    notes_[literal.id()].mark = implied ? Mark::implied : Mark::needed;
    marked_.push_back(literal);
  }
  return notes_[literal.id()].mark != Mark::needed;
}

/// One literal that, with the rest of the clause, implies all of these, which share a level. One
/// queen thus stands for the many squares that she attacks (Fleury and Biere, 2021).
std::optional<Literal> Analysis::uipOfLevel(std::span<const Literal> literals) {
  const Index level = levelOf(literals[0]);
  const auto follow = [&](Literal literal) {
    if (levelOf(literal) != level) return isCovered(literal, 0);
    if (std::exchange(notes_[literal.id()].followedIn, conflictNumber_) != conflictNumber_)
      addPending(literal);
    return true;
  };
  bool possible = std::ranges::all_of(literals, follow);
  while (possible && pending_.size() > 1) {
    const Literal latest = takeLatest();
    possible = isCheapToExplain(latest) && std::ranges::all_of(reasonsFor(latest), follow);
  }
  const auto cause = possible ? std::optional(takeLatest()) : std::nullopt;
  pending_.clear();
  return cause;
}

void Analysis::shrink() {
  std::sort(clause_.begin() + 1, clause_.end(), [&](Literal a, Literal b) {
    return std::pair(levelOf(a), a.code) < std::pair(levelOf(b), b.code);
  });
  auto kept = clause_.begin() + 1;
  for (auto first = kept, last = kept; first != clause_.end(); first = last) {
    last = std::find_if(first, clause_.end(),
                        [&](Literal literal) { return levelOf(literal) != levelOf(*first); });
    if (const auto cause = last - first > 1 ? uipOfLevel({first, last}) : std::nullopt) {
      *kept++ = *cause;
    } else {
      while (first != last) *kept++ = *first++;
    }
  }
  clause_.erase(kept, clause_.end());
}

/// Beside x >= 5, neither x >= 3 nor x != 2 adds anything.
void Analysis::dropSubsumed() {
  const TrailedStore& store = propagation_->store();
  const auto forEachSide = [&](const Atom& fact, auto visit) {
    if (store.isBoolean(fact.var) || fact.relation == Relation::notEqual) return;
    if (fact.relation != Relation::atMost) visit(strongest_[std::size_t{2} * fact.var]);
    if (fact.relation != Relation::atLeast) visit(strongest_[std::size_t{2} * fact.var + 1]);
  };
  const auto implies = [&](Literal strong, const Atom& weak) {
    const Atom fact = store.literals().atom(!strong);
    return holdsThroughout(weak, fact.relation == Relation::atMost ? -valueLimit : fact.value,
                           fact.relation == Relation::atLeast ? valueLimit : fact.value);
  };
  strongest_.resize(std::size_t{2} * store.variables());
  for (const Literal literal : clause_) {
    const Atom fact = store.literals().atom(!literal);
    forEachSide(fact, [&](std::pair<Index, Literal>& side) {
      if (side.first != conflictNumber_ || !implies(side.second, fact))
        side = {conflictNumber_, literal};
    });
  }
  const auto isSubsumed = [&](Literal literal) {
    const Atom fact = store.literals().atom(!literal);
    return std::ranges::any_of(std::span(strongest_).subspan(std::size_t{2} * fact.var, 2),
                               [&](const auto& side) {
                                 return side.first == conflictNumber_ && side.second != literal &&
                                        implies(side.second, fact);
                               });
  };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), isSubsumed), clause_.end());
}

void Analysis::finishClause() {
  levelSeenIn_.resize(std::max<std::size_t>(levelSeenIn_.size(), conflictLevel_ + std::size_t{1}));
  for (const Literal literal : clause_) levelSeenIn_[levelOf(literal)] = conflictNumber_;
  involved_ = marked_.size();
  const auto implied = [&](Literal literal) { return isImplied(literal, 0); };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), implied), clause_.end());
  shrink();
  for (const Literal literal : marked_) notes_[literal.id()].mark = Mark::none;
  dropSubsumed();

  glue_ = 0;
  jumpLevel_ = 0;
  for (Literal& literal : std::span(clause_).subspan(1)) {
    const Index level = levelOf(literal);
    glue_ += std::exchange(levelSeenIn_[level], 0) != 0 ? 1 : 0;
    if (level <= jumpLevel_) continue;
    jumpLevel_ = level;
    std::swap(literal, clause_[1]);
  }
}

bool Analysis::analyse(Propagation& propagation, Index conflictNumber) {
  constexpr std::size_t mostKept = 1U << 20;
  if (memoryUsed_ > mostKept + 4 * notes_.size()) forgetAll();
  propagation_ = &propagation;
  conflictNumber_ = conflictNumber;
  marked_.clear();
  involved_ = 0;

  const Reason reason = propagation.store().conflict().reason;
  if (reason.source == Reason::clause) noteUse(reason.tag);
  explainConflict(propagation, facts_);
  const std::span<const Literal> literals = factsAsLiterals();
  if (literals.empty()) return false;

  // A propagator may notice a conflict late, so its level need not be the current one.
  conflictLevel_ =
      levelOf(std::ranges::max(literals, {}, [&](Literal literal) { return levelOf(literal); }));
  clause_.assign(1, falseLiteral);
  for (const Literal literal : literals) include(literal);
  while (pending_.size() > 1) {
    for (const Literal cause : reasonsFor(takeLatest())) include(cause);
  }
  clause_[0] = takeLatest();
  finishClause();
  return true;
}

}  // namespace backtrack::csp::detail
