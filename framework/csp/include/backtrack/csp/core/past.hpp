#pragma once

#include <backtrack/csp/core/store.hpp>
#include <concepts>
#include <vector>

namespace backtrack::csp::core {

/// The domains as they were just before some event, read off the trail.
class Past : public Reader<Past> {
 public:
  Past(const Store& store, std::int32_t time) : store_(store), time_(time) {}

  /// The initial domains.
  Past start() const { return {store_, 0}; }

  using Reader::holds;
  bool holds(Literal literal) const {
    return store_.literals_.isTrue(literal) && store_.literals_.stamp(literal).time < time_;
  }
  /// When a literal that holds came to. A reason made of early facts serves in more places.
  std::int32_t timeOf(Literal literal) const { return store_.literals_.stamp(literal).time; }
  Atom atom(Literal literal) const { return store_.literals_.atom(literal); }
  bool isSmall(VarId x) const { return store_.isSmall(x); }
  const ValueSet& initial(VarId x) const { return store_.initial(x); }

  Value initialMin(View x) const {
    return x.fromVar(x.negated ? initial(x.var).max() : initial(x.var).min());
  }

  Value minOf(VarId x) const { return extent(x).min; }
  Value maxOf(VarId x) const { return extent(x).max; }

  bool has(VarId x, Value value) const {
    const Extent& then = extent(x);
    if (value < then.min || value > then.max) return false;
    if (store_.isSmall(x)) return (then.bits & bitAt(value - store_.baseOf(x))) != 0;
    if (!store_.isHole(x, value)) return true;
    for (Time time = store_.domains_[x].last; time >= time_; time = store_.events_[time].previous) {
      if (store_.events_[time].fact == Atom{x, Relation::notEqual, value}) return true;
    }
    return false;
  }

  Value nextOf(VarId x, Value value) const {
    if (store_.isSmall(x)) return value + lowestBit(windowOf(x, value));
    for (value = initial(x).next(value); !has(x, value);) value = initial(x).next(value + 1);
    return value;
  }

  Word windowOf(VarId x, Value from) const {
    if (store_.isSmall(x)) return Store::shifted(extent(x).bits, store_.baseOf(x), from);
    Word bits = 0;
    for (int bit = 0; bit < 64; ++bit) bits |= has(x, from + bit) ? bitAt(bit) : 0;
    return bits;
  }

  /// Adds `x != v` for each value from `first` to `last` that x had lost, unless `spared(v)`.
  template <std::predicate<Value> Spared>
  void addHoles(View x, Value first, Value last, Facts& facts, Spared spared) const {
    const auto add = [&](Value value) {
      if (!has(x.var, value) && !spared(value + x.offset))
        facts.push_back({x.var, Relation::notEqual, value});
    };
    const ValueSet& values = initial(x.var);
    first -= x.offset;
    last = std::min(last - x.offset, values.max());
    // Within its bounds, a variable of millions of values has lost only those in its list.
    if (store_.domains_[x.var].kind == Store::Kind::huge && first >= minOf(x.var) &&
        last <= maxOf(x.var)) {
      const auto holes = store_.holes_[x.var];
      std::for_each(std::ranges::lower_bound(holes, first), std::ranges::upper_bound(holes, last),
                    add);
      return;
    }
    for (Value value = first; value <= last; ++value) {
      value = values.next(value);
      if (value <= last) add(value);
    }
  }

  /// Adds all that was known of x, which is not negated.
  void addDomain(View x, Facts& facts) const {
    if (isFixed(x)) return facts.push_back(x.equals(min(x)));
    addBounds(x, facts);
    addHoles(x, min(x), max(x), facts, [](Value /*value*/) { return false; });
  }

  /// Adds the facts that Store::tagFor kept under this tag. It gives false for any other tag.
  bool addStated(Index tag, Facts& facts) const {
    if ((tag & Store::statedTag) == 0 || (tag ^ Store::statedTag) >= store_.stated_.size())
      return false;
    const auto stated = store_.stated_.from(tag ^ Store::statedTag);
    facts.insert(facts.end(), stated.begin(), std::ranges::find(stated, never));
    return true;
  }

  void addBounds(View x, Facts& facts) const {
    facts.insert(facts.end(), {x.atLeast(min(x)), x.atMost(max(x))});
  }

 private:
  using Time = detail::Time;

  const Extent& extent(VarId x) const {
    const Extent* then = &store_.extent(x);
    for (Time time = store_.domains_[x].last; time >= time_;) {
      const detail::Event& event = store_.events_[time];
      then = &event.before;
      time = event.farther >= time_ ? event.farther : event.previous;
    }
    return *then;
  }

  const Store& store_;
  Time time_;
};

}  // namespace backtrack::csp::core
