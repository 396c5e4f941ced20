#include "keys.hpp"

#include <array>

namespace backtrack::sudoku::detail {

std::string nested(Text outer, Text inner) {
  constexpr size_t longestName = 200;
  const std::string name = concat(outer, outer.empty() || inner.empty() ? "" : ".", inner);
  return name.substr(name.size() - std::min(name.size(), longestName));
}

bool namesSolution(Text name) {
  const std::string lower = lowered(name);
  return contains(lower, "solution") || contains(lower, "answer") ||
         (contains(lower, "solved") && !contains(lower, "unsolved"));
}

bool namesPuzzle(Text name) {
  constexpr auto singulars = std::to_array<Text>({"puzzle", "quiz", "quizze", "question", "problem",
                                                  "unsolved", "given", "sudoku", "board", "grid"});
  std::string last = lowered(trimmed(unquoted(name.substr(name.rfind('.') + 1))));
  if (last.ends_with('s')) last.pop_back();
  return count(singulars, Text(last)) > 0;
}

}  // namespace backtrack::sudoku::detail
