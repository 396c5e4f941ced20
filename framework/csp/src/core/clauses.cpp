#include "core/clauses.hpp"

namespace backtrack::csp::detail {

Clauses::Ref Clauses::append(std::span<const Literal> literals, Index label, Index conflict) {
  const Ref clause = arena_.size();
  for (const Index word : {static_cast<Index>(literals.size()), 2U, label, conflict})
    arena_.push({word});
  for (const Literal literal : literals) arena_.push(literal);
  return clause;
}

void Clauses::watch(Ref clause) {
  const auto members = literals(clause);
  watches_.push(members[0].code, {members[1], clause});
  watches_.push(members[1].code, {members[0], clause});
}

void Clauses::watchNew(Index literalIds) {
  // With room for every clause that it is in, no list grows during a plain search.
  std::vector<Index> occurrences(2 * std::size_t{literalIds});
  forEachFrom(firstUnwatched_, [&](Ref clause) {
    for (const Literal literal : literals(clause)) ++occurrences[literal.code];
  });
  watches_.resize(std::max(watches_.size(), 2 * literalIds));
  for (Index code = 0; code < occurrences.size(); ++code) {
    if (watches_[code].empty() && occurrences[code] > 0) watches_.makeRoom(code, occurrences[code]);
  }
  forEachFrom(firstUnwatched_, [&](Ref clause) { watch(clause); });
  firstUnwatched_ = arena_.size();
  if (learntWords_ == 0) firstMovable_ = arena_.size();
}

Clauses::Ref Clauses::learn(std::span<const Literal> literals, Index levels, Index conflict,
                            Index literalIds) {
  watches_.resize(std::max(watches_.size(), 2 * literalIds));
  const Ref clause = append(literals, levels, conflict);
  watch(clause);
  learntWords_ += fields + literals.size();
  firstUnwatched_ = arena_.size();
  return clause;
}

void Clauses::erase(std::span<const Ref> doomed, const TrailedStore& store) {
  for (Index code = 0; code < watches_.size(); ++code) {
    const auto watches = watches_[code];
    const auto movable = [&](const Watch& watch) { return watch.clause >= firstMovable_; };
    watches_.truncate(code, watches.size() - std::ranges::remove_if(watches, movable).size());
  }

  std::vector<std::pair<Ref, Ref>> moves;
  Ref end = firstMovable_;
  forEachFrom(firstMovable_, [&](Ref clause) {
    if (!doomed.empty() && doomed.front() == clause) {
      doomed = doomed.subspan(1);
      learntWords_ -= fields + field(clause, size);
    } else {
      moves.emplace_back(clause, std::exchange(end, end + fields + field(clause, size)));
    }
  });
  for (const auto& [from, to] : moves) {
    if (from != to) std::copy_n(&arena_[from], fields + field(from, size), &arena_[to]);
    watch(to);
  }
  arena_.resize(end);
  firstUnwatched_ = end;

  for (Event& event : store.events()) {
    if (event.reason.source != Reason::clause || event.reason.tag < firstMovable_) continue;
    event.reason.tag =
        std::ranges::lower_bound(moves, event.reason.tag, {}, &std::pair<Ref, Ref>::first)->second;
  }
}

// Going round from where the last search ended keeps a long clause linear (Gent, 2013).
inline Literal* Clauses::findWatch(Literal* first, Literals::Truths truths) {
  Index& resumed = (first - fields)[resumeAt].code;
  Literal* const middle = first + resumed;
  Literal* const end = first + (first - fields)[size].code;
  Literal* found = middle;
  while (found != end && truths.isFalse(*found)) ++found;
  if (found == end) {
    for (found = first + 2; found != middle && truths.isFalse(*found);) ++found;
    if (found == middle) return nullptr;
  }
  resumed = static_cast<Index>(found - first);
  return found;
}

bool Clauses::visitWatches(TrailedStore& store, Literal falsified) {
  const Literals::Truths truths = store.literals().truths();
  Literal* const arena = arena_.begin() + fields;
  std::span<Watch> watches = watches_[falsified.code];
  store.addWork(watches.size());
  store.setSource(Reason::clause);
  bool consistent = true;
  std::size_t kept = 0;
  std::size_t next = 0;
  while (next < watches.size()) {
    const Watch watch = watches[kept++] = watches[next++];
    if (truths.isTrue(watch.blocker)) continue;
    Literal* const members = arena + watch.clause;
    const Literal other{members[0].code ^ members[1].code ^ falsified.code};
    watches[kept - 1].blocker = other;
    if (truths.isTrue(other)) continue;
    // The next clause is most likely not in the cache either.
    if (next < watches.size()) BACKTRACK_PREFETCH(arena + watches[next].clause);

    Literal* const found = findWatch(members, truths);
    if (found && truths.isTrue(*found)) {
      watches[kept - 1].blocker = *found;
      continue;
    }
    members[0] = other;
    members[1] = found ? std::exchange(*found, falsified) : falsified;
    if (found) {
      --kept;
      if (watches_.push(members[1].code, {other, watch.clause})) watches = watches_[falsified.code];
    } else if (consistent = store.post(other, watch.clause); !consistent) {
      break;
    }
  }
  while (next < watches.size()) watches[kept++] = watches[next++];
  watches_.truncate(falsified.code, kept);
  return consistent;
}

}  // namespace backtrack::csp::detail
