// What fzn-backtrack makes of a FlatZinc file.

#include <algorithm>
#include <map>
#include <set>

#include "minizinc/fixture.hpp"

namespace minizinc_test {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST_F(FlatZinc, ReadsTheWholeGrammarHoweverItIsSaved) {
  const std::string file = "$SOURCE/tests/cli/minizinc/grammar.fzn";
  const std::string expected =
      "x = 5;\ny = 8;\nalias = 5;\ntruth = true;\ngrid = array2d(1..2, 0..1, [5, 7, 26, "
      "0]);\nempty = array1d(1..0, []);\n----------\n";
  EXPECT_EQ(out("fzn-backtrack " + file), expected);
  EXPECT_EQ(out(R"((printf '\357\273\277'; sed 's/$/\r/' )" + file + ") | fzn-backtrack -"),
            expected);
  EXPECT_EQ(solutionsIn(out("fzn-backtrack -n 2 " + file)).size(), 2U);
  EXPECT_THAT(out("fzn-backtrack -n 2 " + file), Not(HasSubstr("=====")));
  EXPECT_THAT(out("fzn-backtrack -a " + file),
              EndsWith("[5, 7, 14, 1]);\nempty = array1d(1..0, []);\n----------\n==========\n"));
}

struct Values {
  int x, y, z, a, b, r;
};

int power(int base, int exponent) {
  int result = 1;
  for (int step = 0; step < std::abs(exponent); ++step) result *= base;
  return exponent >= 0 ? result : 1 / result;
}

TEST_F(FlatZinc, EveryBuiltInAgreesWithBruteForce) {
#define MEANS(formula)                                  \
  [](Values v) -> bool {                                \
    [[maybe_unused]] const auto [x, y, z, a, b, r] = v; \
    return formula;                                     \
  }
  // NOLINTBEGIN(readability-implicit-bool-conversion): Booleans are 0 and 1 here
  const std::vector<std::pair<std::string, bool (*)(Values)>> builtins{
      {"int_abs(x,y)", MEANS(y == std::abs(x))},
      {"int_eq(x,y)", MEANS(x == y)},
      {"int_ne(x,y)", MEANS(x != y)},
      {"int_le(x,y)", MEANS(x <= y)},
      {"int_lt(x,y)", MEANS(x < y)},
      {"int_eq_reif(x,2,r)", MEANS(r == (x == 2))},
      {"int_ne_reif(1,y,r)", MEANS(r == (y != 1))},
      {"int_le_reif(x,y,r)", MEANS(r == (x <= y))},
      {"int_lt_reif(-1,y,r)", MEANS(r == (-1 < y))},
      {"int_le_reif(x,y,false)", MEANS(x > y)},
      {"int_le_imp(x,y,r)", MEANS(!r || x <= y)},
      {"int_lin_eq([1,-1],[x,y],2)", MEANS(x - y == 2)},
      {"int_lin_eq([2,-3,1],[x,y,z],1)", MEANS(2 * x - 3 * y + z == 1)},
      {"int_lin_eq([1,-3,2],[x,y,z],1) :: domain", MEANS(x - 3 * y + 2 * z == 1)},
      {"int_lin_le_reif([2,-3],[x,y],1,r)", MEANS(r == (2 * x - 3 * y <= 1))},
      {"int_lin_eq_reif([1,1,1],[x,y,z],1,r)", MEANS(r == (x + y + z == 1))},
      {"int_lin_ne([2,1],[x,y],1)", MEANS(2 * x + y != 1)},
      {"int_plus(x,y,z)", MEANS(z == x + y)},
      {"int_times(x,y,z)", MEANS(z == x * y)},
      {"int_div(x,y,z)", MEANS(y != 0 && z == x / y)},
      {"int_mod(x,y,z)", MEANS(y != 0 && z == x % y)},
      {"int_max(x,y,z)", MEANS(z == std::max(x, y))},
      {"int_min(x,y,z)", MEANS(z == std::min(x, y))},
      {"int_pow(x,y,z)", MEANS((x != 0 || y >= 0) && z == power(x, y))},
      {"int_pow_fixed(x,-1,z)", MEANS(x != 0 && z == power(x, -1))},
      {"int_pow_fixed(x,0,z)", MEANS(z == 1)},
      {"int_pow_fixed(x,2,z)", MEANS(z == x * x)},
      {"int_pow_fixed(x,3,z)", MEANS(z == x * x * x)},
      {"int_pow_fixed(x,1000000001,z)", MEANS(std::abs(x) <= 1 && z == x)},
      {"array_int_maximum(x,[y,z,1])", MEANS(x == std::max({y, z, 1}))},
      {"array_int_minimum(x,[y,z,1])", MEANS(x == std::min({y, z, 1}))},
      {"array_int_element(x,[4,-2],y)", MEANS((x == 1 && y == 4) || (x == 2 && y == -2))},
      {"array_var_int_element(x,[z,x],y)", MEANS((x == 1 && y == z) || (x == 2 && y == 2))},
      {"array_bool_element(x,[true,false],r)", MEANS(x == 2 - r)},
      {"array_var_bool_element(x,[a,b],r)", MEANS((x == 1 && r == a) || (x == 2 && r == b))},
      {"set_in(x,{-3,0,1})", MEANS(x == -3 || x == 0 || x == 1)},
      {"set_in_reif(x,{-3,0,1},r)", MEANS(r == (x == -3 || x == 0 || x == 1))},
      {"set_in_reif(x,1..0,r)", MEANS(!r)},
      {"set_in_reif(x,3..infinity,r)", MEANS(r == (x >= 3))},
      {"set_in_reif(x,-infinity..-2,r)", MEANS(r == (x <= -2))},
      {"set_in_reif(x,-infinity..-3 union {} union {0,3} union 2..infinity,r)",
       MEANS(r == (x == -3 || x == 0 || x >= 2))},
      {"set_in_imp(x,{-3,0,1},r)", MEANS(!r || x == -3 || x == 0 || x == 1)},
      {"bool_xor_imp(a,b,r)", MEANS(!r || a != b)},
      {"bool_and_imp(a,b,r)", MEANS(!r || (a && b))},
      {"array_bool_or_imp([a,b],r)", MEANS(!r || a || b)},
      {"bool_clause_imp([a],[b],r)", MEANS(!r || a || !b)},
      {"bool2int(a,x)", MEANS(a == x)},
      {"bool_and(a,b,r)", MEANS(r == (a && b))},
      {"bool_or(a,b,r)", MEANS(r == (a || b))},
      {"bool_xor(a,b,r)", MEANS(r == (a != b))},
      {"bool_xor(a,b)", MEANS(a != b)},
      {"bool_not(a,b)", MEANS(a != b)},
      {"bool_eq_reif(a,b,r)", MEANS(r == (a == b))},
      {"bool_le(a,b)", MEANS(a <= b)},
      {"bool_lt_reif(a,b,r)", MEANS(r == (a < b))},
      {"bool_lin_eq([2,-1],[a,b],x)", MEANS(x == 2 * a - b)},
      {"bool_lin_le([2,-1],[a,b],1)", MEANS(2 * a - b <= 1)},
      {"bool_clause([a],[b,r])", MEANS(a || !b || !r)},
      {"bool_clause_reif([a],[b],r)", MEANS(r == (a || !b))},
      {"array_bool_and([a,b,true],r)", MEANS(r == (a && b))},
      {"array_bool_or([],r)", MEANS(!r)},
      {"array_bool_xor([a,b,r])", MEANS((a + b + r) % 2 == 1)}};
  // NOLINTEND(readability-implicit-bool-conversion)
#undef MEANS
  for (const auto& [call, holds] : builtins) {
    std::multiset<std::string> expected;
    for (int code = 0; code < 8 * 8 * 8 * 8; ++code) {
      const Values v{code % 8 - 3,   code / 8 % 8 - 3, code / 64 % 8 - 3,
                     code / 512 % 2, code / 1024 % 2,  code / 2048};
      std::ostringstream text;
      text << std::boolalpha << "v = array1d(1..3, [" << v.x << ", " << v.y << ", " << v.z
           << "]);w = array1d(1..3, [" << (v.a == 1) << ", " << (v.b == 1) << ", " << (v.r == 1)
           << "]);";
      if (holds(v)) expected.insert(text.str());
    }
    const std::string model =
        "var -3..4: x; var -3..4: y; var -3..4: z; var bool: a; var bool: b; var bool: r;"
        "array [1..3] of var int: v :: output_array([1..3]) = [x,y,z];"
        "array [1..3] of var bool: w :: output_array([1..3]) = [a,b,r]; constraint " +
        call + "; solve satisfy;";
    EXPECT_TRUE(solutionsIn(solve(model, "-a")) == expected) << call;
  }
}

TEST_F(FlatZinc, IntroducedVariablesAndThreadsDoNotRepeatSolutions) {
  const std::string model =
      "var 1..5: x :: output_var; var 1..5: y :: output_var; var 1..9: t :: var_is_introduced;"
      "constraint int_lin_le([1,1,-1],[x,y,t],0); solve satisfy;";
  const auto all = solutionsIn(solve(model, "-a"));
  EXPECT_EQ(all.size(), 24U);
  EXPECT_EQ(solutionsIn(solve(model, "-a -p 3")), all);
  EXPECT_THAT(solve(model, "-a -p 3 -f -r 4"), EndsWith("==========\n"));
}

TEST_F(FlatZinc, OptimisesAndSaysWhatItProved) {
  const std::string model =
      "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min) maximize x;";
  const std::string best = "x = 3;\n----------\n==========\n";
  for (const char* flags : {"", "-f", "-p 2"}) EXPECT_EQ(solve(model, flags), best);
  for (const char* flags : {"-a", "-i"})
    EXPECT_EQ(solve(model, flags), "x = 1;\n----------\nx = 2;\n----------\n" + best);
  EXPECT_THAT(solve(model, "-s"), testing::AllOf(HasSubstr("\n%%%mzn-stat: solutions=3\n"),
                                                 EndsWith("%%%mzn-stat-end\n")));
  EXPECT_EQ(solve("var 1..0: x; solve satisfy;"), "=====UNSATISFIABLE=====\n");
}

TEST_F(FlatZinc, FollowsEachOrderOfVariables) {
  // At most one variable can leave its least value, and the first to be chosen does.
  const std::string model =
      "var 2..4: a; var 2..3: b; var 2..7: c; var 0..3: d; var 6..9: e; var {2, 6, 7}: f;"
      "var bool: p; var bool: q; var bool: r; var bool: s; var bool: t; var bool: u;"
      "array [1..6] of var int: all :: output_array([1..6]) = [a, b, c, d, e, f];"
      "constraint int_ne_reif(a, 2, p); constraint int_ne_reif(b, 2, q);"
      "constraint int_ne_reif(c, 2, r); constraint int_ne_reif(d, 0, s);"
      "constraint int_ne_reif(e, 6, t); constraint int_ne_reif(f, 2, u);"
      "constraint bool_lin_le([1, 1, 1, 1, 1, 1], [p, q, r, s, t, u], 1); constraint int_le(c, 9);";
  const auto first = [&](const std::string& search) {
    return solve(model + "solve :: " + search + " satisfy;");
  };
  for (const auto& [order, values] :
       std::map<std::string, std::string>{{"input_order", "[4, 2, 2, 0, 6, 2]"},
                                          {"first_fail", "[2, 3, 2, 0, 6, 2]"},
                                          {"most_constrained", "[2, 3, 2, 0, 6, 2]"},
                                          {"dom_w_deg", "[2, 3, 2, 0, 6, 2]"},
                                          {"anti_first_fail", "[2, 2, 7, 0, 6, 2]"},
                                          {"occurrence", "[2, 2, 7, 0, 6, 2]"},
                                          {"smallest", "[2, 2, 2, 3, 6, 2]"},
                                          {"largest", "[2, 2, 2, 0, 9, 2]"},
                                          {"max_regret", "[2, 2, 2, 0, 6, 7]"}}) {
    EXPECT_THAT(first("int_search(all, " + order + ", indomain_max)"), HasSubstr(values)) << order;
  }
  EXPECT_THAT(first("seq_search([bool_search([t], input_order, indomain_max), "
                    "int_search(all, input_order, indomain_max)])"),
              HasSubstr("[2, 2, 2, 0, 9, 2]"));
}

TEST_F(FlatZinc, FollowsEachOrderOfValues) {
  const auto listing = [&](const std::string& order, const std::string& flags = "") {
    write("m.fzn", "var {1, 2, 3, 4, 11}: x :: output_var; solve :: int_search([x], input_order, " +
                       order + ") satisfy;");
    return out("fzn-backtrack -a m.fzn " + flags + " | tr -cd '0-9;'");
  };
  for (const char* order : {"indomain", "indomain_min", "indomain_split"})
    EXPECT_EQ(listing(order), "1;2;3;4;11;") << order;
  for (const char* order : {"indomain_max", "indomain_reverse_split"})
    EXPECT_EQ(listing(order), "11;4;3;2;1;") << order;
  EXPECT_EQ(listing("indomain_median"), "3;2;4;1;11;");
  EXPECT_EQ(listing("indomain_middle"), "4;3;2;1;11;");
  EXPECT_EQ(listing("outdomain_min"), "11;4;3;2;1;");
  EXPECT_EQ(listing("outdomain_max"), "1;2;3;4;11;");
  EXPECT_EQ(listing("outdomain_median"), "11;1;4;2;3;");

  for (const char* order : {"indomain_random", "indomain_split_random", "outdomain_random"}) {
    std::set<std::string> runs;
    for (const char* seed : {"-r 1", "-r 2", "-r 3", "-r 4"}) {
      const std::string drawn = listing(order, seed);
      EXPECT_EQ(listing(order, seed), drawn);
      EXPECT_TRUE(std::ranges::is_permutation(drawn, std::string("1;2;3;4;11;"))) << drawn;
      runs.insert(drawn);
    }
    EXPECT_GT(runs.size(), 1U) << order;
  }
}

TEST_F(FlatZinc, ExcludingAValueLeavesTheVariableOpen) {
  // Once x has lost its least value, so does y. Had x been fixed at 3, y would be 1.
  EXPECT_EQ(solve("var 1..3: x :: output_var; var 1..3: y :: output_var;"
                  "constraint int_lin_le([1, 1], [x, y], 4);"
                  "solve :: int_search([x, y], smallest, outdomain_min) satisfy;"),
            "x = 2;\ny = 2;\n----------\n");
}

TEST_F(FlatZinc, ImpactPrefersAVariableThatHasNarrowedMuch) {
  // Choosing c fixes three more. Once that has been seen, c comes before b.
  write("m.fzn",
        "var 0..1: a :: output_var; var 0..1: b :: output_var; var 0..1: c :: output_var;"
        "var 0..1: p; var 0..1: q; var 0..1: r; constraint int_lin_eq([3, -1, -1, -1], [c, p, q, "
        "r], 0); solve :: int_search([a, b, c], impact, indomain_min) satisfy;");
  EXPECT_EQ(out("fzn-backtrack -a m.fzn | tr -cd 01"), "000001010011100110101111");
}

TEST_F(FlatZinc, AVariableMayHaveTheNameOfAnOrder) {
  write("m.fzn",
        "var 1..3: first_fail :: output_var; var 1..2: indomain_max :: output_var;"
        "constraint int_lin_le([1, 1], [first_fail, indomain_max], 4);"
        "solve :: int_search([first_fail, indomain_max], first_fail, indomain_max, complete) "
        "satisfy;");
  const Ran ran = run("fzn-backtrack m.fzn");
  EXPECT_EQ(ran.out, "first_fail = 2;\nindomain_max = 2;\n----------\n");
  EXPECT_EQ(ran.err, "");
}

TEST_F(FlatZinc, AnItemMayCrossTheBlocksInWhichAFileIsRead) {
  std::string text;
  std::string all;
  for (int i = 0; i < 20'000; ++i) {
    text += "var 0..1: x" + std::to_string(i) + "; % a comment\r\n";
    all += "x" + std::to_string(i) + (i < 10'000 ? ",\n" : ",");
  }
  text += "var 0..9: least :: output_var; constraint array_int_minimum(least, [" + all + "]);\n";
  EXPECT_EQ(solve(text + "constraint int_le(1, least); solve satisfy;"),
            "least = 1;\n----------\n");
  expectMalformed(text + "constraint int_le(y, 1);\n", "line 30002: 'y' has not been declared");
}

TEST_F(FlatZinc, AFilePastTheLimitIsRefusedUnread) {
  expectRefused("truncate -s 1073741825 m.fzn; fzn-backtrack m.fzn", "larger than 1 GiB");
}

TEST_F(FlatZinc, WarnsOfAnUnknownAnnotation) {
  write("m.fzn",
        "var 1..3: x :: output_var;\nsolve :: restart_daily(1.5, 9) :: int_search([x], lucky, "
        "indomain_max) satisfy;");
  const Ran ran = run("fzn-backtrack m.fzn");
  EXPECT_EQ(ran.out, "x = 3;\n----------\n");
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("'restart_daily' is ignored"),
                                      HasSubstr("'lucky' is ignored")));
}

TEST_F(FlatZinc, AMalformedFileGetsItsLineAndTheCause) {
  const std::string x = "var 1..3: x;\n";
  const std::string end = "\nsolve satisfy;\n";
  expectMalformed("", "line 1: expected a declaration, a constraint or 'solve', but found the end");
  expectMalformed(x + "constraint int_le(x, y);" + end, "line 2: 'y' has not been declared");
  expectMalformed(x + "constraint int_le(x);" + end, "line 2: int_le takes 2 arguments, not 1");
  expectMalformed(x + "constraint int_le(x, [1]);" + end,
                  "line 2: argument 2 of int_le must be an integer");
  expectMalformed(x + "constraint bool_clause([x], []);" + end,
                  "line 2: argument 1 of bool_clause must be Boolean");
  expectMalformed(x + "constraint cumulative(x);" + end, "line 2: cumulative is not a constraint");
  expectMalformed(x + "constraint int_le(x, 99999999999999999999);" + end,
                  "line 2: expected an integer of 64 bits");
  expectMalformed(x + "constraint int_lin_le([9000000000000000000],[x],0);" + end,
                  "line 2: int_lin_le: an expression could overflow");
  expectMalformed(x + "constraint int_le(x, " + std::string(100'000, '['),
                  "line 2: brackets are nested more than 100 deep");
  expectMalformed(x + "array [1..2] of var int: a = [x];" + end,
                  "line 2: 'a' needs an array of length 2");
  expectMalformed(x + "var {1, 9223372036854775806}: y;" + end,
                  "line 2: a domain lists a value beyond 9e18");
  expectMalformed(x + "constraint int_le(x, -infinity);" + end, "line 2: expected '..'");
  expectMalformed(x + "constraint set_in(x, 1..2 union x);" + end,
                  "line 2: a union may join only sets");
  expectMalformed(x + "constraint backtrack_regular_set([x], 1, {1, 3}, [1, 1], 1, {1});" + end,
                  "line 2: argument 3 of backtrack_regular_set must be a range");
  expectMalformed(x + "constraint backtrack_diffn([x], [x], [1], []);" + end,
                  "line 2: argument 4 of backtrack_diffn must be as long as argument 1");
  expectMalformed(x + "constraint backtrack_no_overlap([x], [1], []);" + end,
                  "line 2: argument 3 of backtrack_no_overlap must be as long as argument 1");
  expectMalformed(x + "constraint backtrack_connected([0], [1], [true], [true]);" + end,
                  "edge 0 ends at node 1, but the graph has 1 nodes");
  expectMalformed(x + x + end, "line 2: 'x' is declared twice");
  expectMalformed(x + "var 0.0..1.0: share;" + end, "line 2: 'share' is a float variable");
  expectMalformed(x + "constraint float_le(1.0, 2.0);" + end, "line 2: float_le needs floats");
  expectMalformed(x + "var set of 1..3: s;" + end, "line 2: 's' is a set variable");
  expectRefused("fzn-backtrack missing.fzn", "missing.fzn: cannot read it: No such file");
  expectRefused("fzn-backtrack .", "cannot read it: Is a directory");
}

}  // namespace minizinc_test
