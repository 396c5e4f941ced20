#pragma once

// What can be read off the trail, for both searches. Nothing here changes a store.

#include "core/reasons.hpp"
#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

/// The values that each of the user's variables has at some moment.
using ValuesOf = std::function<ValueSet(VarId)>;

inline Time nowIn(const TrailedStore& store) { return static_cast<Time>(store.events().size()); }

/// The domain just before that event.
inline ValueSet valuesAt(const TrailedStore& store, Time time, VarId x) {
  const Past then(store, time);
  ValueSet values = store.initial(x).intersection({then.minOf(x), then.maxOf(x)});
  Facts holes;
  then.addHoles({x}, then.minOf(x), then.maxOf(x), holes, [](Value /*value*/) { return false; });
  for (const Atom& hole : holes) {
    if (values.contains(hole.value)) values.remove(hole.value);
  }
  return values;
}

/// What some events in a row deduced of their variable: a bound, a value, or each value removed.
inline Facts deducedBy(const TrailedStore& store, Time first, Time last) {
  const Atom& fact = store.events()[first].fact;
  if (fact.relation != Relation::notEqual) return {fact};
  const View x{fact.var};
  Facts removed;
  if (store.isSmall(x.var)) {
    const Past after(store, last + 1);
    Past(store, first).forEachValue(x, [&](Value value) {
      if (!after.contains(x, value)) removed.push_back(x.differs(value));
    });
    return removed;
  }
  for (Time time = first; time <= last; ++time) removed.push_back(store.events()[time].fact);
  return removed;
}

/// Adds the facts on which this one rests, which came to hold at that time.
inline void addCauses(const Propagation& propagation, const Atom& fact, Time time, Facts& causes) {
  const Event& event = propagation.store().events()[time];
  if (const auto inference = inferenceBehind(propagation.store(), fact, event, causes))
    explainInference(propagation, event.reason, *inference, time, causes);
}

/// The user's rule behind a reason, or `FlatModel::noOrigin`.
inline Index ruleBehind(const Propagation& propagation, Reason reason, const Atom& fact) {
  const Network& network = propagation.network();
  if (reason.source >= 0) return network.entries[reason.source].origin;
  if (reason.source == Reason::clause && !propagation.clauses().isLearnt(reason.tag))
    return propagation.clauses().field(reason.tag, Clauses::origin);
  if (reason.source != Reason::implication) return FlatModel::noOrigin;
  for (const Implication& one : network.implications[reason.tag]) {
    if (propagation.store().atomOf(one.implied) == fact) return one.origin;
  }
  return FlatModel::noOrigin;
}

}  // namespace backtrack::csp::detail
