// Our MiniZinc library, under the system's compiler and under npm's, which is newer.

#include <functional>

#include "minizinc/fixture.hpp"

namespace minizinc_test {

using testing::HasSubstr;

/// The variables of the models that are compared with brute force. Each is from 0 to 3.
struct Digits {
  int a, b, c, d;
};

struct Rule {
  std::string text;
  std::function<bool(Digits)> holds;
};

/// Each global of ours, with operands that can fall outside its range.
std::vector<Rule> globalRules() {
#define MEANS(formula)                            \
  [](Digits v) -> bool {                          \
    [[maybe_unused]] const auto [a, b, c, d] = v; \
    return formula;                               \
  }
  return {
      {"all_different([a, b, c + 1])", MEANS(a != b && a != c + 1 && b != c + 1)},
      {"circuit([a, b, c])", MEANS((a == 2 && b == 3 && c == 1) || (a == 3 && b == 1 && c == 2))},
      {"inverse(array1d(0..1, [a, b]), array1d(2..3, [c, d]))",
       MEANS((a == 2 && b == 3 && c == 0 && d == 1) || (a == 3 && b == 2 && c == 1 && d == 0))},
      {"count([a, b, 2], c, d)",
       MEANS(d == (a == c ? 1 : 0) + (b == c ? 1 : 0) + (c == 2 ? 1 : 0))},
      {"table([a, b, c, d, a, 1], [| 1, 2, 3, 0, 1, 1 | 0, 0, 2, 9, 0, 1 | 3, 3, 1, 1, 3, 1 |])",
       MEANS((a == 1 && b == 2 && c == 3 && d == 0) || (a == 3 && b == 3 && c == 1 && d == 1))},
      {"table([a > 1, b = c], [| true, false | false, true |])", MEANS((a > 1) != (b == c))},
      // Neither automaton takes its second symbol twice running.
      {"regular([a, b, c], 2, 2, [| 1, 2 | 1, 0 |], 1, {1})",
       MEANS(c == 1 && ((a == 1 && b == 1) || (a == 1 && b == 2) || (a == 2 && b == 1)))},
      {"regular([a, b], 2, 0..1, array2d(1..2, 0..1, [1, 2, 1, 0]), 1, 1..2)", MEANS(a + b <= 1)},
      {"max([a, b, c]) - min([b, c, d]) = 1",
       MEANS(std::max({a, b, c}) - std::min({b, c, d}) == 1)},
      {"pow(a - 1, 2) = b + c", MEANS((a - 1) * (a - 1) == b + c)}};
}

/// What is reified besides the globals.
std::vector<Rule> otherRules() {
  return {{"circuit([a])", MEANS(false)},
          {"circuit(array1d(0..3, [a, b, c, d])) /\\ a = 1",
           MEANS(a == 1 && ((b == 2 && c == 3 && d == 0) || (b == 3 && c == 0 && d == 2)))},
          {"inverse([a, b], [c])", MEANS(false)},
          {"regular([a, b], \"1 (1|2)\")", MEANS(a == 1 && (b == 1 || b == 2))},
          {"iffall([a = 1, b < c, c = d])", MEANS(((a == 1) != (b < c)) == (c == d))},
          // MiniZinc gets these wrong if it is allowed to half-reify.
          {"xorall([a = d, b < c])", MEANS((a == d) != (b < c))},
          {"(a < b) * (c - 1) >= 0", MEANS(a >= b || c >= 1)},
          {"(a in {0, 3}) * (d - 1) >= 0", MEANS((a != 0 && a != 3) || d >= 1)},
          {"[9, 0][(a > d) + 1] >= 9", MEANS(a <= d)},
          {"b + c in ({0} union 4..infinity)", MEANS(b + c == 0 || b + c >= 4)},
          {"a - d in -infinity..-2", MEANS(a - d <= -2)}};
}

/// The digit `a` has the bits of the set `s`, within {1, 2}. So has `b` for `t`, within {2, 4}.
const std::string setsOfDigits =
    "var set of 1..2: s; constraint a = (1 in s) + 2 * (2 in s);\n"
    "var set of {2, 4}: t; constraint b = (2 in t) + 2 * (4 in t);\n";

std::vector<Rule> setRules() {
  using Set = std::set<int>;
  static const std::array<Set, 4> s{{{}, {1}, {2}, {1, 2}}};
  static const std::array<Set, 4> t{{{}, {2}, {4}, {2, 4}}};
  return {{"1 in s", MEANS(s[a].contains(1))},
          {"d in s", MEANS(s[a].contains(d))},
          {"d + 1 in t", MEANS(t[b].contains(d + 1))},
          {"s = t", MEANS(s[a] == t[b])},
          {"s != t", MEANS(s[a] != t[b])},
          {"s = {2}", MEANS(a == 2)},
          {"s < t", MEANS(s[a] < t[b])},
          {"t <= s", MEANS(t[b] <= s[a])},
          {"t < {2, 3}", MEANS((t[b] < Set{2, 3}))},
          {"s subset t", MEANS(std::ranges::includes(t[b], s[a]))},
          {"s superset t", MEANS(std::ranges::includes(s[a], t[b]))},
          {"t subset 1..3", MEANS(b < 2)},
          {"card(s) = d", MEANS(std::ssize(s[a]) == d)},
          {"d in s union t", MEANS(s[a].contains(d) || t[b].contains(d))},
          {"d in s intersect t", MEANS(s[a].contains(d) && t[b].contains(d))},
          {"d in s diff t", MEANS(s[a].contains(d) && !t[b].contains(d))},
          {"d in s symdiff t", MEANS(s[a].contains(d) != t[b].contains(d))},
          {"s intersect {7} = t", MEANS(b == 0)},
          {"[{1}, {}, {2, 3}][d] = s", MEANS((d == 1 && a == 1) || (d == 2 && a == 0))},
          {"2 in [s, t][d]", MEANS((d == 1 && a >= 2) || (d == 2 && b % 2 == 1))},
          {"sum(i in t)(i) = 2 * d", MEANS(b == d)}};
#undef MEANS
}

/// The parameter says whether to use npm's compiler.
class MiniZincLibrary : public FlatZinc, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    const bool isThere = run(GetParam() ? "command -v node && test -d $SOURCE/node_modules/minizinc"
                                        : "command -v minizinc")
                             .status == 0;
    if (!isThere) lacks(GetParam() ? "node, and `npm ci`" : "minizinc");
  }

  /// Turns each NAME.mzn into NAME.fzn.
  Ran flatten(const std::string& models) const {
    const std::string library = SOURCE_DIR "/cli/minizinc/library";
    if (GetParam()) {
      return run("node $SOURCE/tests/cli/minizinc/flatten.js '" + library +
                 "' --warn-non-authoritative-names " + models);
    }
    write("ours.msc", R"({"id": "ours", "name": "", "version": "0", "executable": "true", )"
                      R"("mznlib": ")" +
                          library + "\"}");
    return run("failed=0; for model in " + models +
               "; do minizinc --solver ours.msc --compile $model || failed=1; done; exit $failed");
  }

  void expectFlattened(const std::string& models) const {
    const Ran ran = flatten(models);
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.err, "");
  }

  /// A solution is printed as its four digits, and then the number `n`.
  void writeModel(const std::string& name, std::size_t mostN, const std::string& rules) const {
    std::ostringstream text;
    for (const char* global :
         {"all_different", "circuit", "inverse", "regular", "regular_regexp", "table"})
      text << "include \"" << global << ".mzn\";\n";
    text << "array[1..5] of var int: shown;\n"
         << "var 0..3: a = shown[1]; var 0..3: b = shown[2]; var 0..3: c = shown[3];\n"
         << "var 0..3: d = shown[4]; var 0.." << mostN << ": n = shown[5];\n"
         << rules;
    write(name + ".mzn", text.str());
  }

  /// `allows` gives the values of `n` that go with some digits.
  void expectSolutions(const std::string& name, const std::invocable<Digits> auto& allows) const {
    std::multiset<std::string> expected;
    for (int code = 0; code < 4 * 4 * 4 * 4; ++code) {
      const Digits v{code % 4, code / 4 % 4, code / 16 % 4, code / 64};
      for (const std::size_t n : allows(v)) {
        std::ostringstream text;
        text << v.a << ", " << v.b << ", " << v.c << ", " << v.d << ", " << n;
        expected.insert(text.str());
      }
    }
    const auto listed =
        linesOf(out("fzn-backtrack -a " + name + R"(.fzn | sed -n 's/^shown.*\[\(.*\)\].*/\1/p')"));
    EXPECT_EQ(std::multiset(listed.begin(), listed.end()), expected) << read(name + ".mzn");
  }
};

INSTANTIATE_TEST_SUITE_P(Compilers, MiniZincLibrary, testing::Bool(),
                         [](const auto& which) { return which.param ? "npm" : "system"; });

TEST_P(MiniZincLibrary, EachGlobalHoldsAndReachesOurPropagator) {
  const std::vector<Rule> rules = globalRules();
  for (std::size_t k = 0; k < rules.size(); ++k)
    writeModel("m" + std::to_string(k), 0, "constraint " + rules[k].text + ";");
  expectFlattened("m*.mzn");
  for (std::size_t k = 0; k < rules.size(); ++k) {
    expectSolutions("m" + std::to_string(k),
                    [&](Digits v) { return std::vector<std::size_t>(rules[k].holds(v) ? 1 : 0); });
  }
  const std::string flat = out("cat m*.fzn");
  for (const std::string name :
       {"fzn_all_different_int", "backtrack_circuit", "backtrack_inverse", "fzn_count_eq",
        "backtrack_table_int", "backtrack_table_bool", "backtrack_regular", "backtrack_regular_set",
        "array_int_maximum", "array_int_minimum", "int_pow_fixed"}) {
    EXPECT_NE(flat.find("constraint " + name + "("), std::string::npos) << name;
  }
}

TEST_P(MiniZincLibrary, EachGlobalCanBeNegatedOrReified) {
  std::vector<Rule> rules = globalRules();
  std::ranges::copy(otherRules(), std::back_inserter(rules));
  // Under an implication `n` picks a rule. Under an equivalence it has the rule's truth too.
  std::ostringstream implied;
  std::ostringstream denied;
  std::ostringstream reified;
  for (std::size_t k = 0; k < rules.size(); ++k) {
    implied << "constraint n = " << k << " -> (" << rules[k].text << ");\n";
    denied << "constraint (" << rules[k].text << ") -> n != " << k << ";\n";
    reified << "constraint n div 2 = " << k << " -> (n mod 2 = 1 <-> (" << rules[k].text << "));\n";
  }
  std::string negated;
  for (const Rule& rule : globalRules()) negated += "constraint not (" + rule.text + ");\n";
  writeModel("negated", 0, negated);
  writeModel("implied", rules.size() - 1, implied.str());
  writeModel("denied", rules.size() - 1, denied.str());
  writeModel("reified", 2 * rules.size() - 1, reified.str());
  expectFlattened("negated.mzn implied.mzn denied.mzn reified.mzn");

  const auto rulesThatAre = [&](bool truth, Digits v) {
    std::vector<std::size_t> found;
    for (std::size_t k = 0; k < rules.size(); ++k) {
      if (rules[k].holds(v) == truth) found.push_back(k);
    }
    return found;
  };
  expectSolutions("negated", [&](Digits v) {
    const auto broken = rulesThatAre(true, v);
    return std::vector<std::size_t>(broken.empty() || broken[0] >= globalRules().size() ? 1 : 0);
  });
  expectSolutions("implied", [&](Digits v) { return rulesThatAre(true, v); });
  expectSolutions("denied", [&](Digits v) { return rulesThatAre(false, v); });
  expectSolutions("reified", [&](Digits v) {
    std::vector<std::size_t> found(rules.size());
    for (std::size_t k = 0; k < rules.size(); ++k) found[k] = 2 * k + (rules[k].holds(v) ? 1 : 0);
    return found;
  });
}

TEST_P(MiniZincLibrary, ATestOnSetsIsRightWhereverItStands) {
  const std::vector<Rule> rules = setRules();
  // MiniZinc takes the truth of a factor to be wanted, even where the other factor is negative.
  std::ostringstream multiplied;
  for (std::size_t k = 0; k < rules.size(); ++k) {
    writeModel("m" + std::to_string(k), 0, setsOfDigits + "constraint " + rules[k].text + ";");
    multiplied << "constraint n = " << k << " -> (" << rules[k].text << ") * (c - 1) >= c - 2;\n"
               << "constraint n = " << k << " -> (" << rules[k].text << ") * (c - 1) >= 0;\n";
  }
  writeModel("multiplied", rules.size() - 1, setsOfDigits + multiplied.str());
  expectFlattened("m*.mzn");
  for (std::size_t k = 0; k < rules.size(); ++k) {
    expectSolutions("m" + std::to_string(k),
                    [&](Digits v) { return std::vector<std::size_t>(rules[k].holds(v) ? 1 : 0); });
  }
  expectSolutions("multiplied", [&](Digits v) {
    std::vector<std::size_t> found;
    for (std::size_t k = 0; k < rules.size(); ++k) {
      if (v.c == 1 || v.c == 2 || rules[k].holds(v) == (v.c == 3)) found.push_back(k);
    }
    return found;
  });
}

TEST_P(MiniZincLibrary, APowerMayPass32Bits) {
  const std::string operands = "var 2..14: a; var 2..13: b;\n";
  write("largest.mzn", operands + "constraint a + b <= 24; solve maximize pow(a, b);");
  write("listed.mzn", operands + "constraint pow(a, b) mod 100000 = 92253;");
  write("swapped.mzn", operands + "constraint pow(a, b) = pow(b, a) /\\ a < b;");
  expectFlattened("largest.mzn listed.mzn swapped.mzn");
  const std::string end = "----------\n==========\n";
  EXPECT_EQ(out("fzn-backtrack largest.fzn"), "a = 11;\nb = 13;\n" + end);
  EXPECT_EQ(out("fzn-backtrack -a listed.fzn"), "a = 13;\nb = 13;\n" + end);
  EXPECT_EQ(out("fzn-backtrack -a swapped.fzn"), "a = 2;\nb = 4;\n" + end);
}

TEST_P(MiniZincLibrary, ADecompositionDoesNotCrawlOverAWideRange) {
  write("tasks.mzn",
        "include \"cumulative.mzn\"; array[1..4] of var 0..100000000: start;\n"
        "constraint cumulative(start, [3, 9, 4, 6], [2, 1, 2, 1], 3);");
  write("sorted.mzn",
        "include \"sort.mzn\"; array[1..2] of var 0..100000000: x;\n"
        "array[1..2] of var 0..100000000: y; constraint sort(x, y) /\\ x[2] < x[1];");
  expectFlattened("tasks.mzn sorted.mzn");
  for (const std::string file : {"tasks.fzn", "sorted.fzn"})
    EXPECT_EQ(solutionsIn(out("fzn-backtrack -t 30000 " + file)).size(), 1U) << file;
}

TEST_P(MiniZincLibrary, AFloatIsRefusedAtTheLineThatNeedsIt) {
  const std::string x = "var 1..3: x;\nvar 1..3: y;\n";
  write("divided.mzn", x + "constraint x / y >= 1.5;");
  write("looked_up.mzn", x + "solve minimize [0.5, 0.2, 0.7][x];");
  const Ran ran = flatten("divided.mzn looked_up.mzn");
  EXPECT_NE(ran.status, 0);
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("Backtrack has no float variables"),
                                      HasSubstr("divided.mzn:3."), HasSubstr("looked_up.mzn:3.")));

  write("constant.mzn", x + R"mzn(constraint x > ceil(3 / 2) /\ y = x; output ["\(x / 2)"];)mzn");
  expectFlattened("constant.mzn");
  EXPECT_EQ(solutionsIn(out("fzn-backtrack -a constant.fzn")).size(), 1U);
}

TEST_F(FlatZinc, MiniZincRunsAnInstallationThatHasBeenMoved) {
  if (run("command -v minizinc && command -v fzn-gecode").status != 0)
    return lacks("minizinc and flatzinc");
  out("cmake -DCMAKE_INSTALL_PREFIX=$PWD/first -P " BINARY_DIR
      "/cli/minizinc/cmake_install.cmake && mv first moved");
  out("cp $SOURCE/tests/cli/minizinc/*.mzn .");
  const std::string minizinc =
      "MZN_SOLVER_PATH=$PWD/moved/share/minizinc/solvers minizinc --solver ";
  const auto ours = [&](const std::string& arguments) {
    return minizinc + "backtrack " + arguments;
  };
  for (const std::string flags : {"", "-f -r 3", "-p 2 -t 60000"}) {
    EXPECT_EQ(out(ours("ruler.mzn -D n=7 " + flags)), "length 25\n----------\n==========\n");
  }
  // Gecode gets MiniZinc's own decompositions.
  const auto expected = solutionsIn(out(minizinc + "gecode -G std -a tour.mzn"));
  EXPECT_GT(expected.size(), 20U);
  EXPECT_EQ(solutionsIn(out(ours("-a --non-unique tour.mzn"))), expected);

  write("float.mzn", "var 0.0..1.0: share; solve maximize share;");
  EXPECT_THAT(run(ours("float.mzn")).err, HasSubstr("'share' is a float variable"));
}

}  // namespace minizinc_test
