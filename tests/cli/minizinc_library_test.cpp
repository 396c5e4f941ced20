// Our MiniZinc library, under the system's compiler and under npm's, which is newer.

#include "minizinc/compilers.hpp"

namespace minizinc_test {

using testing::HasSubstr;

/// Each global of ours, with operands that can fall outside its range.
std::vector<Rule> globalRules() {
  return {
      {"all_different([a, b, c + 1])", OF_DIGITS(a != b && a != c + 1 && b != c + 1)},
      {"circuit([a, b, c])",
       OF_DIGITS((a == 2 && b == 3 && c == 1) || (a == 3 && b == 1 && c == 2))},
      {"inverse(array1d(0..1, [a, b]), array1d(2..3, [c, d]))",
       OF_DIGITS((a == 2 && b == 3 && c == 0 && d == 1) || (a == 3 && b == 2 && c == 1 && d == 0))},
      {"count([a, b, 2], c, d)",
       OF_DIGITS(d == (a == c ? 1 : 0) + (b == c ? 1 : 0) + (c == 2 ? 1 : 0))},
      {"table([a, b, c, d, a, 1], [| 1, 2, 3, 0, 1, 1 | 0, 0, 2, 9, 0, 1 | 3, 3, 1, 1, 3, 1 |])",
       OF_DIGITS((a == 1 && b == 2 && c == 3 && d == 0) || (a == 3 && b == 3 && c == 1 && d == 1))},
      {"table([a > 1, b = c], [| true, false | false, true |])", OF_DIGITS((a > 1) != (b == c))},
      // Neither automaton takes its second symbol twice running.
      {"regular([a, b, c], 2, 2, [| 1, 2 | 1, 0 |], 1, {1})",
       OF_DIGITS(c == 1 && ((a == 1 && b == 1) || (a == 1 && b == 2) || (a == 2 && b == 1)))},
      {"regular([a, b], 2, 0..1, array2d(1..2, 0..1, [1, 2, 1, 0]), 1, 1..2)",
       OF_DIGITS(a + b <= 1)},
      {"max([a, b, c]) - min([b, c, d]) = 1",
       OF_DIGITS(std::max({a, b, c}) - std::min({b, c, d}) == 1)},
      {"pow(a - 1, 2) = b + c", OF_DIGITS((a - 1) * (a - 1) == b + c)}};
}

/// What is reified besides the globals.
std::vector<Rule> otherRules() {
  return {{"circuit([a])", OF_DIGITS(false)},
          {"circuit(array1d(0..3, [a, b, c, d])) /\\ a = 1",
           OF_DIGITS(a == 1 && ((b == 2 && c == 3 && d == 0) || (b == 3 && c == 0 && d == 2)))},
          {"inverse([a, b], [c])", OF_DIGITS(false)},
          {"regular([a, b], \"1 (1|2)\")", OF_DIGITS(a == 1 && (b == 1 || b == 2))},
          {"iffall([a = 1, b < c, c = d])", OF_DIGITS(((a == 1) != (b < c)) == (c == d))},
          // MiniZinc gets these wrong if it is allowed to half-reify.
          {"xorall([a = d, b < c])", OF_DIGITS((a == d) != (b < c))},
          {"(a < b) * (c - 1) >= 0", OF_DIGITS(a >= b || c >= 1)},
          {"(a in {0, 3}) * (d - 1) >= 0", OF_DIGITS((a != 0 && a != 3) || d >= 1)},
          {"[9, 0][(a > d) + 1] >= 9", OF_DIGITS(a <= d)},
          {"b + c in ({0} union 4..infinity)", OF_DIGITS(b + c == 0 || b + c >= 4)},
          {"a - d in -infinity..-2", OF_DIGITS(a - d <= -2)}};
}

/// The digit `a` has the bits of the set `s`, within {1, 2}. So has `b` for `t`, within {2, 4}.
const std::string setsOfDigits =
    "var set of 1..2: s; constraint a = (1 in s) + 2 * (2 in s);\n"
    "var set of {2, 4}: t; constraint b = (2 in t) + 2 * (4 in t);\n";

std::vector<Rule> setRules() {
  using Set = std::set<int>;
  static const std::array<Set, 4> s{{{}, {1}, {2}, {1, 2}}};
  static const std::array<Set, 4> t{{{}, {2}, {4}, {2, 4}}};
  return {{"1 in s", OF_DIGITS(s[a].contains(1))},
          {"d in s", OF_DIGITS(s[a].contains(d))},
          {"d + 1 in t", OF_DIGITS(t[b].contains(d + 1))},
          {"s = t", OF_DIGITS(s[a] == t[b])},
          {"s != t", OF_DIGITS(s[a] != t[b])},
          {"s = {2}", OF_DIGITS(a == 2)},
          {"s < t", OF_DIGITS(s[a] < t[b])},
          {"t <= s", OF_DIGITS(t[b] <= s[a])},
          {"t < {2, 3}", OF_DIGITS((t[b] < Set{2, 3}))},
          {"s subset t", OF_DIGITS(std::ranges::includes(t[b], s[a]))},
          {"s superset t", OF_DIGITS(std::ranges::includes(s[a], t[b]))},
          {"t subset 1..3", OF_DIGITS(b < 2)},
          {"card(s) = d", OF_DIGITS(std::ssize(s[a]) == d)},
          {"d in s union t", OF_DIGITS(s[a].contains(d) || t[b].contains(d))},
          {"d in s intersect t", OF_DIGITS(s[a].contains(d) && t[b].contains(d))},
          {"d in s diff t", OF_DIGITS(s[a].contains(d) && !t[b].contains(d))},
          {"d in s symdiff t", OF_DIGITS(s[a].contains(d) != t[b].contains(d))},
          {"s intersect {7} = t", OF_DIGITS(b == 0)},
          {"[{1}, {}, {2, 3}][d] = s", OF_DIGITS((d == 1 && a == 1) || (d == 2 && a == 0))},
          {"2 in [s, t][d]", OF_DIGITS((d == 1 && a >= 2) || (d == 2 && b % 2 == 1))},
          {"sum(i in t)(i) = 2 * d", OF_DIGITS(b == d)}};
}

class MiniZincLibrary : public WithCompiler {};

INSTANTIATE_TEST_SUITE_P(Compilers, MiniZincLibrary, testing::Bool(), compilerName);

TEST_P(MiniZincLibrary, EachGlobalHoldsAndReachesOurPropagator) {
  expectEachHolds(globalRules());
  expectCalls("m*.fzn",
              {"fzn_all_different_int", "backtrack_circuit", "backtrack_inverse", "fzn_count_eq",
               "backtrack_table_int", "backtrack_table_bool", "backtrack_regular",
               "backtrack_regular_set", "array_int_maximum", "array_int_minimum", "int_pow_fixed"});
}

TEST_P(MiniZincLibrary, EachGlobalCanBeNegatedOrReified) {
  std::vector<Rule> rules = globalRules();
  std::ranges::copy(otherRules(), std::back_inserter(rules));
  expectEachReifies(rules);
  expectAllNegated(globalRules());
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
  write("sorted.mzn",
        "include \"sort.mzn\"; array[1..2] of var 0..100000000: x;\n"
        "array[1..2] of var 0..100000000: y; constraint sort(x, y) /\\ x[2] < x[1];");
  expectFlattened("sorted.mzn");
  EXPECT_EQ(solutionsIn(out("fzn-backtrack -t 30000 sorted.fzn")).size(), 1U);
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
  const std::string gecode = minizinc + "gecode -G std -a ";
  for (const std::string model : {"tour.mzn", "workshop.mzn"}) {
    const auto expected = solutionsIn(out(gecode + model));
    EXPECT_GT(expected.size(), 20U);
    EXPECT_EQ(solutionsIn(out(ours("-a --non-unique " + model))), expected) << model;
  }

  write("float.mzn", "var 0.0..1.0: share; solve maximize share;");
  EXPECT_THAT(run(ours("float.mzn")).err, HasSubstr("'share' is a float variable"));
}

}  // namespace minizinc_test
