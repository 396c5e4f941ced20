// The textbook's recursion, in textbook.hpp, beside the engine.

#include "textbook.hpp"

#include <backtrack/problems/queens.hpp>
#include <iostream>

int main() {
  backtrack::Queens model{8};
  int found = 0;
  explore(model, [&](const auto& /*columns*/) { ++found; });
  std::cout << "recursion: " << found << "\nengine: " << backtrack::count(model) << '\n';
}
