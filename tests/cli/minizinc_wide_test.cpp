// Variables beyond 32 bits or without bounds, powers, and when a proof is withheld.

#include <optional>
#include <random>

#include "minizinc/fixture.hpp"

namespace minizinc_test {

using testing::EndsWith;
using testing::HasSubstr;

class FlatZincWide : public FlatZinc {
 protected:
  static constexpr std::string_view unsatisfiable = "=====UNSATISFIABLE=====\n";
  static constexpr std::string_view unknown = "=====UNKNOWN=====\n";

  static std::string proved(const std::string& solution) {
    return solution + "\n----------\n==========\n";
  }

  /// The model also has the bare integers x, y and z, of which x is printed. The time limit only
  /// ends a search that crawls.
  Ran search(const std::string& model, const std::string& flags = "") const {
    write("m.fzn", "var int: x :: output_var; var int: y; var int: z;" + model);
    return run("fzn-backtrack -t 30000 m.fzn " + flags);
  }

  void expectAnswer(const std::string& model, std::string_view answer,
                    const std::string& flags = "") const {
    const Ran ran = search(model, flags);
    EXPECT_EQ(ran.out, answer) << model;
    EXPECT_EQ(ran.err, "") << model;
  }

  void expectNoProof(const std::string& model, std::string_view answer,
                     const std::string& flags = "") const {
    const Ran ran = search(model, flags);
    EXPECT_EQ(ran.out, answer) << model;
    EXPECT_THAT(ran.err, HasSubstr("beyond 9e18")) << model;
  }
};

TEST_F(FlatZincWide, ABareIntegerDoesNotHinderAProof) {
  expectAnswer(
      "constraint int_le(0, y); constraint int_le(0, z);"
      "constraint int_lin_le([-5, -3], [y, z], -22); constraint int_lin_eq([7, 5, -1], [y, z, x], "
      "0); solve minimize x;",
      proved("x = 33;"));
  expectAnswer(
      "var 1..7: n; var bool: b; constraint int_lt_reif(3, n, b);"
      "constraint int_lin_eq_reif([3, -1], [n, y], 0, b); constraint int_eq(x, n); solve maximize "
      "x;",
      proved("x = 7;"));
  expectAnswer(
      "var 1..2: p; var 1..2: q; var 1..2: r; constraint int_lt(0, x); constraint int_ne(p, q);"
      "constraint int_ne(q, r); constraint int_ne(p, r); constraint int_times(x, y, z);"
      "solve satisfy;",
      unsatisfiable);
  expectAnswer("constraint int_times(x, x, 50); solve satisfy;", unsatisfiable);
  expectAnswer("var 1..5: n; constraint int_lin_eq([1, -4000000000], [x, n], 0); solve maximize x;",
               proved("x = 20000000000;"));
  expectAnswer("constraint int_div(x, 4000000000, 5); solve minimize x;",
               proved("x = 20000000000;"));
}

TEST_F(FlatZincWide, AProductThatTheModelKeepsSmallDoesNotHinderAProof) {
  const std::string product =
      "constraint int_le(2, x); constraint int_lt(x, y); constraint int_times(x, y, z);";
  expectAnswer(product + "constraint int_le(z, 7); solve satisfy;", proved("x = 2;"), "-a");
  expectAnswer(product + "constraint int_le(z, 5); solve satisfy;", unsatisfiable);
  expectAnswer(product + "constraint int_le(z, 1000); solve maximize x;", proved("x = 31;"));
  expectAnswer(product + "constraint int_le(y, 50); solve maximize z;", proved("x = 49;"));
}

TEST_F(FlatZincWide, ABoundThatWeMadeUpProvesNothing) {
  expectNoProof("solve maximize x;", "x = 9000000000000000000;\n----------\n");
  expectNoProof("constraint int_lin_eq([7, 1], [x, y], 0); solve maximize x;",
                "x = 1285714285714285714;\n----------\n");
  // Each of these has a solution, or a better one, in which z passes 9e18.
  const std::string large = "var 4000000000..5000000000: n; constraint int_eq(x, n);";
  expectNoProof(large + "constraint int_times(n, n, z); solve satisfy;", unknown);
  expectNoProof(large + "constraint int_times(x, x, z); solve satisfy;", unknown, "-a");
  expectNoProof(large + "constraint int_div(z, n, x); solve satisfy;", unknown);
  expectNoProof(large + "constraint int_lin_eq([4000000000, 1], [n, z], 0); solve satisfy;",
                unknown);
  expectNoProof(large + "constraint int_lin_le([4000000000, -1], [x, z], 0); solve satisfy;",
                unknown);
  expectNoProof(
      large + "constraint int_lin_le_reif([4000000000, -1], [x, z], 0, true); solve satisfy;",
      unknown);
  expectNoProof("constraint int_lt(9000000000000000000, z); solve satisfy;", unknown);
  const std::string power =
      "constraint int_le(8, x); constraint int_le(x, 9); constraint int_pow_fixed(x, 20, z);";
  expectNoProof(power + "solve maximize x;", "x = 8;\n----------\n");
  expectNoProof(power + "constraint int_eq(y, 0); solve satisfy;", "x = 8;\n----------\n", "-a");
  expectAnswer(power + "solve minimize x;", proved("x = 8;"));
}

TEST_F(FlatZincWide, ARingOfComparisonsIsRefutedAtAnyRange) {
  expectAnswer("constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy;", unsatisfiable);
  expectAnswer(
      "constraint int_le(0, y); constraint int_lin_le([1, 1, -1], [x, y, z], 0);"
      "constraint int_lt(z, x); solve satisfy;",
      unsatisfiable);
  expectAnswer(
      "var bool: p; var bool: q; constraint int_lt_reif(y, z, p); constraint int_lt_reif(z, y, q);"
      "constraint bool2int(q, x);"
      "solve :: bool_search([p, q], input_order, indomain_max) satisfy;",
      "x = 0;\n----------\n");
}

TEST_F(FlatZincWide, AnObjectiveDoesNotCreep) {
  expectAnswer(
      "var 2..6: n; constraint int_le(x, n);"
      "solve :: int_search([n, x], input_order, indomain_min) maximize x;",
      proved("x = 6;"));
  // The fewest coins of 1, 2 and 3 for this sum are threes and one more.
  expectAnswer(
      "var 0..2000000000: a; var 0..2000000000: b; var 0..2000000000: c;"
      "constraint int_lin_eq([1, 2, 3], [a, b, c], 1500000001);"
      "constraint int_lin_eq([1, 1, 1, -1], [a, b, c, x], 0); solve minimize x;",
      proved("x = 500000001;"));
}

TEST_F(FlatZincWide, AStatedBoundMayBeAnyOf64Bits) {
  EXPECT_EQ(solve("var 0..4611686018427387904: x :: output_var; constraint int_le(x, 8);"
                  "solve maximize x;"),
            proved("x = 8;"));
  EXPECT_EQ(solve("var -9223372036854775808..9223372036854775807: x :: output_var;"
                  "constraint int_eq(x, -8); solve satisfy;",
                  "-a"),
            proved("x = -8;"));
  EXPECT_EQ(solve("var -9000000000..9000000000: x :: output_var;"
                  "constraint int_div(x, 10, -800000000); solve maximize x;"),
            proved("x = -8000000000;"));
  expectMalformed("var 9100000000000000000..9200000000000000000: x; solve satisfy;", "beyond 9e18");
}

TEST_F(FlatZincWide, ALargeDomainMayHaveHoles) {
  for (const std::string domain :
       {"{-2000000000, 5, 7}", "{-8000000000000, 5, 7, 8000000000000}",
        "-2000000000..5 union 7..2000000000", "-infinity..5 union {7} union 900..infinity"}) {
    EXPECT_EQ(solve("var " + domain + ": x :: output_var; constraint set_in(x, 5..7);" +
                        "solve :: int_search([x], input_order, indomain_min) satisfy;",
                    "-a"),
              "x = 5;\n----------\n" + proved("x = 7;"));
  }
}

TEST_F(FlatZincWide, ATableTakesWideVariablesAndValues) {
  const auto listing = [&](const std::string& type, const std::string& rows) {
    const std::string listed =
        solve("var " + type + ": x :: output_var; var " + type + ": y :: output_var;" +
                  "constraint backtrack_table_int([x, y], " + rows + "); solve satisfy;",
              "-a");
    EXPECT_THAT(listed, EndsWith("==========\n"));
    return solutionsIn(listed);
  };
  using Solutions = std::multiset<std::string>;
  for (const char* type : {"int", "-2147483648..2147483647"})
    EXPECT_EQ(listing(type, "[5, 6, 7, 8]"), (Solutions{"x = 5;y = 6;", "x = 7;y = 8;"}));
  EXPECT_EQ(listing("0..9", "[5, 6, 7, 8000000000]"), Solutions{"x = 5;y = 6;"});
  EXPECT_EQ(listing("int", "[5, 6, 7, 8000000000]"),
            (Solutions{"x = 5;y = 6;", "x = 7;y = 8000000000;"}));
}

TEST_F(FlatZincWide, AFixedPowerBoundsItsResultAndItsBase) {
  expectAnswer("var 1..200000: n; constraint int_pow_fixed(n, 3, x); solve maximize x;",
               proved("x = 8000000000000000;"));
  expectAnswer("constraint int_pow_fixed(x, 4, 81); solve minimize x;", proved("x = -3;"));
  expectAnswer("constraint int_pow(-2, x, -2305843009213693952); solve maximize x;",
               proved("x = 61;"));
}

/// Nothing where it is undefined, or passes 64 bits.
std::optional<std::int64_t> exactPower(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0 && base == 0) return std::nullopt;
  if (exponent < 0 && std::abs(base) > 1) return 0;
  std::int64_t result = 1;
  for (std::int64_t step = 0; step < std::abs(exponent); ++step) {
    if (__builtin_mul_overflow(result, base, &result)) return std::nullopt;
  }
  return result;
}

TEST_F(FlatZincWide, PowersAgreeWithBruteForce) {
  std::mt19937_64 random(1);
  const auto within = [&](std::int64_t size) {
    const auto draw = [&] { return static_cast<std::int64_t>(random() % (2 * size + 1)) - size; };
    return std::pair<std::int64_t, std::int64_t>(std::minmax({draw(), draw()}));
  };
  std::size_t total = 0;
  for (int round = 0; round < 90; ++round) {
    const auto x = within(round % 2 == 0 ? 4 : 15);
    const auto y = within(round % 5 == 0 ? 70 : 8);
    const auto z =
        within(std::array<std::int64_t, 3>{9, 5000, 4'000'000'000'000'000'000}[round % 3]);
    std::multiset<std::string> expected;
    for (auto base = x.first; base <= x.second; ++base) {
      for (auto exponent = y.first; exponent <= y.second; ++exponent) {
        const auto result = exactPower(base, exponent);
        if (!result || *result < z.first || *result > z.second) continue;
        expected.insert("x = " + std::to_string(base) + ";y = " + std::to_string(exponent) +
                        ";z = " + std::to_string(*result) + ";");
      }
    }
    std::ostringstream model;
    for (const auto& [name, bounds] : {std::pair('x', x), std::pair('y', y), std::pair('z', z)})
      model << "var " << bounds.first << ".." << bounds.second << ": " << name << " :: output_var;";
    // Halving the result first makes the propagator shave its operands.
    model << "constraint int_pow(x, y, z); solve "
          << (round % 3 != 1 ? "" : ":: int_search([z], input_order, indomain_split) ")
          << "satisfy;";
    EXPECT_EQ(solutionsIn(solve(model.str(), "-a")), expected) << model.str();
    total += expected.size();
  }
  EXPECT_GT(total, 1000U);
}

}  // namespace minizinc_test
