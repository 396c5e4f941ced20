#pragma once

#include <cstdlib>
#include <set>
#include <utility>

#include "support/shell.hpp"

namespace minizinc_test {

using namespace support;

class FlatZinc : public ShellTest {
 protected:
  /// Skips the test for want of a program, except in .ci/run, which has installed them all.
  static void lacks(const std::string& what) {
    if (std::getenv("BACKTRACK_REQUIRE_MINIZINC") != nullptr) FAIL() << "needs " << what;
    GTEST_SKIP() << "needs " << what;
  }

  std::string solve(const std::string& text, const std::string& flags = "") const {
    write("m.fzn", text);
    return out("fzn-backtrack m.fzn " + flags);
  }

  void expectMalformed(const std::string& text, const std::string& message) const {
    write("m.fzn", text);
    expectRefused("fzn-backtrack m.fzn", message);
  }

  static std::multiset<std::string> solutionsIn(const std::string& output) {
    std::multiset<std::string> solutions;
    std::string solution;
    for (const std::string& line : linesOf(output)) {
      if (line == "----------") solutions.insert(std::exchange(solution, {}));
      if (line != "----------") solution += line;
    }
    return solutions;
  }

  /// More pigeons than any search gets through.
  static std::string pigeons(const std::string& goal) {
    std::ostringstream text;
    text << "var 1..40: holes :: output_var;\n";
    for (int j = 0; j < 30; ++j)
      text << "var 1..40: p" << j << ";\nconstraint int_le(p" << j << ", holes);\n";
    for (int j = 0; j < 30; ++j) {
      for (int i = 0; i < j; ++i) text << "constraint int_ne(p" << i << ", p" << j << ");\n";
    }
    return text.str() + goal;
  }
};

}  // namespace minizinc_test
