#pragma once

#include <set>
#include <unordered_map>

#include "search/plain_search.hpp"
#include "show/history.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// The plain search keeps no reasons. This follows its path with a store that does.
class PathWithReasons {
 public:
  /// Events in a row by which one constraint took single values from one variable, or one event.
  struct Narrowing {
    Time first;
    Time last;
    VarId var;
    Index origin;
  };

  explicit PathWithReasons(FlatModel& builder) : restrictions_(builder.restrictions()) {
    for (const auto& [maker, user] : builder.sharings()) {
      if (maker == user) continue;
      partners_.emplace(maker, user);
      partners_.emplace(user, maker);
    }
    propagation_.store().keepReasons();
    const Propagation::Result result = builder.moveInto(propagation_);
    arrive(always, result, store().timesCleared() > 0);
  }

  void follow(std::span<const PlainSearch::Visit> path) {
    const auto parting =
        std::ranges::mismatch(levels_, path, {}, &Level::choice, &PlainSearch::Visit::choice);
    const auto shared = static_cast<Index>(parting.in1 - levels_.begin());
    if (shared < levels_.size()) {
      propagation_.popTo(shared - 1);
      levels_.resize(shared);
    }
    for (const PlainSearch::Visit& visit : path.subspan(shared)) {
      propagation_.pushLevel();
      const bool possible = propagation_.post(visit.choice, {Reason::decision});
      bool isCondensed = false;
      const Propagation::Result result =
          possible ? propagation_.settle(propagation_.propagate(), [&] { isCondensed = true; })
                   : Propagation::Result::conflict;
      arrive(visit.choice, result, isCondensed);
    }
  }

  const TrailedStore& store() const { return propagation_.store(); }
  const std::vector<Restriction>& restrictions() const { return restrictions_; }
  bool isAlive() const { return levels_.back().isAlive; }

  /// Those of the last level, with the choice first.
  const std::vector<Narrowing>& narrowings() const { return levels_.back().narrowings; }
  /// Whether the last level took too many steps to tell. Bounds can creep.
  bool isSlow() const { return levels_.back().isSlow; }

  bool failedInARing() const { return store().conflict().reason.source == Reason::ring; }

  /// The user's constraint behind a reason, or `FlatModel::noOrigin`.
  Index originOf(Reason reason, const Atom& fact) const {
    return reason.source == Reason::ring ? ringOrigins().front()
                                         : ruleBehind(propagation_, reason, fact);
  }

  /// The rules of the last ring of sums.
  std::vector<Index> ringOrigins() const {
    std::vector<Index> origins;
    for (const Index member : propagation_.ring())
      origins.push_back(propagation_.network().entries[member].origin);
    return origins;
  }

  /// These rules, and then those that share an expression with them. That is translated only once,
  /// so what it deduces may be due to any of them.
  std::vector<Index> withPartners(std::span<const Index> origins) const {
    std::vector<Index> all;
    std::set<Index> seen;
    const auto add = [&](Index origin) {
      if (seen.insert(origin).second) all.push_back(origin);
    };
    std::ranges::for_each(origins, add);
    for (std::size_t next = 0; next < all.size();) {
      const Index origin = all[next++];
      for (auto at = partners_.lower_bound({origin, 0});
           at != partners_.end() && at->first == origin; ++at)
        add(at->second);
    }
    return all;
  }

  /// The facts on which this one rests. For a slow level, those are the choices down to it.
  Facts causesOf(const Atom& fact) const {
    const auto [time, level] = store().stampOf(fact);
    if (levels_[level].isSlow) return choicesDownTo(level);
    Facts causes;
    addCauses(propagation_, fact, time, causes);
    return causes;
  }

  Facts causesOfConflict() const {
    if (isSlow() && !failedInARing()) return choicesDownTo(store().level());
    Facts causes;
    explainConflict(propagation_, causes);
    return causes;
  }

 private:
  struct Level {
    Atom choice = always;
    bool isAlive = true;
    bool isSlow = false;
    std::vector<Narrowing> narrowings{};
  };

  void arrive(const Atom& choice, Propagation::Result result, bool isCondensed) {
    constexpr Index mostStepsOfAVariable = 100;
    Level& level =
        levels_.emplace_back(Level{choice, result == Propagation::Result::fixpoint, isCondensed});
    const Stack<Event>& events = store().events();
    std::unordered_map<VarId, Index> steps;
    bool followsRemoval = false;
    const Index first = store().level() == 0 ? 0 : store().firstEventOf(store().level());
    for (auto time = static_cast<Time>(first); time < static_cast<Time>(events.size()); ++time) {
      const Event& event = events[time];
      const Narrowing next{time, time, event.fact.var, originOf(event.reason, event.fact)};
      level.isSlow |= event.reason.source == Reason::ring;
      const bool removes = event.fact.relation == Relation::notEqual;
      if (std::exchange(followsRemoval, removes) && removes &&
          level.narrowings.back().var == next.var &&
          level.narrowings.back().origin == next.origin) {
        level.narrowings.back().last = time;
      } else {
        level.narrowings.push_back(next);
        level.isSlow |= ++steps[next.var] > mostStepsOfAVariable;
      }
    }
  }

  Facts choicesDownTo(Index level) const {
    Facts choices;
    for (Index above = 1; above <= level; ++above) choices.push_back(levels_[above].choice);
    return choices;
  }

  std::vector<Restriction> restrictions_;
  std::set<std::pair<Index, Index>> partners_;
  Propagation propagation_;
  std::vector<Level> levels_;  // from the root
};

}  // namespace backtrack::csp::detail
