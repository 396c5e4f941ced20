#pragma once

// Models flattened with our library, by the system's compiler or by npm's, which is newer.

#include <algorithm>
#include <functional>

#include "fixture.hpp"

namespace minizinc_test {

/// The variables of the models that are compared with brute force. Each is from 0 to 3.
struct Digits {
  int a, b, c, d;
};

struct Rule {
  std::string text;
  std::function<bool(Digits)> holds;
};

#define OF_DIGITS(formula)                        \
  [](Digits v) -> bool {                          \
    [[maybe_unused]] const auto [a, b, c, d] = v; \
    return formula;                               \
  }

/// The parameter says whether to use npm's compiler.
class WithCompiler : public FlatZinc, public testing::WithParamInterface<bool> {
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
         {"all_different", "circuit", "inverse", "regular", "regular_regexp", "table", "connected",
          "subcircuit", "disjunctive_opt", "disjunctive_strict", "cumulative", "cumulative_opt",
          "diffn", "diffn_nonstrict"})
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

  /// Leaves a file m0.fzn, m1.fzn and so on for each.
  void expectEachHolds(const std::vector<Rule>& rules) const {
    for (std::size_t k = 0; k < rules.size(); ++k)
      writeModel("m" + std::to_string(k), 0, "constraint " + rules[k].text + ";");
    expectFlattened("m*.mzn");
    for (std::size_t k = 0; k < rules.size(); ++k) {
      expectSolutions("m" + std::to_string(k), [&](Digits v) {
        return std::vector<std::size_t>(rules[k].holds(v) ? 1 : 0);
      });
    }
  }

  void expectAllNegated(const std::vector<Rule>& rules) const {
    std::string negated;
    for (const Rule& rule : rules) negated += "constraint not (" + rule.text + ");\n";
    writeModel("negated", 0, negated);
    expectFlattened("negated.mzn");
    expectSolutions("negated", [&](Digits v) {
      const auto holds = [&](const Rule& rule) { return rule.holds(v); };
      return std::vector<std::size_t>(std::ranges::none_of(rules, holds) ? 1 : 0);
    });
  }

  /// Leaves reified.fzn.
  void expectEachReifies(const std::vector<Rule>& rules) const {
    // Under an implication `n` picks a rule. Under an equivalence it has the rule's truth too.
    std::ostringstream implied;
    std::ostringstream denied;
    std::ostringstream reified;
    for (std::size_t k = 0; k < rules.size(); ++k) {
      implied << "constraint n = " << k << " -> (" << rules[k].text << ");\n";
      denied << "constraint (" << rules[k].text << ") -> n != " << k << ";\n";
      reified << "constraint n div 2 = " << k << " -> (n mod 2 = 1 <-> (" << rules[k].text
              << "));\n";
    }
    writeModel("implied", rules.size() - 1, implied.str());
    writeModel("denied", rules.size() - 1, denied.str());
    writeModel("reified", 2 * rules.size() - 1, reified.str());
    expectFlattened("implied.mzn denied.mzn reified.mzn");

    const auto rulesThatAre = [&](bool truth, Digits v) {
      std::vector<std::size_t> found;
      for (std::size_t k = 0; k < rules.size(); ++k) {
        if (rules[k].holds(v) == truth) found.push_back(k);
      }
      return found;
    };
    expectSolutions("implied", [&](Digits v) { return rulesThatAre(true, v); });
    expectSolutions("denied", [&](Digits v) { return rulesThatAre(false, v); });
    expectSolutions("reified", [&](Digits v) {
      std::vector<std::size_t> found(rules.size());
      for (std::size_t k = 0; k < rules.size(); ++k) found[k] = 2 * k + (rules[k].holds(v) ? 1 : 0);
      return found;
    });
  }

  void expectCalls(const std::string& files, const std::vector<std::string>& names) const {
    const std::string flat = out("cat " + files);
    for (const std::string& name : names)
      EXPECT_NE(flat.find("constraint " + name + "("), std::string::npos) << name;
  }
};

inline std::string compilerName(const testing::TestParamInfo<bool>& which) {
  return which.param ? "npm" : "system";
}

}  // namespace minizinc_test
