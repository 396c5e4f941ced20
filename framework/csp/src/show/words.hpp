#pragma once

// Facts and sets of values in words.

#include <backtrack/csp/core/past.hpp>
#include <backtrack/printing.hpp>
#include <map>
#include <ranges>
#include <string>

#include "statement/statement.hpp"

namespace backtrack::csp::detail {

/// "a, b and c", where `last` is " and ".
inline std::string joined(const std::vector<std::string>& parts, const char* last) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != &parts.front()) text += &part == &parts.back() ? last : ", ";
    text += part;
  }
  return text;
}

inline std::string prefixed(const char* prefix, const std::string& text) {
  return text.empty() ? "" : prefix + text;
}

/// “a”, or “a” and “b”, or “a”, “b” and 5 more.
inline std::string rulesText(const Statement& statement, const std::vector<Index>& rules) {
  constexpr std::size_t mostNamed = 3;
  std::vector<std::string> parts;
  for (const Index rule :
       rules | std::views::take(rules.size() > mostNamed ? mostNamed - 1 : mostNamed))
    parts.push_back("“" + statement.textOf(rule) + "”");
  if (rules.size() > mostNamed)
    parts.push_back(printing::concat(rules.size() - parts.size(), " more"));
  return joined(parts, " and ");
}

/// "1, 2, 5..9". Of more runs than `most`, those before the last are left out.
inline std::string valuesText(const ValueSet& values, std::size_t most = 32) {
  const std::span<const ValueSet::Run> runs = values.runs();
  std::vector<std::string> parts;
  for (const ValueSet::Run& run : runs) {
    if (parts.size() + 1 < most || &run == &runs.back() || runs.size() <= most) {
      const char* const between = run.last == run.first + 1 ? ", " : "..";
      parts.push_back(printing::concat(run.first));
      if (run.last > run.first) parts.back() += printing::concat(between, run.last);
    } else if (parts.size() + 1 == most) {
      parts.emplace_back("…");
    }
  }
  return joined(parts, ", ");
}

/// "x can be 1, 3 or 4", or for many values "x can be any of 1..90".
inline std::string optionsText(const std::string& name, const ValueSet& values) {
  constexpr Word mostListed = 5;
  if (values.countWithin(values.min(), values.max()) > mostListed) {
    return name + " can be any of " + valuesText(values);
  }
  std::vector<std::string> parts;
  for (const auto [first, last] : values.runs()) {
    for (Value value = first; value <= last; ++value) parts.push_back(printing::concat(value));
  }
  return name + " can be " + joined(parts, " or ");
}

inline ValueSet satisfying(ValueSet values, const Atom& fact) {
  if (values.empty()) return values;
  if (fact.relation != Relation::notEqual) {
    return values.intersection({fact.relation == Relation::atMost ? values.min() : fact.value,
                                fact.relation == Relation::atLeast ? values.max() : fact.value});
  }
  if (values.contains(fact.value)) values.remove(fact.value);
  return values;
}

inline bool isSingle(const ValueSet& values) {
  return !values.empty() && values.min() == values.max();
}

/// A fact that allows just one of the variable's declared values becomes an equation.
inline Atom plainest(const Statement& statement, const Atom& fact) {
  const ValueSet left = satisfying(statement.domains[fact.var - 1], fact);
  return isSingle(left) ? View{fact.var}.equals(left.min()) : fact;
}

inline bool hasName(const Statement& statement, Value value) {
  return value >= 0 && value < std::ssize(statement.valueNames);
}

inline std::string valueText(const Statement& statement, Value value) {
  return hasName(statement, value) ? statement.valueNames[value] : printing::concat(value);
}

/// The values that have names by those, and otherwise as `valuesText` has them.
inline std::string listText(const Statement& statement, const ValueSet& values, const char* last) {
  if (!hasName(statement, values.min()) || !hasName(statement, values.max()))
    return valuesText(values);
  std::vector<std::string> parts;
  for (const auto [first, end] : values.runs()) {
    for (Value value = first; value <= end; ++value) parts.push_back(statement.valueNames[value]);
  }
  return joined(parts, last);
}

/// "x ≠ 1, 2", or "x is not red or green".
inline std::string lossText(const Statement& statement, VarId x, const ValueSet& lost) {
  const bool hasNames = hasName(statement, lost.min()) && hasName(statement, lost.max());
  return statement.nameOf(x) + (hasNames ? " is not " : " ≠ ") + listText(statement, lost, " or ");
}

inline std::string factText(const Statement& statement, const Atom& fact) {
  if (fact.relation == Relation::notEqual)
    return lossText(statement, fact.var, {fact.value, fact.value});
  if (fact.relation == Relation::equal && hasName(statement, fact.value))
    return statement.nameOf(fact.var) + " is " + valueText(statement, fact.value);
  return printing::concat(statement.factOf(fact));
}

/// One fact, or several values that one variable has lost.
inline std::string deductionText(const Statement& statement, const Facts& deduced) {
  if (deduced.size() == 1) return factText(statement, plainest(statement, deduced[0]));
  std::vector<Value> values;
  for (const Atom& fact : deduced) values.push_back(fact.value);
  return lossText(statement, deduced[0].var, ValueSet(std::move(values)));
}

/// "x can be 1 or 3", or "x can be off or on".
inline std::string optionsText(const Statement& statement, VarId x, const ValueSet& values) {
  if (values.empty()) return statement.nameOf(x) + " has no values";
  if (!hasName(statement, values.min()) || !hasName(statement, values.max()))
    return optionsText(statement.nameOf(x), values);
  return statement.nameOf(x) + " can be " + listText(statement, values, " or ");
}

/// What some facts say of one variable beyond its declaration, in as few clauses as can be.
inline std::vector<std::string> clausesOf(const Statement& statement, VarId x, const Facts& facts) {
  const ValueSet& declared = statement.domains[x - 1];
  ValueSet left = declared;
  for (const Atom& fact : facts) left = satisfying(std::move(left), fact);
  if (isSingle(left)) return {factText(statement, View{x}.equals(left.min()))};

  Value least = declared.min();
  Value most = declared.max();
  for (const Atom& fact : facts) {
    if (fact.relation == Relation::atLeast) least = std::max(least, fact.value);
    if (fact.relation == Relation::atMost) most = std::min(most, fact.value);
  }
  std::vector<Value> holes;
  for (const auto [var, relation, value] : facts) {
    const bool isWithin = least <= value && value <= most && declared.contains(value);
    if (relation == Relation::notEqual && isWithin) holes.push_back(value);
  }
  std::vector<std::string> clauses;
  if (least > declared.min()) clauses.push_back(factText(statement, View{x}.atLeast(least)));
  if (most < declared.max()) clauses.push_back(factText(statement, View{x}.atMost(most)));
  if (!holes.empty()) clauses.push_back(lossText(statement, x, ValueSet(holes)));
  return clauses;
}

/// ", since x = 1 and y ≠ 2, 3", or nothing. `others` are further causes, in words already.
inline std::string sinceText(const Statement& statement, const Facts& facts,
                             const std::vector<std::string>& others = {}) {
  constexpr std::size_t mostShown = 12;
  std::map<VarId, Facts> byVariable;
  for (const Atom& fact : facts) byVariable[fact.var].push_back(fact);
  std::vector<std::string> clauses;
  for (const auto& [x, its] : byVariable) {
    std::ranges::move(clausesOf(statement, x, its), std::back_inserter(clauses));
  }
  clauses.insert(clauses.end(), others.begin(), others.end());
  if (clauses.size() > mostShown + 1) {
    clauses[mostShown] = printing::concat(clauses.size() - mostShown, " more");
    clauses.resize(mostShown + 1);
  }
  return clauses.empty() ? "" : ", since " + joined(clauses, " and ");
}

}  // namespace backtrack::csp::detail
