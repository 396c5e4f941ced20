#include "builtins.hpp"

#include <cmath>
#include <map>

#include "arguments.hpp"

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
  const auto terms = a.array(1);
  const auto weights = a.integers(0);
  const FlatModel& flat = a.flat();
  const auto sizeOf = [&](const Term& x) {
    return static_cast<double>(flat.maxOf(x)) - static_cast<double>(flat.minOf(x)) + 1;
  };
  const auto isSmall = [](std::int64_t value) { return std::abs(value) < 1 << 24; };
  const auto isPlain = [&](const Term& x) {
    return isSmall(flat.minOf(x)) && isSmall(flat.maxOf(x));
  };
  if (a.consistency() != Consistency::domain || terms.size() != 3 || weights.size() != 3 ||
      !std::ranges::all_of(terms, isPlain) || !std::ranges::all_of(weights, isSmall) ||
      std::ranges::count(weights, 0) > 0 || !isSmall(a.integer(2))) {
    return linear(a) == a.number(2);
  }
  const auto z = std::ranges::max_element(terms, {}, sizeOf) - terms.begin();
  const auto x = (z + 1) % 3;
  const auto y = (z + 2) % 3;
  if (sizeOf(terms[x]) * sizeOf(terms[y]) > mostRows || sizeOf(terms[x]) > mostRows)
    return linear(a) == a.number(2);
  std::vector<std::vector<int>> rows;
  std::vector<int> row(3);
  for (row[x] = static_cast<int>(flat.minOf(terms[x])); row[x] <= flat.maxOf(terms[x]); ++row[x]) {
    for (row[y] = static_cast<int>(flat.minOf(terms[y])); row[y] <= flat.maxOf(terms[y]);
         ++row[y]) {
      const std::int64_t rest = a.integer(2) - weights[x] * row[x] - weights[y] * row[y];
      row[z] = static_cast<int>(rest / weights[z]);
      if (row[z] * weights[z] == rest) rows.push_back(row);
    }
  }
  return csp::table(a.variables(1), std::move(rows));
}

/// The largest base, in size, whose power the result can be.
std::int64_t largestBase(A a, std::int64_t exponent) {
  const Term& z = a.scalar(2);
  const double largest =
      std::clamp(static_cast<double>(std::max(-a.flat().minOf(z), a.flat().maxOf(z))), 1.0, 4.7e18);
  return static_cast<std::int64_t>(std::pow(largest, 1.0 / static_cast<double>(exponent)) + 1e-4);
}

/// A power as a product. The base is held to where the result can be, so that it cannot overflow.
Condition repeatedProduct(A a, std::int64_t exponent) {
  const Expr x = a.number(0);
  const std::int64_t root = largestBase(a, exponent);
  const bool fits = a.flat().minOf(a.scalar(0)) >= -root && a.flat().maxOf(a.scalar(0)) <= root;
  const Expr base = fits ? x : csp::min({csp::max({x, -root}), root});
  Expr product = base;
  for (std::int64_t factors = 1; factors < exponent; ++factors) product *= base;
  return fits ? a.number(2) == product : base == x && a.number(2) == product;
}

/// A negative exponent means `1 div pow(x, -y)`.
Condition power(A a) {
  const Expr x = a.number(0);
  const Expr y = a.number(1);
  const Expr z = a.number(2);
  const FlatModel& flat = a.flat();
  std::vector<Condition> cases{y == 0 && z == 1,
                               y == 1 && z == x,
                               y < 0 && csp::abs(x) > 1 && z == 0,
                               y > 0 && x == 0 && z == 0,
                               csp::abs(x) == 1 && y % 2 == 0 && z == 1,
                               csp::abs(x) == 1 && y % 2 != 0 && z == x};
  for (auto exponent = std::max<std::int64_t>(flat.minOf(a.scalar(1)), 2);
       exponent <= flat.maxOf(a.scalar(1)) && largestBase(a, exponent) >= 2; ++exponent) {
    cases.push_back(y == exponent && repeatedProduct(a, exponent));
  }
  return csp::anyOf(cases);
}

Condition fixedPower(A a) {
  const std::int64_t exponent = a.integer(1);
  return exponent >= 2 && largestBase(a, exponent) >= 2 ? repeatedProduct(a, exponent) : power(a);
}

Condition clause(A a) {
  std::vector<Condition> options = a.conditions(0);
  for (const Condition& negative : a.conditions(1)) options.push_back(!negative);
  return csp::anyOf(options);
}

Condition parity(A a) {
  Condition odd = false;
  for (const Condition& next : a.conditions(0)) odd = odd != next;
  return odd;
}

Condition membership(A a) { return Variables::within(a.number(0), a.set(1)); }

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

Condition table(A a) {
  const std::size_t width = a.array(0).size();
  std::vector<std::vector<int>> rows;
  for (const std::int64_t value : a.integers(1)) {
    if (rows.empty() || rows.back().size() == width) rows.emplace_back().reserve(width);
    rows.back().push_back(a.narrowed(1, value));
  }
  return csp::table(a.variables(0), std::move(rows));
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

struct Builtin {
  std::size_t arity;
  Condition (*condition)(A);
  bool hasResult = false;  // one more argument may give the condition's truth, as with `_reif`
};

using Builtins = std::map<std::string_view, Builtin>;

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
      {"int_pow_fixed", {3, fixedPower}},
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
  };
}

Condition conditionOf(const Constraint& constraint, A arguments) {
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

}  // namespace

void require(const Constraint& constraint, const FlatModel& flat, Variables& variables,
             csp::Model& model) {
  try {
    model.require(conditionOf(constraint, Arguments(constraint, flat, variables, model)));
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& refusal) {
    throw Error(constraint.line, concat(constraint.name, ": ", refusal.what()));
  }
}

}  // namespace backtrack::flatzinc
