// A first model: the ways to climb six stairs, one or two at a time.

#include <array>
#include <backtrack/backtrack.hpp>
#include <iostream>
#include <vector>

struct Stairs {
  int left;
  std::vector<int> steps{};

  const auto& state() const { return steps; }
  auto choices() const { return std::array{1, 2}; }
  bool isSafe(int step) const { return step <= left; }
  bool isSolution() const { return left == 0; }
  void apply(int step) {
    steps.push_back(step);
    left -= step;
  }
  void undo(int step) {
    steps.pop_back();
    left += step;
  }
};
static_assert(backtrack::Problem<Stairs>);

int main() {
  for (const auto& steps : backtrack::solutions(Stairs{6})) {
    for (const int step : steps) std::cout << step;
    std::cout << '\n';
  }
}
