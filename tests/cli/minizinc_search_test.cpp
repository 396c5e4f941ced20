// Warm starts, restarts and neighbourhoods, as annotations ask for them.

#include <backtrack/restarts.hpp>

#include "minizinc/compilers.hpp"

namespace minizinc_test {

using testing::EndsWith;
using testing::HasSubstr;

class FlatZincSearch : public FlatZinc {
 protected:
  /// Seven pigeons, which are placed in order.
  static std::string sevenPigeons(int holes, const std::string& annotations) {
    std::ostringstream text;
    for (int j = 0; j < 7; ++j) text << "var 1.." << holes << ": p" << j << " :: output_var;\n";
    for (int j = 0; j < 7; ++j) {
      for (int i = 0; i < j; ++i) text << "constraint int_ne(p" << i << ", p" << j << ");\n";
    }
    text << "solve :: int_search([p0, p1, p2, p3, p4, p5, p6], input_order, indomain_min) "
         << annotations << " satisfy;";
    return text.str();
  }

  /// A knapsack whose order of search is poor: it starts empty, and its worst items come last.
  static std::string knapsack(const std::string& annotations) {
    std::ostringstream text;
    std::string items;
    std::string weights;
    std::string values;
    for (int i = 0; i < 22; ++i) {
      text << "var 0..1: x" << i << ";\n";
      items += "x" + std::to_string(i) + ",";
      weights += std::to_string(weightOf(i)) + ",";
      values += std::to_string(valueOf(i)) + ",";
    }
    text << "var 0..99999: total :: output_var; array [1..22] of var int: x = [" << items << "];\n"
         << "constraint int_lin_le([" << weights << "], x, " << capacity << ");\n"
         << "constraint int_lin_eq([" << values << "-1], [" << items << "total], 0);\n"
         << "solve :: int_search(x, input_order, indomain_min) " << annotations
         << " maximize total;";
    return text.str();
  }

  static constexpr int capacity = 1500;
  static int weightOf(int item) { return 100 + item * item * 37 % 91; }
  static int valueOf(int item) { return weightOf(item) + 22 - item; }

  static int statistic(const std::string& output, const std::string& name) {
    return std::stoi(output.substr(output.find(": " + name + "=") + name.size() + 3));
  }
};

TEST_F(FlatZincSearch, RestartsFollowTheirSequence) {
  const std::vector<std::pair<std::string, int (*)(int)>> sequences{
      {"restart_constant(20)", [](int) { return 20; }},
      {"restart_linear(10)", [](int run) { return 10 * (run + 1); }},
      {"restart_geometric(2.0, 5)", [](int run) { return 5 << run; }},
      {"restart_luby(30)", [](int run) { return 30 * static_cast<int>(backtrack::luby(run + 1)); }},
      {"restart_geometric(1e300, 9000000000000000000)", [](int) { return 1 << 30; }},
      {"restart_none", [](int) { return 1 << 30; }}};
  for (const auto& [annotation, conflictsOf] : sequences) {
    const std::string output = solve(sevenPigeons(6, ":: " + annotation), "-s");
    EXPECT_THAT(output, HasSubstr("=====UNSATISFIABLE====="));
    const int restarts = statistic(output, "restarts");
    int conflicts = 0;
    for (int run = 0; run < restarts; ++run) conflicts += conflictsOf(run);
    EXPECT_LE(conflicts, statistic(output, "failures")) << annotation;
    // A run may pass its share by a few conflicts that come with no decision between them.
    EXPECT_GT(conflicts + conflictsOf(restarts) + 6 * restarts, statistic(output, "failures"))
        << annotation;
  }
}

TEST_F(FlatZincSearch, AListingIsTheSameWithRestartsOrAWarmStart) {
  const auto all = solutionsIn(solve(sevenPigeons(7, ""), "-a"));
  EXPECT_EQ(all.size(), 5040U);
  for (const char* annotation : {":: restart_constant(1)", ":: warm_start([p5, p2], [1, 4])"}) {
    for (const char* flags : {"-a", "-a -f", "-a -p 2"})
      EXPECT_TRUE(solutionsIn(solve(sevenPigeons(7, annotation), flags)) == all)
          << annotation << flags;
  }
}

TEST_F(FlatZincSearch, AWarmStartIsOnlyAdvice) {
  const std::string model =
      "var 1..3: x :: output_var; var 1..3: y :: output_var; constraint int_lt(x, y); solve :: "
      "int_search([x, y], input_order, indomain_min) :: warm_start";
  for (const char* advice :
       {"([x, y], [3, 7])", "([x, 2], [9, 1])", "([x, y], [])", "([x], [1, 3])"})
    EXPECT_EQ(solve(model + advice + " satisfy;"), "x = 1;\ny = 2;\n----------\n") << advice;
}

TEST_F(FlatZincSearch, OnlyNeighbourhoodsLeaveTheAnnotatedOrder) {
  // In that order, the packings come as the binary numbers do.
  std::string inOrder;
  int best = -1;
  const auto pack = [&](const auto& self, int item, int weight, int value) -> void {
    if (weight > capacity) return;
    if (item < 22) {
      self(self, item + 1, weight, value);
      self(self, item + 1, weight + weightOf(item), value + valueOf(item));
    } else if (value > best) {
      best = value;
      inOrder += "total = " + std::to_string(best) + ";\n----------\n";
    }
  };
  pack(pack, 0, 0, 0);
  inOrder += "==========\n";
  EXPECT_EQ(solve(knapsack(""), "-a"), inOrder);

  const std::string last = "total = " + std::to_string(best) + ";\n----------\n==========\n";
  const std::string relaxed = solve(knapsack(":: relax_and_reconstruct(x, 70)"), "-a");
  EXPECT_THAT(relaxed, EndsWith(last));
  EXPECT_NE(relaxed, inOrder);
}

TEST_F(FlatZincSearch, WarnsOfArgumentsThatMakeNoSense) {
  for (const std::string annotation :
       {"restart_luby(0)", "restart_luby(p0)", "restart_linear", "restart_geometric(0.5, 9)",
        "warm_start([p0], [p1])", "warm_start([p0], [1.5])", "relax_and_reconstruct([p0], 101)",
        "relax_and_reconstruct([p0], 50, 1)"}) {
    write("m.fzn", sevenPigeons(7, ":: " + annotation));
    const Ran ran = run("fzn-backtrack m.fzn");
    EXPECT_EQ(solutionsIn(ran.out).size(), 1U);
    EXPECT_THAT(ran.err, HasSubstr(annotation.substr(0, annotation.find('(')) + "' is ignored"));
  }
}

class MiniZincSearch : public WithCompiler {};

INSTANTIATE_TEST_SUITE_P(Compilers, MiniZincSearch, testing::Bool(), compilerName);

TEST_P(MiniZincSearch, TheFirstSolutionIsTheWarmStart) {
  const std::string order = "int_search(x, input_order, indomain_min)";
  const std::vector<std::string> annotations{
      "warm_start(x, array1d(0..2, [5, 2, 7]))",
      "warm_start(x, array1d(0..2, [5, 2, 7])) :: restart_geometric(1.5, 100) :: " + order,
      "warm_start([x[0], x[0], x[1], x[2]], [<>, 5, 2, 7]) :: restart_luby(9) :: restart_none",
      "seq_search([warm_start_array([warm_start([x[0]], [5]), warm_start([x[1], x[2]], [2, "
      "7])]), " +
          order + "]) :: restart_linear(9)",
      "warm_start([x[0] = 5, x[1] < 3, x[1] < 2, x[2] = 7], [true, true, false, true])",
      "warm_start([s], [{2, 5, 7}]) :: restart_constant(9) :: " + order,
      "relax_and_reconstruct(x, 80) :: warm_start(x, array1d(0..2, [5, 2, 7]))",
      "relax_and_reconstruct(x, 80, array1d(0..2, [5, 2, 7])) :: " + order};
  for (std::size_t k = 0; k < annotations.size(); ++k) {
    write("m" + std::to_string(k) + ".mzn",
          "array[0..2] of var 1..9: x; var set of 1..9: s;\n"
          "constraint forall(i in 1..9)(i in s <-> exists(v in x)(v = i));\n"
          "constraint x[1] < x[0] /\\ x[0] < x[2];\nsolve :: " +
              annotations[k] + " minimize sum(x);");
  }
  expectFlattened("m*.mzn");
  for (std::size_t k = 0; k < annotations.size(); ++k) {
    for (const std::string flags : {"", "-f", "-p 2"}) {
      SCOPED_TRACE(annotations[k] + flags);
      const Ran ran = run("fzn-backtrack -a m" + std::to_string(k) + ".fzn " + flags +
                          " | grep -E 'array1d|=='");
      EXPECT_EQ(ran.err, "");
      EXPECT_THAT(linesOf(ran.out).at(0), HasSubstr("[5, 2, 7]"));
      EXPECT_THAT(ran.out, EndsWith("[2, 1, 3]);\n==========\n"));
    }
  }
}

}  // namespace minizinc_test
