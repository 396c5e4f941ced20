#include "builtins.hpp"

#include <backtrack/csp/graph.hpp>
#include <unordered_map>

#include "saturating.hpp"
#include "schedules.hpp"

namespace backtrack::flatzinc {
namespace {

using csp::Condition;
using csp::Expr;
using Consistency = Constraint::Consistency;
using A = const Arguments&;

Expr linear(A a) { return csp::sum(a.integers(0), a.numbers(1)); }

/// `:: domain` asks for holes to pass through a sum, which is how MiniZinc indexes a matrix.
Condition equation(A a) {
  constexpr double mostRows = 20'000;
  if (a.consistency() != Consistency::domain) return linear(a) == a.number(2);
  const auto terms = a.array(1);
  const auto weights = a.integers(0);
  const Variables& known = a.known();
  const auto sizeOf = [&](const Term& x) {
    return static_cast<double>(known.maxOf(x)) - static_cast<double>(known.minOf(x)) + 1;
  };
  const auto isSmall = [](std::int64_t value) { return std::abs(value) < 1 << 24; };
  const auto isPlain = [&](const Term& x) {
    return isSmall(known.minOf(x)) && isSmall(known.maxOf(x));
  };
  if (terms.size() != 3 || weights.size() != 3 || !std::ranges::all_of(terms, isPlain) ||
      !std::ranges::all_of(weights, isSmall) || std::ranges::count(weights, 0) > 0 ||
      !isSmall(a.integer(2))) {
    return linear(a) == a.number(2);
  }
  const auto z = std::ranges::max_element(terms, {}, sizeOf) - terms.begin();
  const auto x = (z + 1) % 3;
  const auto y = (z + 2) % 3;
  if (sizeOf(terms[x]) * sizeOf(terms[y]) > mostRows || sizeOf(terms[x]) > mostRows)
    return linear(a) == a.number(2);
  std::vector<std::vector<int>> rows;
  std::vector<int> row(3);
  for (row[x] = static_cast<int>(known.minOf(terms[x])); row[x] <= known.maxOf(terms[x]);
       ++row[x]) {
    for (row[y] = static_cast<int>(known.minOf(terms[y])); row[y] <= known.maxOf(terms[y]);
         ++row[y]) {
      const std::int64_t rest = a.integer(2) - weights[x] * row[x] - weights[y] * row[y];
      row[z] = static_cast<int>(rest / weights[z]);
      if (row[z] * weights[z] == rest) rows.push_back(row);
    }
  }
  return csp::table(a.variables(1), std::move(rows));
}

/// It is exact, since no variable reaches the value at which the function saturates.
Condition power(A a) {
  const Expr x = a.number(0);
  const Expr y = a.number(1);
  const Condition equation = a.number(2) == saturatingPower(x, y);
  return a.known().minOf(a.scalar(1)) >= 0 ? equation : equation && (x != 0 || y >= 0);
}

Condition clause(A a) {
  std::vector<Condition> options = a.conditions(0);
  for (const Term& negative : a.booleans(1)) options.push_back(a.known().negation(negative));
  return csp::anyOf(std::move(options));
}

Condition parity(A a) {
  Condition odd = false;
  for (const Condition& next : a.conditions(0)) odd = odd != next;
  return odd;
}

Condition membership(A a) { return a.known().within(a.number(0), a.set(1)); }

/// As a list of values, a false membership removes them too.
Condition reifiedMembership(A a) {
  constexpr std::uint64_t mostListed = 64;
  const auto runs = a.set(1);
  const Condition holds = a.condition(2);
  Condition rule = holds == membership(a);
  if (runs.size() <= 2 ||
      static_cast<std::uint64_t>(runs.back().value) - runs.front().value > mostListed)
    return rule;
  std::vector<Condition> options;
  for (std::size_t run = 0; run < runs.size(); run += 2) {
    for (auto value = runs[run].value; value <= runs[run + 1].value; ++value)
      options.push_back(a.number(0) == value);
  }
  return rule && holds == csp::anyOf(options);
}

Condition element(A a) { return a.number(2) == csp::element(a.numbers(1), a.number(0) - 1); }

Condition allDifferent(A a) {
  if (a.consistency() == Consistency::unstated) return csp::allDifferent(a.numbers(0));
  return csp::allDifferent(a.numbers(0), a.consistency() == Consistency::domain
                                             ? csp::Strength::domain
                                             : csp::Strength::bounds);
}

/// csp::table takes only ints, so a row with a larger value is an alternative to it.
Condition table(A a) {
  const auto variables = a.array(0);
  const auto values = a.constants(1);
  if (variables.empty() ? !values.empty() : values.size() % variables.size() != 0)
    a.refuse(1, "whole rows");
  const auto isInt = [](const Term& value) { return std::in_range<int>(value.value); };
  std::vector<std::vector<int>> rows;
  std::vector<Condition> options;
  for (std::size_t start = 0; start < values.size(); start += variables.size()) {
    const auto row = values.subspan(start, variables.size());
    if (std::ranges::all_of(row, isInt)) {
      rows.emplace_back().reserve(row.size());
      for (const Term& value : row) rows.back().push_back(static_cast<int>(value.value));
    } else if (std::ranges::equal(variables, row, [&](const Term& x, const Term& value) {
                 return a.known().minOf(x) <= value.value && value.value <= a.known().maxOf(x);
               })) {
      std::vector<Condition> matches;
      for (std::size_t column = 0; column < row.size(); ++column)
        matches.push_back(a.known().number(variables[column]) == a.known().number(row[column]));
      options.push_back(csp::allOf(matches));
    }
  }
  options.push_back(csp::table(a.variables(0), std::move(rows)));
  return options.size() == 1 ? options[0] : csp::anyOf(options);
}

/// MiniZinc counts states from 1, and its state 0 rejects.
Condition regularOver(A a, int firstSymbol, int lastSymbol) {
  const std::vector<std::int64_t> targets = a.integers(3);
  const std::int64_t states = a.narrowed(1, a.integer(1));
  const std::int64_t symbols = std::int64_t{lastSymbol} - firstSymbol + 1;
  if (states < 1 || symbols < 1 || states * symbols != std::ssize(targets))
    a.refuse(3, "a target for each state and symbol");
  const auto stateOf = [&](std::size_t place, std::int64_t state) {
    return a.narrowed(place, state - 1);
  };
  csp::Automaton automaton{static_cast<int>(states), stateOf(4, a.integer(4))};
  for (int index = 0; index < std::ssize(targets); ++index) {
    if (targets[index] == 0) continue;
    automaton.transitions.push_back({static_cast<int>(index / symbols),
                                     static_cast<int>(firstSymbol + index % symbols),
                                     stateOf(3, targets[index])});
  }
  const auto runs = a.set(5);
  for (std::size_t run = 0; run < runs.size(); run += 2) {
    const std::int64_t last = std::min(runs[run + 1].value, states);
    for (auto state = std::max<std::int64_t>(runs[run].value, 1); state <= last; ++state)
      automaton.accepting.push_back(stateOf(5, state));
  }
  return csp::regular(a.numbers(0), std::move(automaton));
}

Condition regular(A a) { return regularOver(a, 1, a.narrowed(2, a.integer(2))); }

Condition regularOverRange(A a) {
  const auto runs = a.set(2);
  if (runs.size() != 2) a.refuse(2, "a range");
  return regularOver(a, a.narrowed(2, runs[0].value), a.narrowed(2, runs[1].value));
}

Condition connected(A a) {
  a.checkAsLong(0, {1, 3});
  const std::vector<std::int64_t> from = a.integers(0);
  const std::vector<std::int64_t> to = a.integers(1);
  csp::Graph graph{static_cast<int>(a.array(2).size())};
  for (std::size_t index = 0; index < from.size(); ++index)
    graph.edges.emplace_back(a.narrowed(0, from[index]), a.narrowed(1, to[index]));
  return csp::connected(std::move(graph), a.conditions(2), a.conditions(3));
}

struct Builtin {
  std::size_t arity;
  Condition (*condition)(A);
  bool hasResult = false;  // one more argument may give the condition's truth, as with `_reif`
};

using Builtins = std::unordered_map<std::string_view, Builtin>;

Builtins allBuiltins() {
  const Builtin equal{2, [](A a) { return a.number(0) == a.number(1); }};
  const Builtin differ{2, [](A a) { return a.number(0) != a.number(1); }, true};
  const Builtin atMost{2, [](A a) { return a.number(0) <= a.number(1); }};
  const Builtin less{2, [](A a) { return a.number(0) < a.number(1); }};
  const Builtin sumAtMost{3, [](A a) { return linear(a) <= a.number(2); }};
  // A function's result stands on the left, where the solver computes straight into it.
  return {
      {"int_eq", equal},
      {"bool_eq", equal},
      {"bool2int", equal},
      {"int_ne", {2, differ.condition}},
      {"bool_not", {2, differ.condition}},
      {"bool_xor", differ},
      {"int_le", atMost},
      {"bool_le", atMost},
      {"int_lt", less},
      {"bool_lt", less},
      {"int_lin_le", sumAtMost},
      {"bool_lin_le", sumAtMost},
      {"int_lin_eq", {3, equation}},
      {"bool_lin_eq", {3, [](A a) { return a.number(2) == linear(a); }}},
      {"int_lin_ne", {3, [](A a) { return linear(a) != a.number(2); }}},
      {"int_abs", {2, [](A a) { return a.number(1) == csp::abs(a.number(0)); }}},
      {"int_plus", {3, [](A a) { return a.number(2) == a.number(0) + a.number(1); }}},
      {"int_times", {3, [](A a) { return a.number(2) == a.number(0) * a.number(1); }}},
      {"int_div", {3, [](A a) { return a.number(2) == a.number(0) / a.number(1); }}},
      {"int_mod", {3, [](A a) { return a.number(2) == a.number(0) % a.number(1); }}},
      {"int_max",
       {3,
        [](A a) {
          return a.number(2) == csp::max({a.number(0), a.number(1)});
        }}},
      {"int_min",
       {3,
        [](A a) {
          return a.number(2) == csp::min({a.number(0), a.number(1)});
        }}},
      {"int_pow", {3, power}},
      {"int_pow_fixed", {3, power}},
      {"array_int_maximum", {2, [](A a) { return a.number(0) == csp::max(a.numbers(1)); }}},
      {"array_int_minimum", {2, [](A a) { return a.number(0) == csp::min(a.numbers(1)); }}},
      {"array_int_element", {3, element}},
      {"array_var_int_element", {3, element}},
      {"array_bool_element", {3, element}},
      {"array_var_bool_element", {3, element}},
      {"set_in", {2, membership}},
      {"set_in_reif", {3, reifiedMembership}},
      {"bool_and", {2, [](A a) { return a.condition(0) && a.condition(1); }, true}},
      {"bool_or", {2, [](A a) { return a.condition(0) || a.condition(1); }, true}},
      {"array_bool_and", {1, [](A a) { return csp::allOf(a.conditions(0)); }, true}},
      {"array_bool_or", {1, [](A a) { return csp::anyOf(a.conditions(0)); }, true}},
      {"array_bool_xor", {1, parity}},
      {"bool_clause", {2, clause}},
      {"fzn_all_different_int", {1, allDifferent}},
      {"fzn_count_eq",
       {3, [](A a) { return a.number(2) == csp::count(a.numbers(0), a.number(1)); }}},
      {"backtrack_table_int", {2, table}},
      {"backtrack_table_bool", {2, table}},
      {"backtrack_regular", {6, regular}},
      {"backtrack_regular_set", {6, regularOverRange}},
      {"backtrack_inverse",
       {4,
        [](A a) { return csp::inverse(a.numbers(0, a.integer(3)), a.numbers(2, a.integer(1))); }}},
      {"backtrack_circuit", {2, [](A a) { return csp::circuit(a.numbers(0, a.integer(1))); }}},
      {"backtrack_subcircuit",
       {2, [](A a) { return csp::subcircuit(a.numbers(0, a.integer(1))); }}},
      {"backtrack_connected", {4, connected}},
      {"backtrack_no_overlap", {3, noOverlapOf}},
      {"backtrack_cumulative", {5, cumulativeOf}},
      {"backtrack_diffn", {4, diffnOf}},
  };
}

}  // namespace

Condition conditionOf(const Constraint& constraint, const Arguments& arguments) {
  static const Builtins builtins = allBuiltins();
  const std::string_view name = constraint.name;
  auto found = builtins.find(name);
  const bool hasSuffix =
      found == builtins.end() && (name.ends_with("_reif") || name.ends_with("_imp"));
  if (hasSuffix) found = builtins.find(name.substr(0, name.rfind('_')));
  if (found == builtins.end()) {
    const bool isFloat = name.find("float") != std::string_view::npos;
    throw Error(constraint.line,
                concat(name, isFloat ? " needs floats, and Backtrack has none"
                                     : " is not a constraint that Backtrack knows"));
  }
  const auto [arity, condition, hasResult] = found->second;
  const std::size_t given = constraint.arguments.size();
  if (given != arity + (hasSuffix || (hasResult && given > arity) ? 1 : 0)) {
    throw Error(constraint.line, concat(name, " takes ", arity + (hasSuffix || hasResult ? 1 : 0),
                                        " arguments, not ", given));
  }
  if (given == arity) return condition(arguments);
  const Condition truth = arguments.condition(arity);
  if (name.ends_with("_imp")) return !truth || condition(arguments);
  if (arguments.scalar(arity).kind == Term::Kind::variable) return truth == condition(arguments);
  return arguments.integer(arity) != 0 ? condition(arguments) : !condition(arguments);
}

}  // namespace backtrack::flatzinc
