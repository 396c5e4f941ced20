#include "core/reasons.hpp"

#include <set>

namespace backtrack::csp::detail {
namespace {

bool isBound(const Atom& atom) {
  return atom.relation == Relation::atMost || atom.relation == Relation::atLeast;
}

/// Adds why a bound went past the one that was asked for, or the one before: the holes between.
void addSkippedHoles(const TrailedStore& store, const Atom& bound, const Event& event,
                     Facts& facts) {
  const bool rises = bound.relation == Relation::atLeast;
  const Value before = rises ? event.before.min : event.before.max;
  const Value from = event.fact.relation == bound.relation ? event.fact.value : before;
  facts.push_back({bound.var, bound.relation, from});
  const ValueSet& values = store.initial(bound.var);
  const Value last = rises ? bound.value - 1 : from;
  for (Value value = rises ? from : bound.value + 1; value <= last; ++value) {
    value = values.next(value);
    if (value <= last) facts.push_back({bound.var, Relation::notEqual, value});
  }
}

}  // namespace

Index rankWithin(const TrailedStore& store, const Atom& atom, const Event& event) {
  const bool removed = atom.relation == Relation::notEqual && event.fact.relation == atom.relation;
  if (store.isBoolean(atom.var) || removed || atom == event.fact) return 0;
  return isBound(atom) ? 1 : 2;
}

std::optional<Inference> inferenceBehind(const TrailedStore& store, const Atom& atom,
                                         const Event& event, Facts& facts) {
  const Atom& fact = event.fact;
  if (rankWithin(store, atom, event) == 0) {
    const Atom& deduced = store.isBoolean(atom.var) ? fact : atom;
    return Inference{deduced, event.reason.tag, deduced.value};
  }
  const View x{atom.var};
  if (fact.relation == Relation::equal) {
    facts.push_back(fact);
    return std::nullopt;
  }
  if (atom.relation == Relation::equal) {
    facts.insert(facts.end(), {x.atLeast(atom.value), x.atMost(atom.value)});
  } else if (atom.relation == Relation::notEqual) {
    const bool rose = fact.relation == Relation::atLeast;
    facts.push_back(rose ? x.atLeast(atom.value + 1) : x.atMost(atom.value - 1));
  } else if (fact.relation != atom.relation || !holdsThroughout(atom, fact.value, fact.value)) {
    addSkippedHoles(store, atom, event, facts);
  } else if (event.reason.source >= 0) {
    return Inference{fact, event.reason.tag, atom.value};
  } else {
    facts.push_back(fact);
  }
  return std::nullopt;
}

void explainInference(const Propagation& propagation, Reason reason, const Inference& inference,
                      Time time, Facts& facts) {
  const TrailedStore& store = propagation.store();
  switch (reason.source) {
    case Reason::decision:
    case Reason::axiom: break;
    case Reason::ring: Past(store, time).addStated(reason.tag, facts); break;
    case Reason::implication: facts.push_back(store.literals().atom({reason.tag})); break;
    case Reason::clause:
      for (const Literal literal : propagation.clauses().literals(reason.tag).subspan(1)) {
        facts.push_back(store.literals().atom(!literal));
      }
      break;
    case Reason::allDecisions:
      for (Index level = 1; level <= store.level(); ++level) {
        if (static_cast<Time>(store.firstEventOf(level)) >= time) break;
        facts.push_back(store.events()[store.firstEventOf(level)].fact);
      }
      break;
    default: {
      const Network& network = propagation.network();
      const Propagator& propagator = *network.entries[reason.source].propagator;
      Inference whole{inference.fact, inference.tag, inference.needed,
                      network.scopes[reason.source]};
      if (!propagation.isDistrusted(reason.source))
        return propagator.explain(Past(store, time), whole, facts);
      whole.tag = 0;
      propagator.Propagator::explain(Past(store, time), whole, facts);
    }
  }
}

std::vector<Index> levelsBehind(const Propagation& propagation, const Atom& fact) {
  const TrailedStore& store = propagation.store();
  std::set<Index> levels;
  std::set<Atom> seen;
  for (Facts pending{fact}; !pending.empty();) {
    const Atom atom = pending.back();
    pending.pop_back();
    const auto [time, level] = store.stampOf(atom);
    if (level == 0 || !seen.insert(atom).second) continue;
    const Event& event = store.events()[time];
    const auto inference = inferenceBehind(store, atom, event, pending);
    if (!inference) continue;
    if (event.reason.source == Reason::decision) levels.insert(level);
    explainInference(propagation, event.reason, *inference, time, pending);
  }
  return {levels.begin(), levels.end()};
}

void explainConflict(const Propagation& propagation, Facts& facts) {
  const TrailedStore& store = propagation.store();
  const Conflict& conflict = store.conflict();
  const auto now = static_cast<Time>(store.events().size());
  const auto explain = [&](const Atom& fact, Value needed) {
    explainInference(propagation, conflict.reason, {fact, conflict.reason.tag, needed}, now, facts);
  };
  const Atom fact = conflict.fact;
  const View x{fact.var};
  if (conflict.reason.source < 0 || fact.relation == Relation::equal) {
    facts.push_back(!fact);
    explain(fact, fact.value);
  } else if (fact.relation == Relation::atLeast) {
    facts.push_back(x.atMost(store.max(x)));
    explain(fact, store.max(x) + 1);
  } else if (fact.relation == Relation::atMost) {
    facts.push_back(x.atLeast(store.min(x)));
    explain(fact, store.min(x) - 1);
  } else {
    Past(store, now).addDomain(x, facts);
    store.forEachValue(x, [&](Value value) { explain(x.differs(value), value); });
  }
}

}  // namespace backtrack::csp::detail
