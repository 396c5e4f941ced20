#include <backtrack/csp.hpp>
#include <iostream>

int main() {
  backtrack::csp::Model model;
  model.require(backtrack::csp::allDifferent(model.vars(3, 1, 3)));
  std::cout << backtrack::count(model.problem()) << '\n';
}
