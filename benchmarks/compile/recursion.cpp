// The README's puzzle as a plain recursion.

#include <iostream>
#include <string>

long climb(int left, std::string& steps, int& toPrint) {
  if (left == 0 && toPrint-- > 0) std::cout << steps << '\n';
  long ways = left == 0 ? 1 : 0;
  for (int step = 1; step <= 2 && step <= left; ++step) {
    steps += std::to_string(step);
    ways += climb(left - step, steps, toPrint);
    steps.pop_back();
  }
  return ways;
}

int main() {
  std::string steps;
  int toPrint = 3;
  climb(5, steps, toPrint);
  std::cout << climb(30, steps, toPrint) << '\n';
}
