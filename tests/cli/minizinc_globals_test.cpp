// MiniZinc's constraints on graphs, schedules and boxes, against brute force.

#include <numeric>
#include <tuple>

#include "minizinc/compilers.hpp"

namespace minizinc_test {
namespace globals {

struct Task {
  int start;
  int length;
  int demand = 1;
  bool isPresent = true;
};

struct Box {
  int x, y, width, height;
};

template <class Item>
bool allPairs(const std::vector<Item>& items, const std::predicate<Item, Item> auto& areApart) {
  for (std::size_t j = 0; j < items.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (!areApart(items[i], items[j])) return false;
    }
  }
  return true;
}

bool disjunctive(bool isStrict, const std::vector<Task>& tasks) {
  return std::ranges::all_of(tasks, [](Task task) { return task.length >= 0; }) &&
         allPairs(tasks, [&](Task p, Task q) {
           return !p.isPresent || !q.isPresent || (!isStrict && p.length * q.length == 0) ||
                  p.start + p.length <= q.start || q.start + q.length <= p.start;
         });
}

bool cumulative(int capacity, const std::vector<Task>& tasks) {
  for (int time = -10; time <= 10; ++time) {
    int load = 0;
    for (const auto [start, length, demand, isPresent] : tasks)
      load += isPresent && start <= time && time < start + length ? demand : 0;
    if (load > capacity) return false;
  }
  return true;
}

bool diffn(bool isStrict, const std::vector<Box>& boxes) {
  return allPairs(boxes, [&](Box p, Box q) {
    return (!isStrict && p.width * p.height * q.width * q.height == 0) || p.x + p.width <= q.x ||
           q.x + q.width <= p.x || p.y + p.height <= q.y || q.y + q.height <= p.y;
  });
}

bool subcircuit(const std::vector<int>& next) {
  std::vector<int> nodes(next.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  if (!std::ranges::is_permutation(next, nodes)) return false;
  std::erase_if(nodes, [&](int node) { return next[node] == node; });
  if (nodes.empty()) return true;
  std::size_t steps = 1;
  for (int node = next[nodes[0]]; node != nodes[0]; node = next[node]) ++steps;
  return steps == nodes.size();
}

bool connected(const std::vector<bool>& nodes,
               const std::vector<std::tuple<int, int, bool>>& edges) {
  std::vector<int> part(nodes.size());
  std::iota(part.begin(), part.end(), 0);
  auto parts = std::ranges::count(nodes, true);
  for (const auto& [from, to, isOn] : edges) {
    if (!isOn) continue;
    if (!nodes[from] || !nodes[to]) return false;
    const int joined = part[from];
    const int kept = part[to];
    std::ranges::replace(part, joined, kept);
    parts -= joined == kept ? 0 : 1;
  }
  return parts == 1;
}

std::vector<Rule> graphRules() {
  return {{"subcircuit(array1d(0..3, [a, b, c, d]))", OF_DIGITS(subcircuit({a, b, c, d}))},
          {"subcircuit([a, b, c])", OF_DIGITS(subcircuit({a - 1, b - 1, c - 1}))},
          {"subcircuit(array1d(-1..0, [a - 2, b - 2]))", OF_DIGITS(subcircuit({a - 1, b - 1}))},
          {"subcircuit([a])", OF_DIGITS(a == 1)},
          {"subcircuit([a | i in 1..0])", OF_DIGITS(true)},
          {"connected([1, 2, 3, 4], [2, 3, 4, 1], [a > 1, b > 1, c > 1, d > 1],"
           " [a mod 2 = 1, b mod 2 = 1, c mod 2 = 1, d mod 2 = 1])",
           OF_DIGITS(connected(
               {a > 1, b > 1, c > 1, d > 1},
               {{0, 1, a % 2 == 1}, {1, 2, b % 2 == 1}, {2, 3, c % 2 == 1}, {3, 0, d % 2 == 1}}))},
          // It has a loop, a repeated edge, and a node with no edge.
          {"connected([-1, -1, 0], [-1, 0, -1], array1d(-1..1, [a > 1, b > 1, c > 2]),"
           " [d = 1, d > 1, a = 3])",
           OF_DIGITS(
               connected({a > 1, b > 1, c > 2}, {{0, 0, d == 1}, {0, 1, d > 1}, {1, 0, a == 3}}))},
          {"connected([1 | i in 1..0], [1 | i in 1..0], [a > 1, b > 1], [c > 1 | i in 1..0])",
           OF_DIGITS((a > 1) != (b > 1))}};
}

/// It equals `x`, but MiniZinc takes it to reach 10^13, which is too much for our propagators.
std::string loosely(const std::string& x) {
  return "(" + x + " + 10000000000000 * (a + b = 3 /\\ a = b))";
}

std::vector<Rule> disjunctiveRules() {
  const std::string optional = "([if a < 3 then a else <> endif, b, 1, <>], [c, 2, d - 1, 1])";
  const std::string loose = "([a, b, 1], [" + loosely("c") + ", d - 1, 2])";
  return {
      {"disjunctive([a, b, c], [1, 2, 1])",
       OF_DIGITS(disjunctive(false, {{a, 1}, {b, 2}, {c, 1}}))},
      {"disjunctive(array1d(4..6, [a - 2, b - 2, -1]), array1d(4..6, [c, d - 1, 2]))",
       OF_DIGITS(disjunctive(false, {{a, c}, {b, d - 1}, {1, 2}}))},
      {"disjunctive_strict(array1d(0..2, [a, 1, b]), array1d(0..2, [c, 2, d - 1]))",
       OF_DIGITS(disjunctive(true, {{a, c}, {1, 2}, {b, d - 1}}))},
      {"disjunctive_strict([a, b, c], [0, d, 0])",
       OF_DIGITS(disjunctive(true, {{a, 0}, {b, d}, {c, 0}}))},
      {"disjunctive_strict([a], [b - 2])", OF_DIGITS(b >= 2)},
      {"disjunctive_strict([a | i in 1..0], [b | i in 1..0])", OF_DIGITS(true)},
      {"disjunctive" + optional,
       OF_DIGITS(disjunctive(false, {{a, c, 1, a < 3}, {b, 2}, {1, d - 1}}))},
      {"disjunctive_strict" + optional,
       OF_DIGITS(disjunctive(true, {{a, c, 1, a < 3}, {b, 2}, {1, d - 1}}))},
      // Even a task that is absent may not have a negative length.
      {"disjunctive_strict([if a < 2 then a else <> endif, b], [c - 1, d])",
       OF_DIGITS(disjunctive(true, {{a, c - 1, 1, a < 2}, {b, d}}))},
      {"disjunctive" + loose, OF_DIGITS(disjunctive(false, {{a, c}, {b, d - 1}, {1, 2}}))},
      {"disjunctive_strict" + loose, OF_DIGITS(disjunctive(true, {{a, c}, {b, d - 1}, {1, 2}}))}};
}

std::vector<Rule> cumulativeRules() {
  const std::string optional = "cumulative([if a < 3 then a else <> endif, b, <>], [2, ";
  return {{"cumulative([a - 2, b - 2, c - 2], [2, 3, 1], [1, 2, 1], d)",
           OF_DIGITS(cumulative(d, {{a, 2, 1}, {b, 3, 2}, {c, 1, 1}}))},
          {"cumulative(array1d(0..2, [a, 1, 2]), array1d(0..2, [b, 2, c]), array1d(0..2, [2, d, "
           "3]), 4)",
           OF_DIGITS(cumulative(4, {{a, b, 2}, {1, 2, d}, {2, c, 3}}))},
          {"cumulative([a], [b], [c], d - 1)", OF_DIGITS(cumulative(d - 1, {{a, b, c}}))},
          {"cumulative([a | i in 1..0], [b | i in 1..0], [c | i in 1..0], d - 1)", OF_DIGITS(true)},
          {optional + "c, 3], [2, 1, 9], d - 1)",
           OF_DIGITS(cumulative(d - 1, {{a, 2, 2, a < 3}, {b, c, 1}}))},
          {optional + loosely("c") + ", 3], [2, 1, 9], d - 1)",
           OF_DIGITS(cumulative(d - 1, {{a, 2, 2, a < 3}, {b, c, 1}}))},
          {"cumulative([a, b, 1], [2, c, 1], [1, " + loosely("d") + ", 2], 3)",
           OF_DIGITS(cumulative(3, {{a, 2, 1}, {b, c, d}, {1, 1, 2}}))}};
}

std::vector<Rule> diffnRules() {
  std::vector<Rule> rules;
  for (const bool isStrict : {false, true}) {
    const std::string name = isStrict ? "diffn" : "diffn_nonstrict";
    const auto add = [&](const std::string& arguments, std::vector<Box> (*boxesOf)(Digits)) {
      rules.push_back({name + arguments, [=](Digits v) { return diffn(isStrict, boxesOf(v)); }});
    };
    add("([a - 2, c - 2, -1], [b, d, 1], [2, 1, 1], [1, 2, 1])", [](Digits v) {
      return std::vector<Box>{{v.a, v.b, 2, 1}, {v.c, v.d, 1, 2}, {1, 1, 1, 1}};
    });
    add("(array1d(0..2, [0, a, 2]), array1d(0..2, [0, b, 1]), array1d(0..2, [2, c, 0]),"
        " array1d(0..2, [2, d, 3]))",
        [](Digits v) {
          return std::vector<Box>{{0, 0, 2, 2}, {v.a, v.b, v.c, v.d}, {2, 1, 0, 3}};
        });
    add("([a, 0], [b, 0], [c - 1, 3], [d - 1, 3])", [](Digits v) {
      return std::vector<Box>{{v.a, v.b, v.c - 1, v.d - 1}, {0, 0, 3, 3}};
    });
    add("([a], [b], [c - 1], [d])", [](Digits) { return std::vector<Box>(); });
    add("([a | i in 1..0], [], [], [])", [](Digits) { return std::vector<Box>(); });
  }
  return rules;
}

}  // namespace globals

class MiniZincGlobals : public WithCompiler {
 protected:
  void expectRight(const std::vector<Rule>& rules, const std::vector<std::string>& calls) const {
    expectEachHolds(rules);
    expectEachReifies(rules);
    expectAllNegated({rules[0], rules[1]});
    for (const std::string& call : calls) {
      expectCalls("m*.fzn", {call});
      expectCalls("reified.fzn", {call + "_reif"});
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Compilers, MiniZincGlobals, testing::Bool(), compilerName);

TEST_P(MiniZincGlobals, ConnectedAndSubcircuit) {
  expectRight(globals::graphRules(), {"backtrack_connected", "backtrack_subcircuit"});
}

TEST_P(MiniZincGlobals, Disjunctive) {
  expectRight(globals::disjunctiveRules(), {"backtrack_no_overlap"});
}

TEST_P(MiniZincGlobals, Cumulative) {
  expectRight(globals::cumulativeRules(), {"backtrack_cumulative"});
}

TEST_P(MiniZincGlobals, Diffn) { expectRight(globals::diffnRules(), {"backtrack_diffn"}); }

TEST_P(MiniZincGlobals, AScheduleTakesAnyHorizon) {
  // Each of these has the tasks end at 12 at the soonest.
  const std::vector<std::string> rules{
      "disjunctive(s, d)", "disjunctive_strict(s, d)", "cumulative(s, d, [2, 2, 2], 3)",
      "cumulative(s ++ [0], d ++ [12], [2, 1, 2, 1], 3)", "diffn(s, [0, 0, 0], d, [1, 1, 1])"};
  int models = 0;
  for (const std::string& rule : rules) {
    for (const auto& [starts, lengths] :
         {std::pair("0..1000000000000", "0..9"), {"int", "0..9"}, {"int", "int"}}) {
      std::ostringstream text;
      text << "include \"disjunctive.mzn\"; include \"cumulative.mzn\"; include \"diffn.mzn\";\n"
           << "array[1..3] of var " << starts << ": s; array[1..3] of var " << lengths << ": d;\n"
           << "var int: finish; constraint forall(i in 1..3)(d[i] >= i + 2);\n"
           << "constraint " << rule << ";\n"
           << "constraint forall(i in 1..3)(s[i] >= 0 /\\ s[i] + d[i] <= finish);\n"
           << "solve minimize finish;";
      write("m" + std::to_string(models++) + ".mzn", text.str());
    }
  }
  expectFlattened("m*.mzn");
  for (int model = 0; model < models; ++model) {
    const std::string name = "m" + std::to_string(model);
    EXPECT_THAT(
        out("fzn-backtrack -t 20000 " + name + ".fzn"),
        testing::AllOf(testing::HasSubstr("finish = 12;"), testing::EndsWith("==========\n")))
        << read(name + ".mzn");
  }
}

}  // namespace minizinc_test
