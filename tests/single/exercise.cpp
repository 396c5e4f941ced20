// A student's exercise on the single header. It prints expected.txt on every platform.

#ifdef WITH_RANGE_V3
#include <range/v3/view/drop.hpp>
#endif
#include <iostream>
#include <string>
#include <vector>

#ifndef WITH_RANGE_V3
using namespace std;
#endif

#include "single.hpp"

struct Climb {
  int left;
  std::string steps{};

  const auto& state() const { return steps; }
  auto choices() const { return backtrack::setBits(0b110U); }
  bool isSafe(int step) const { return step <= left; }
  bool isSolution() const { return left == 0; }
  void apply(int step) {
    left -= step;
    steps += std::to_string(step);
  }
  void undo(int step) {
    left += step;
    steps.pop_back();
  }
};

int main() {
  using namespace backtrack;
  const auto length = [](const std::string& steps) { return steps.size(); };
#ifdef WITH_RANGE_V3
  for (const auto& steps : solutions(Climb{4}) | ranges::views::drop(3)) std::cout << steps << '\n';
#else
  for (const auto& steps : solutions(Climb{4}) | views::drop(3)) cout << steps << '\n';
#endif
  std::cout << count(Climb{28}, Threads{2}).value << '\n';
  std::cout << count(Climb{20}, Shard{1, 2}).value + count(Climb{20}, Shard{2, 2}).value << '\n';
  std::cout << *first(Climb{60}, Threads{2}, Limits{.time = Seconds(100)}).value << '\n';
  std::cout << toString(count(Climb{90}, Threads{2}, Limits{.time = Seconds(0.05)}).status) << '\n';
  std::cout << count(checked(depthLimited(Climb{6}, 4))) << ' ' << *first(shuffled(Climb{9}, 1))
            << '\n';
  std::cout << best(Climb{7}, minimize(length)).cost << ' ' << *shallowest(Climb{7}).value << '\n';

  const auto all = tabulate(Climb{90}, &Climb::left);
  std::cout << all.count() << ' ' << tabulate(Climb{9}, &Climb::left).sample(Random(1)) << '\n';
  std::cout << shortest(Climb{90}, &Climb::left).value->cost << '\n';

  TreeRecorder tree;
  std::ostringstream page;
  forEach(
      Climb{2}, [](const std::string& /*steps*/) {}, tree, Trace(std::cout));
  writeHtml(page, tree, "stairs");
  writeDot(page, tree, "stairs");
  std::cout << tree.size() << ' ' << page.str().substr(0, 9) << ' '
            << estimate(Climb{1}).nodes.value << '\n';
}
