// The members of Commentator that say why a fact holds.

#include "show/commentator.hpp"
#include "show/justification.hpp"

namespace backtrack::csp::detail {

Facts Commentator::inRisingOrder(Facts facts) {
  std::ranges::sort(facts);
  return facts;
}

bool Commentator::isAlwaysTold(const Propagation& propagation, Reason reason) {
  if (reason.source == Reason::clause) return propagation.clauses().isLearnt(reason.tag);
  return reason.source == Reason::decision || reason.source == Reason::allDecisions ||
         reason.source == Reason::axiom;
}

Commentator::Source Commentator::sourceOf(const Propagation& propagation, Reason reason,
                                          const Atom& fact) const {
  const auto learnt = [](std::size_t number) {
    return Source{printing::concat("learnt clause ", number), FlatModel::noOrigin, number, true};
  };
  if (reason.source == Reason::axiom) {
    for (const auto& [clause, number] : clauses_) {
      if (clause.size() != 1 || clause[0].var != fact.var) continue;
      if (clause[0] == fact || propagation.store().isBoolean(fact.var)) return learnt(number);
    }
    return {"the need for a better solution"};
  }
  if (reason.source == Reason::allDecisions) return {"all the decisions and the search so far"};
  if (reason.source == Reason::ring) return {"a ring of sums"};
  if (reason.source == Reason::clause && propagation.clauses().isLearnt(reason.tag)) {
    Facts facts;
    for (const Literal literal : propagation.clauses().literals(reason.tag))
      facts.push_back(propagation.store().atomOf(literal));
    const auto found = clauses_.find(inRisingOrder(std::move(facts)));
    if (found != clauses_.end()) return learnt(found->second);
    return {"a clause that another search has learnt", FlatModel::noOrigin, 0, true};
  }
  const Index rule = ruleBehind(propagation, reason, fact);
  if (rule == FlatModel::noOrigin) return {"what presolve made of the rules"};
  return {rulesText(statement_, {rule}), rule};
}

/// What the source deduced at that time, or with nothing deduced its conflict, in words.
Remark Commentator::blame(const Propagation& propagation, const Source& source,
                          const Facts& deduced, Facts causes, Time time) const {
  const TrailedStore& store = propagation.store();
  // A rule's private variables mean nothing to a reader, so their causes stand in for them.
  Facts shown;
  bool needsOthers = false;
  for (std::set<Atom> seen; !causes.empty();) {
    const Atom cause = causes.back();
    causes.pop_back();
    const Time since = store.stampOf(cause).time;
    if (since < 0 || since >= time || !seen.insert(cause).second) continue;
    const bool isOwnWork = !source.isLearnt && !words_.hasMeaning(cause.var) &&
                           !isAlwaysTold(propagation, store.events()[since].reason);
    isOwnWork ? addCauses(propagation, cause, since, causes) : shown.push_back(cause);
    const Event& event = store.events()[since];
    needsOthers |= isOwnWork && ruleBehind(propagation, event.reason, event.fact) != source.rule;
  }

  const std::set<VarId> none;
  const bool hasRule = source.rule != FlatModel::noOrigin;
  const std::set<VarId>& scope = hasRule ? layout_.variablesOf(source.rule) : none;
  Facts own;
  for (const Atom& fact : deduced) {
    if (const auto users = words_.asUsers(fact, scope)) own.push_back(*users);
  }
  const auto isOutside = [&](const Atom& fact) {
    const auto users = words_.asUsers(fact, scope);
    return hasRule && users && !scope.contains(users->var);
  };
  needsOthers |= std::ranges::any_of(shown, isOutside) || std::ranges::any_of(deduced, isOutside);
  const Justification justification(statement_, words_.before(store, time));
  std::string argument;
  if (deduced.empty()) argument = justification.forConflict(source.rule);
  if (!own.empty()) argument = justification.forDeduction(source.rule, own);
  // Two terms of a sum cancel where another rule makes one the rest of the other.
  const auto isBound = [](const Atom& fact) {
    return fact.relation == Relation::atMost || fact.relation == Relation::atLeast;
  };
  needsOthers |= argument.empty() && std::ranges::any_of(shown, isBound) && words_.joinsAny(scope);
  const std::string rules = source.text + (hasRule && needsOthers ? " with other rules" : "");

  const Location places = layout_.homesOf(words_.shownWith(shown));
  Remark remark;
  if (deduced.empty()) {
    remark = Layout::remarkAt(rules + " cannot hold", places);
  } else {
    remark = remarkOn(deduced[0]);
    if (!own.empty()) {
      const ValueSet after = words_.before(store, time + 1)(own[0].var);
      const ValueSet before = words_.before(store, time)(own[0].var);
      const auto isLost = [&](Value value) {
        return before.contains(value) && !after.contains(value);
      };
      if (!statement_.draw) remark = layout_.remarkOn(own[0].var, "", isLost);
      remark.text = deductionText(statement_, own);
    }
    remark.text += ", by " + rules;
    remark.causes = places;
  }
  remark.text += words_.since(shown, scope);
  remark.detail = prefixed(": ", argument);
  if (hasRule) remark.rule = layout_.scopeOf({source.rule});
  return remark;
}

}  // namespace backtrack::csp::detail
