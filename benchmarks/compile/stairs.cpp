// The README's program on the single header.

#include <backtrack/single.hpp>
#include <iostream>

struct Stairs {
  int left;
  std::string steps{};

  const auto& state() const { return steps; }
  auto choices() const { return std::array{1, 2}; }
  bool isSafe(int step) const { return step <= left; }
  void apply(int step) { left -= step, steps += std::to_string(step); }
  void undo(int step) { left += step, steps.pop_back(); }
  bool isSolution() const { return left == 0; }
};

int main() {
  for (const auto& steps : backtrack::solutions(Stairs{5}) | std::views::take(3)) {
    std::cout << steps << '\n';
  }
#ifdef WITH_THREADS
  std::cout << backtrack::count(Stairs{30}, backtrack::Threads{}).value << '\n';
#else
  std::cout << backtrack::count(Stairs{30}) << '\n';
#endif
}
