#include "core/rings.hpp"

#include <map>
#include <set>

namespace backtrack::csp::detail {
namespace {

constexpr int latestTried = 16;
constexpr Word narrowestCreeping = 256;  // fewer values are crossed sooner than a ring is found

/// A bound, as the least value of a variable or of its negation.
struct Bound {
  VarId var;
  bool negated;

  View view() const { return {var, negated}; }
  bool operator==(const Bound&) const = default;
  bool operator<(const Bound& other) const {
    return std::pair(var, negated) < std::pair(other.var, other.negated);
  }
};

std::optional<Bound> boundMovedBy(const Event& event) {
  if (event.reason.source < 0) return std::nullopt;
  if (event.fact.relation == Relation::atLeast) return Bound{event.fact.var, false};
  if (event.fact.relation == Relation::atMost) return Bound{event.fact.var, true};
  return std::nullopt;
}

Wide greatestCommonDivisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}

/// `weight * target >= constant + the weighted sources`, where all the weights are positive.
struct Inequality {
  Wide weight = 1;
  Wide constant = 0;
  std::map<Bound, Wide> sources{};

  void divideThrough() {
    Wide divisor = weight;
    for (const auto& [bound, share] : sources) divisor = greatestCommonDivisor(divisor, share);
    weight /= divisor;
    for (auto& [bound, share] : sources) share /= divisor;
    constant = ceilDivide(constant, divisor);
  }

  Wide totalWeight() const {
    Wide total = weight;
    for (const auto& [bound, share] : sources) total += share;
    return total;
  }
};

/// Follows one bound's moves back in time, putting each source's own rule in its place.
class Elimination {
 public:
  /// A bound that stands still may count as a constant, which lets the rules be rounded. Otherwise
  /// it stays a source, and the reason may name a weaker bound in its place.
  Elimination(const TrailedStore& store, const Network& network, Bound target, Time first,
              Time last, bool rounds)
      : store_(store),
        network_(network),
        target_(target),
        first_(first),
        last_(last),
        rounds_(rounds) {
    for (Time time = first; time <= last; ++time) {
      if (const auto bound = boundMovedBy(store.events()[time])) latestMove_[*bound] = time;
    }
  }

  std::optional<RingDeduction> run() {
    inequality_.sources[target_] = 1;
    // A jump must beat what the creeping has done in the same time.
    toBeat_ = 2 * Wide{store_.min(target_.view())} - Past(store_, first_).min(target_.view());
    for (Time time = last_; time >= first_ && toBeat_ < endless; --time) step(time);

    // In a long ring many moves chase each other, and none has gone all the way round yet.
    std::set<Bound> followed{target_};
    const auto isNew = [&](const auto& source) {
      return !followed.contains(source.first) && latestMove_.contains(source.first);
    };
    while (toBeat_ < endless) {
      const auto next = std::ranges::find_if(inequality_.sources, isNew);
      if (next == inequality_.sources.end()) break;
      step(latestMove_.at(*followed.insert(next->first).first));
    }
    return best_;
  }

 private:
  static constexpr Wide endless = Wide::powerOfTwo(126);

  void step(Time time) {
    if (!substitute(store_.events()[time]) || !inequality_.sources.contains(target_)) return;
    const Wide least = leastOfTarget();
    if (least <= toBeat_) return;
    toBeat_ = least;
    best_ = deductionFor(least);
  }

  bool substitute(const Event& event) {
    const auto moved = boundMovedBy(event);
    if (!moved || !inequality_.sources.contains(*moved)) return false;
    const auto rule =
        network_.entries[event.reason.source].propagator->linearRule(store_, event.reason.tag);
    Facts premises = rule ? rule->conditions : Facts();
    const auto inner = rule ? inequalityOf(*rule, *moved, premises) : std::nullopt;
    if (!inner || !fits(*inner)) return false;

    const Wide share = inequality_.sources.extract(*moved).mapped();
    inequality_.weight *= inner->weight;
    inequality_.constant = inequality_.constant * inner->weight + share * inner->constant;
    for (auto& [bound, weight] : inequality_.sources) weight *= inner->weight;
    for (const auto& [bound, weight] : inner->sources) inequality_.sources[bound] += share * weight;
    inequality_.divideThrough();
    reasons_.insert(premises.begin(), premises.end());
    propagators_.insert(event.reason.source);
    return true;
  }

  /// Whether the sources stay few, and 128 bits will do for putting it in and then their values.
  bool fits(const Inequality& inner) const {
    constexpr std::size_t mostSources = 256;
    if (inequality_.sources.size() + inner.sources.size() > mostSources) return false;
    const auto real = [](Wide number) { return static_cast<double>(magnitude(number)); };
    const double own = real(inequality_.totalWeight());
    const double other = real(inner.totalWeight());
    const auto reach = [&](Bound bound) { return real(store_.min(bound.view())) + 1; };
    double values = reach(target_);
    for (const auto& sources : {&inequality_.sources, &inner.sources}) {
      for (const auto& [bound, weight] : *sources) values = std::max(values, reach(bound));
    }
    return own * other * values + real(inequality_.constant) * other + own * real(inner.constant) <
           1e37;
  }

  /// The rule, solved for that bound.
  std::optional<Inequality> inequalityOf(const LinearRule& rule, Bound pushed,
                                         Facts& premises) const {
    const auto& terms = rule.sum.numbers;
    const auto own = std::ranges::find(terms, pushed.var, &Linear::Term<VarId>::of);
    if (own == terms.end() || own->weight == 0) return std::nullopt;
    const int sign = (own->weight > 0) == pushed.negated ? 1 : -1;
    if (sign < 0 && !rule.isEquation) return std::nullopt;

    Inequality inequality{magnitude(own->weight), sign * rule.sum.constant};
    for (const auto& term : terms) {
      const Bound source{term.of, sign * term.weight < 0};
      if (&term == &*own || term.weight == 0) continue;
      if (!rounds_ || latestMove_.contains(source)) {
        inequality.sources[source] += magnitude(term.weight);
      } else {
        inequality.constant += magnitude(term.weight) * store_.min(source.view());
        premises.push_back(source.view().atLeast(store_.min(source.view())));
      }
    }
    inequality.divideThrough();
    return inequality;
  }

  /// What the target must reach, with the other bounds where they are.
  Wide leastOfTarget() const {
    Wide rest = inequality_.constant;
    for (const auto& [bound, weight] : inequality_.sources)
      rest += bound == target_ ? 0 : weight * store_.min(bound.view());
    const Wide gain = inequality_.weight - inequality_.sources.at(target_);
    if (gain > 0) return ceilDivide(rest, gain);
    return gain * store_.min(target_.view()) < rest ? endless : -endless;
  }

  RingDeduction deductionFor(Wide least) const {
    RingDeduction deduction{least == endless ? never : target_.view().atLeast(clamped(least)),
                            {reasons_.begin(), reasons_.end()},
                            {propagators_.begin(), propagators_.end()}};
    std::vector<std::pair<View, Wide>> terms;
    Wide excess = inequality_.constant - 1;
    for (auto [bound, weight] : inequality_.sources) {
      if (bound == target_) weight -= inequality_.weight;
      if (weight <= 0) continue;
      terms.emplace_back(bound.view(), weight);
      excess += weight * store_.min(bound.view());
    }
    // A ring that is broken by far is broken by weaker bounds too. The latest gains most from that.
    std::ranges::sort(terms, std::greater{}, [&](const std::pair<View, Wide>& term) {
      return store_.stampOf(term.first.atLeast(store_.min(term.first))).time;
    });
    for (const auto& [x, weight] : terms) {
      const Wide room = Wide{store_.min(x)} - Past(store_, 0).initialMin(x);
      const Wide steps = least == endless ? std::min(excess / weight, room) : 0;
      excess -= steps * weight;
      deduction.reasons.push_back(x.atLeast(static_cast<Value>(store_.min(x) - steps)));
    }
    std::erase(deduction.reasons, always);
    return deduction;
  }

  const TrailedStore& store_;
  const Network& network_;
  Bound target_;
  Time first_;
  Time last_;
  bool rounds_;
  std::map<Bound, Time> latestMove_;
  Inequality inequality_;
  Wide toBeat_ = 0;
  std::optional<RingDeduction> best_;
  std::set<Atom> reasons_;
  std::set<Index> propagators_;
};

/// When this event's bound had moved that many times less, or -1 if that is before `since`.
Time movesAgo(const TrailedStore& store, Time time, int moves, Time since) {
  const Relation side = store.events()[time].fact.relation;
  while (moves > 0) {
    time = store.events()[time].previous;
    if (time < since) return -1;
    moves -= store.events()[time].fact.relation == side ? 1 : 0;
  }
  return time;
}

}  // namespace

bool creeps(const TrailedStore& store, Time since, int moves) {
  const auto end = static_cast<Time>(store.events().size());
  for (Time time = std::max(since, end - latestTried); time < end; ++time) {
    const Event& event = store.events()[time];
    if (store.isSmall(event.fact.var) || !boundMovedBy(event)) continue;
    const ValueSet& values = store.initial(event.fact.var);
    if (width(values.min(), values.max()) < narrowestCreeping) continue;
    if (movesAgo(store, time, moves, since) >= 0) return true;
  }
  return false;
}

// Rounding depends on where the ring is entered, so several of the latest bounds are tried.
std::optional<RingDeduction> deduceFromRing(const TrailedStore& store, const Network& network,
                                            Time since) {
  constexpr int laps = 4;
  const auto last = static_cast<Time>(store.events().size()) - 1;
  std::set<Bound> tried;
  std::optional<RingDeduction> best;
  for (Time time = last; time >= since && tried.size() < latestTried; --time) {
    const auto bound = boundMovedBy(store.events()[time]);
    if (!bound || !tried.insert(*bound).second) continue;
    const Time first = movesAgo(store, time, laps, since);
    if (first < 0) continue;
    for (const bool rounds : {false, true}) {
      std::optional<RingDeduction> found =
          Elimination(store, network, *bound, first, time, rounds).run();
      if (found && found->fact == never) return found;
      if (!best) best = std::move(found);
    }
  }
  return best;
}

}  // namespace backtrack::csp::detail
