#pragma once

// Seeded random models, each with an evaluator that shares no code with the solver.

#include <backtrack/csp.hpp>
#include <functional>
#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "csp/checkers.hpp"
#include "csp/own_rules.hpp"

namespace support {

namespace csp = backtrack::csp;
using Values = std::vector<int>;
using Number = std::optional<std::int64_t>;  // nothing where it is undefined

struct Term {
  csp::Expr expr;
  std::function<Number(const Values&)> value;
};

struct Rule {
  csp::Condition condition;
  std::function<bool(const Values&)> holds;
};

enum class Kind {
  comparison,
  sum,
  allDifferent,
  table,
  satisfies,
  regular,
  inverse,
  circuit,
  own,
  graph,
  schedule,
  logic,
  any
};

class RandomModel {
 public:
  RandomModel(std::uint64_t seed, Kind kind, int variables = 5, int rules = 3) : random_(seed) {
    const bool indices = kind == Kind::inverse || kind == Kind::circuit || kind == Kind::regular ||
                         kind == Kind::graph || kind == Kind::schedule;
    for (int count = between(2, variables); count > 0; --count) addVariable(indices);
    while (vars.size() < 7 && chance(3)) addDefinedVariable();
    for (int index = 0, count = between(1, rules); index < count; ++index) {
      Rule made = kind == Kind::any || (index > 0 && chance(3)) ? rule(2) : ruleOf(kind, 2);
      if (index > 0 && chance(4)) made = either(made, rule(1));
      model.require(made.condition);
      rules_.push_back(made);
    }
  }

  struct Planted {
    int variables;
    int rules;
  };

  /// Many loose rules that `planted` keeps to, so that a search has dead ends to learn from.
  RandomModel(std::uint64_t seed, Planted size) : random_(seed) {
    for (int count = 0; count < size.variables; ++count) {
      const int values = between(2, 5);
      domains_.emplace_back(values);
      std::iota(domains_.back().begin(), domains_.back().end(), 0);
      vars.push_back(model.var(domains_.back()));
      planted.push_back(between(0, values - 1));
    }
    while (std::ssize(rules_) < size.rules) {
      const bool loose = !chance(20);
      const Kind kind = chance(4) ? Kind::own : static_cast<Kind>(between(1, 5));
      Rule made = loose ? comparison(chance(10) ? 1 : 0) : ruleOf(kind, 1);
      for (int more = loose ? 3 : 0; more > 0; --more) made = either(made, comparison(0));
      if (!made.holds(planted)) continue;
      model.require(made.condition);
      rules_.push_back(made);
    }
  }

  bool satisfies(const Values& values) const {
    return std::ranges::all_of(rules_, [&](const Rule& made) { return made.holds(values); });
  }

  /// In lexicographic order.
  std::vector<Values> bruteForce() const {
    std::vector<Values> found;
    Values values;
    const std::function<void()> extend = [&] {
      if (values.size() == vars.size()) {
        if (satisfies(values)) found.push_back(values);
        return;
      }
      for (const int value : domains_[values.size()]) {
        values.push_back(value);
        extend();
        values.pop_back();
      }
    };
    extend();
    return found;
  }

  csp::Strategy strategy() {
    const auto order = [&] { return static_cast<csp::VariableOrder>(between(0, 5)); };
    const auto values = [&] { return static_cast<csp::ValueOrder>(between(0, 11)); };
    return {{{someVars(between(0, 3)), order(), values()}},
            order(),
            values(),
            static_cast<csp::Strength>(between(0, 2)),
            random_.next()};
  }

  Term term(int depth) {
    if (!shared_.empty() && chance(8))
      return shared_[between(0, static_cast<int>(shared_.size()) - 1)];
    return depth == 0 || chance(3) ? leaf() : shared_.emplace_back(compound(depth - 1));
  }

  Rule rule(int depth) {
    if (!booleans_.empty() && chance(5)) return booleans_[random_.below(booleans_.size())];
    if (depth == 0 || chance(3)) return comparison(depth);
    return ruleOf(chance(3) ? Kind::logic : static_cast<Kind>(between(1, 10)), depth);
  }

  csp::Model model;
  std::vector<csp::Var> vars;
  Values planted;

 private:
  using Numbers = std::vector<std::int64_t>;

  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  bool chance(int oneIn) { return random_.below(oneIn) == 0; }

  /// One variable of each layout: two values, a word, several words, and bounds with holes.
  void addVariable(bool index) {
    std::set<int> values;
    const int spread = std::array{1, 1, 1, 1, 1, 37, 1500}[between(0, 6)];
    const int least = index ? between(-1, 0) : between(-3, 2);
    const int count = chance(4) ? 2 : between(1, 6);
    for (int step = 0; step < count; ++step) {
      if (step == 0 || !chance(6)) values.insert(least + step * (step > 2 ? spread : 1));
    }
    domains_.emplace_back(values.begin(), values.end());
    if (spread == 1 || chance(2)) {
      vars.push_back(model.var(domains_.back()));
      return;
    }
    // The same values, left to be found in a huge range.
    const csp::Var x = vars.emplace_back(model.var(-20'000, 20'000));
    std::vector<csp::Condition> options;
    for (const int value : values) options.push_back(x == value);
    model.require(csp::anyOf(options) && x > least - 2 && x <= *values.rbegin() + 2);
    for (auto above = std::next(values.begin()); above != values.end(); ++above) {
      model.require(x <= *std::prev(above) + 1 || x >= *above - 1);
    }
  }

  /// One that presolve can replace, most of the time.
  void addDefinedVariable() {
    const Term old = variable(between(0, static_cast<int>(vars.size()) - 1));
    const int k = between(-1, 2);
    const std::array meanings{
        apply(old.expr + k, {old}, [k](const Numbers& n) { return n[0] + k; }),
        apply(k - old.expr, {old}, [k](const Numbers& n) { return k - n[0]; }),
        truthOf(compare(old, constant(k))), truthOf(compare(old, constant(k)))};
    const bool isBoolean = chance(2);
    domains_.push_back(isBoolean ? Values{0, 1} : Values{-1, 0, 1, 3});
    const csp::Bool b = isBoolean ? model.boolean() : csp::Bool();
    vars.push_back(isBoolean ? csp::Var(b) : model.var(domains_.back()));
    const Term fresh = variable(static_cast<int>(vars.size()) - 1);
    if (isBoolean)
      booleans_.push_back(test(b, {fresh}, [](const Numbers& n) { return n[0] == 1; }));
    const Term& meaning = meanings[between(0, 3)];
    const bool differs = chance(4);
    rules_.push_back(test(differs ? fresh.expr != meaning.expr : fresh.expr == meaning.expr,
                          {fresh, meaning},
                          [differs](const Numbers& n) { return (n[0] != n[1]) == differs; }));
    model.require(rules_.back().condition);
  }

  std::vector<csp::Var> someVars(int count, std::vector<int>* places = nullptr) {
    std::vector<csp::Var> chosen;
    for (; count > 0; --count) {
      const int place = between(0, static_cast<int>(vars.size()) - 1);
      chosen.push_back(vars[place]);
      if (places) places->push_back(place);
    }
    return chosen;
  }

  Term variable(int place) const {
    return {vars[place], [place](const Values& values) { return values[place]; }};
  }

  Term leaf() {
    if (!chance(5)) return variable(between(0, static_cast<int>(vars.size()) - 1));
    return constant(between(-3, 4));
  }

  /// Mostly different variables, since repeats would make most of these constraints false.
  std::vector<Term> operands(int count, int depth) {
    std::vector<Term> terms;
    const int first = between(0, 999);
    for (int index = 0; index < count; ++index) {
      terms.push_back(chance(5) ? term(depth)
                                : variable((first + index) % static_cast<int>(vars.size())));
    }
    return terms;
  }

  static std::vector<csp::Expr> exprsOf(const std::vector<Term>& terms) {
    std::vector<csp::Expr> exprs;
    for (const Term& part : terms) exprs.push_back(part.expr);
    return exprs;
  }

  static Term apply(const csp::Expr& expr, const std::vector<Term>& parts,
                    const std::function<Number(const Numbers&)>& function) {
    return {expr, [parts, function](const Values& values) -> Number {
              Numbers numbers;
              for (const Term& part : parts) {
                const Number number = part.value(values);
                if (!number) return std::nullopt;
                numbers.push_back(*number);
              }
              return function(numbers);
            }};
  }

  static Rule test(const csp::Condition& condition, const std::vector<Term>& parts,
                   const std::function<bool(const Numbers&)>& predicate) {
    const Term truth = apply(0, parts, predicate);
    return {condition, [truth](const Values& values) { return truth.value(values) == 1; }};
  }

  static Term truthOf(const Rule& made) {
    return {made.condition, [made](const Values& values) { return made.holds(values) ? 1 : 0; }};
  }

  static Rule either(const Rule& a, const Rule& b) {
    return {a.condition || b.condition,
            [a, b](const Values& values) { return a.holds(values) || b.holds(values); }};
  }

  Term weightedSum(int depth) {
    std::vector<Term> terms = operands(between(0, 6), depth);
    Numbers weights;
    for (Term& part : terms) {
      if (chance(4)) part = truthOf(comparison(0));
      weights.push_back(chance(2) ? 1 : between(-3, 3));
    }
    return apply(csp::sum(weights, exprsOf(terms)), terms, [weights](const Numbers& n) {
      return std::inner_product(n.begin(), n.end(), weights.begin(), std::int64_t{0});
    });
  }

  Term compound(int depth) {
    const Term a = term(depth);
    const Term b = chance(2) ? leaf() : term(depth);
    const std::vector<Term> list = operands(between(1, 4), depth);
    std::vector<Term> listAndA = list;
    listAndA.push_back(a);
    switch (between(0, 13)) {
      case 0: return apply(a.expr + b.expr, {a, b}, [](const Numbers& n) { return n[0] + n[1]; });
      case 1: return apply(a.expr - b.expr, {a, b}, [](const Numbers& n) { return n[0] - n[1]; });
      case 2: {
        const Term left = leaf();
        const Term right = leaf();
        return apply(left.expr * right.expr, {left, right},
                     [](const Numbers& n) { return n[0] * n[1]; });
      }
      case 3:
        return apply(a.expr / b.expr, {a, b},
                     [](const Numbers& n) { return n[1] == 0 ? Number() : n[0] / n[1]; });
      case 4:
        return apply(a.expr % b.expr, {a, b},
                     [](const Numbers& n) { return n[1] == 0 ? Number() : n[0] % n[1]; });
      case 5: return apply(-a.expr, {a}, [](const Numbers& n) { return -n[0]; });
      case 6: return apply(csp::abs(a.expr), {a}, [](const Numbers& n) { return std::abs(n[0]); });
      case 7:
        return apply(csp::min(exprsOf(list)), list,
                     [](const Numbers& n) { return std::ranges::min(n); });
      case 8:
        return apply(csp::max(exprsOf(list)), list,
                     [](const Numbers& n) { return std::ranges::max(n); });
      case 9:
        return apply(csp::element(exprsOf(list), a.expr), listAndA, [](const Numbers& n) {
          return n.back() >= 0 && n.back() < std::ssize(n) - 1 ? n[n.back()] : Number();
        });
      case 10:
        return {csp::count(exprsOf(list), a.expr), [list, a](const Values& values) {
                  const Number wanted = a.value(values);
                  return std::ranges::count_if(list, [&](const Term& part) {
                    return wanted && part.value(values) == wanted;
                  });
                }};
      case 11: return truthOf(rule(depth));
      case 12: {
        const Rule which = comparison(0);
        return {csp::ifThenElse(which.condition, a.expr, b.expr),
                [=](const Values& values) { return (which.holds(values) ? a : b).value(values); }};
      }
      default: return weightedSum(depth);
    }
  }

  Rule compare(const Term& a, const Term& b) {
    switch (between(0, 6)) {
      case 0: return test(a.expr != b.expr, {a, b}, [](const Numbers& n) { return n[0] != n[1]; });
      case 1: return test(a.expr < b.expr, {a, b}, [](const Numbers& n) { return n[0] < n[1]; });
      case 2: return test(a.expr <= b.expr, {a, b}, [](const Numbers& n) { return n[0] <= n[1]; });
      case 3: return test(a.expr > b.expr, {a, b}, [](const Numbers& n) { return n[0] > n[1]; });
      case 4: return test(a.expr >= b.expr, {a, b}, [](const Numbers& n) { return n[0] >= n[1]; });
      default: return test(a.expr == b.expr, {a, b}, [](const Numbers& n) { return n[0] == n[1]; });
    }
  }

  Rule comparison(int depth) {
    const Term left = term(depth);
    return compare(left, term(depth));
  }

  Rule allDifferent(int depth) {
    const auto terms = operands(between(0, static_cast<int>(vars.size())), depth);
    const auto strength =
        chance(2) ? std::optional(static_cast<csp::Strength>(between(0, 2))) : std::nullopt;
    return test(csp::allDifferent(exprsOf(terms), strength), terms,
                [](const Numbers& n) { return std::set(n.begin(), n.end()).size() == n.size(); });
  }

  Rule onVariables(bool asTable) {
    std::vector<int> places;
    const auto chosen = someVars(between(0, 4), &places);
    std::vector<Values> rows(between(0, chance(3) ? 150 : 20));
    for (Values& row : rows) {
      for (const int place : places) {
        const Values& domain = domains_[place];
        row.push_back(chance(10) ? between(-2, 5)
                                 : domain[between(0, static_cast<int>(domain.size()) - 1)]);
      }
    }
    const auto isRow = [rows](std::span<const int> row) {
      return std::ranges::count(rows, Values(row.begin(), row.end())) > 0;
    };
    return {asTable ? csp::table(chosen, rows) : csp::satisfies(chosen, isRow),
            [isRow, places](const Values& values) {
              Values row;
              for (const int place : places) row.push_back(values[place]);
              return isRow(row);
            }};
  }

  Rule regular(int depth) {
    const auto terms = operands(between(0, 6), depth);
    const int used = between(1, 4);
    const int gap = chance(3) ? 41 : 1;  // spreads the states over several words
    csp::Automaton automaton{used * gap, gap * between(0, used - 1)};
    for (int from = 0; from < used; ++from) {
      if (!chance(3)) automaton.accepting.push_back(gap * from);
      for (const int symbol : {-1, 0, 1, 2, 3, chance(12) ? 111 : 4}) {
        if (!chance(5))
          automaton.transitions.push_back({gap * from, symbol, gap * between(0, used - 1)});
      }
    }
    return test(csp::regular(exprsOf(terms), automaton), terms, [automaton](const Numbers& word) {
      int state = automaton.start;
      for (const std::int64_t symbol : word) {
        const auto step = std::ranges::find_if(automaton.transitions, [&](const auto& t) {
          return t.from == state && t.symbol == symbol;
        });
        if (step == automaton.transitions.end()) return false;
        state = step->to;
      }
      return std::ranges::count(automaton.accepting, state) > 0;
    });
  }

  Rule inverse(int depth) {
    const int size = between(0, 3);
    const auto terms = operands(2 * size, depth);
    const auto exprs = exprsOf(terms);
    return test(csp::inverse(exprs | std::views::take(size), exprs | std::views::drop(size)), terms,
                [size](const Numbers& n) {
                  return std::ranges::all_of(std::views::iota(0, size), [&](int i) {
                    return n[i] >= 0 && n[i] < size && n[size + n[i]] == i;
                  });
                });
  }

  Rule circuit(int depth) {
    const auto terms = operands(between(0, static_cast<int>(vars.size())), depth);
    return test(csp::circuit(exprsOf(terms)), terms, [](const Numbers& next) {
      std::set<std::int64_t> seen;
      std::int64_t node = 0;
      while (node >= 0 && node < std::ssize(next) && seen.insert(node).second) node = next[node];
      return node == 0 && seen.size() == next.size();
    });
  }

  Rule own() {
    std::vector<int> places;
    const auto cells = someVars(between(0, 4), &places);
    std::vector<Term> terms;
    for (const int place : places) terms.push_back(variable(place));
    switch (between(0, 3)) {
      case 0:
        return test(noRepeats(cells), terms, [](const Numbers& n) {
          return std::set(n.begin(), n.end()).size() == n.size();
        });
      case 1:
        return test(csp::propagator<FewOdd>(cells, 1), terms, [](const Numbers& n) {
          return std::ranges::count_if(n, [](auto value) { return value % 2 != 0; }) <= 1;
        });
      default:
        return test(thermometer(cells, chance(2)), terms, [](const Numbers& n) {
          return std::ranges::adjacent_find(n, std::greater_equal{}) == n.end();
        });
    }
  }

  /// Adds the truth of each to the terms.
  std::vector<csp::Condition> someConditions(std::size_t count, std::vector<Term>& terms) {
    std::vector<csp::Condition> conditions;
    while (conditions.size() < count) {
      const Term x = variable(between(0, static_cast<int>(vars.size()) - 1));
      const Rule made = chance(4) ? rule(0) : compare(x, constant(between(0, 2)));
      conditions.push_back(made.condition);
      terms.push_back(truthOf(made));
    }
    return conditions;
  }

  static Term constant(int value) {
    return {value, [value](const Values& /*values*/) { return value; }};
  }

  Rule onGraph(int depth) {
    const csp::Graph graph = randomGraph(random_, between(0, 4), between(0, 6));
    const auto nodes = static_cast<std::size_t>(graph.nodes);
    std::vector<Term> terms;
    const int which = between(0, 4);
    if (which == 0) {
      terms = operands(graph.nodes, depth);
      return test(csp::subcircuit(exprsOf(terms)), terms, isSubcircuit);
    }
    if (which == 1) {
      const auto on = someConditions(nodes, terms);
      return test(csp::connected(graph, on), terms,
                  [graph](Longs n) { return isConnected(graph, n); });
    }
    const auto edgesOn = someConditions(graph.edges.size(), terms);
    if (which == 2)
      return test(csp::singleLoop(graph, edgesOn), terms, std::bind_front(isSingleLoop, graph));
    if (which == 3) {
      const auto on = someConditions(nodes, terms);
      return test(csp::connected(graph, on, edgesOn), terms,
                  [=](Longs n) { return isConnected(graph, n.last(nodes), n); });
    }
    const auto sizes = operands(graph.nodes, depth);
    terms.insert(terms.end(), sizes.begin(), sizes.end());
    return test(csp::regionSizes(graph, edgesOn, exprsOf(sizes)), terms,
                [=](Longs n) { return areRegionSizes(graph, n, n.last(nodes)); });
  }

  Rule schedule(int depth) {
    const bool isMachine = chance(2);
    const auto amount = [&](int most) {
      return chance(4) ? leaf() : constant(between(chance(4) ? 0 : 1, most));
    };
    std::vector<Term> terms;
    std::vector<csp::Activity> activities;
    std::vector<csp::Expr> demands;
    for (const Term& start : operands(between(0, 5), depth)) {
      csp::Condition present = true;
      if (chance(3)) {
        present = someConditions(1, terms)[0];
      } else {
        terms.push_back(constant(1));
      }
      terms.insert(terms.end(), {start, amount(2), isMachine ? constant(1) : amount(3)});
      activities.push_back({start.expr, terms.end()[-2].expr, present});
      demands.push_back(terms.back().expr);
    }
    terms.push_back(isMachine ? constant(1) : amount(4));
    return test(isMachine ? csp::noOverlap(activities)
                          : csp::cumulative(activities, demands, terms.back().expr),
                terms, [](Longs n) { return fitsCapacity(n.first(n.size() - 1), n.back()); });
  }

  Rule inDictionaryOrder() {
    std::vector<Term> terms(between(0, 6));
    for (Term& part : terms) part = leaf();
    const int size = between(0, static_cast<int>(terms.size()));
    const auto exprs = exprsOf(terms);
    return test(csp::lexLessEq(exprs | std::views::take(size), exprs | std::views::drop(size)),
                terms, [size](const Numbers& n) {
                  return Numbers(n.begin(), n.begin() + size) <= Numbers(n.begin() + size, n.end());
                });
  }

  Rule logic(int depth) {
    const Rule a = rule(depth);
    const Rule b = rule(depth);
    switch (between(0, 5)) {
      case 4:
        return {csp::implies(a.condition, b.condition),
                [a, b](const Values& values) { return !a.holds(values) || b.holds(values); }};
      case 5: return inDictionaryOrder();
      case 0: return {!a.condition, [a](const Values& values) { return !a.holds(values); }};
      case 1:
        return {a.condition && b.condition,
                [a, b](const Values& values) { return a.holds(values) && b.holds(values); }};
      case 2: return compare(truthOf(a), truthOf(b));
      default: return either(a, b);
    }
  }

  Rule ruleOf(Kind kind, int depth) {
    const int below = std::max(depth - 1, 0);
    switch (kind) {
      case Kind::comparison: return comparison(depth);
      case Kind::allDifferent: return allDifferent(below);
      case Kind::table:
      case Kind::satisfies: return onVariables(kind == Kind::table);
      case Kind::regular: return regular(below);
      case Kind::inverse: return inverse(below);
      case Kind::circuit: return circuit(below);
      case Kind::own: return own();
      case Kind::graph: return onGraph(below);
      case Kind::schedule: return schedule(below);
      case Kind::logic: return logic(below);
      default: break;
    }
    const Term total = weightedSum(below);
    return compare(total, leaf());
  }

  backtrack::Random random_;
  std::vector<Values> domains_;
  std::vector<Rule> rules_;
  std::vector<Rule> booleans_;
  std::vector<Term> shared_;
};

inline Values valuesOf(const csp::Solution& solution) { return {solution.begin(), solution.end()}; }

template <std::ranges::input_range Solutions>
std::vector<Values> sorted(Solutions solutions) {
  std::vector<Values> all;
  for (const csp::Solution& solution : solutions) all.push_back(valuesOf(solution));
  std::ranges::sort(all);
  return all;
}

/// `CSP_MODELS=100` in the environment tries a hundred times as many models.
inline std::uint64_t modelsToTry(std::uint64_t usual) {
  const char* const factor = std::getenv("CSP_MODELS");
  return factor ? usual * std::stoull(factor) : usual;
}

}  // namespace support
