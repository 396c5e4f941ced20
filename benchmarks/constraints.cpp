// `constraints MODEL N [THREADS]` prints the nodes and the answer. gecode_models.cpp has the same
// classic models, with the same propagation and orders. With `any` in place of THREADS it searches
// freely for one solution, and the answer is that solution's size, or `none`.

#include <backtrack/csp.hpp>
#include <iostream>
#include <map>

namespace {

namespace csp = backtrack::csp;

void queens(csp::Model& model, int n) {
  const auto q = model.vars(n, 0, n - 1);
  for (const int slope : {0, 1, -1}) {
    std::vector<csp::Expr> lines;
    for (int row = 0; row < n; ++row) lines.push_back(q[row] + slope * row);
    model.require(csp::allDifferent(lines));
  }
}

void langford(csp::Model& model, int n) {
  const auto place = model.vars(2L * n, 0, 2 * n - 1);
  for (int pair = 0; pair < n; ++pair) model.require(place[n + pair] == place[pair] + n - pair + 1);
  model.require(csp::allDifferent(place));
}

void costas(csp::Model& model, int n) {
  const auto x = model.vars(n, 1, n);
  model.require(csp::allDifferent(x));
  for (int gap = 1; gap < n - 1; ++gap) {
    std::vector<csp::Expr> rises;
    for (int i = 0; i + gap < n; ++i) rises.push_back(x[i + gap] - x[i]);
    model.require(csp::allDifferent(rises));
  }
}

void magic(csp::Model& model, int n) {
  const auto cells = model.vars(1L * n * n, 1, 1L * n * n);
  const auto line = [&](int first, int step) {
    csp::Expr total;
    for (int index = 0; index < n; ++index) total += cells[first + index * step];
    model.require(total == n * (n * n + 1) / 2);
  };
  model.require(csp::allDifferent(cells));
  for (int index = 0; index < n; ++index) {
    line(index * n, 1);
    line(index, n);
  }
  line(0, n + 1);
  line(n - 1, n - 1);
}

void golomb(csp::Model& model, int n) {
  const auto marks = model.vars(n, 0, 1L * n * n);
  std::vector<csp::Var> distances;
  model.require(marks[0] == 0);
  for (int j = 1; j < n; ++j) {
    for (int i = 0; i < j; ++i) {
      distances.push_back(i == 0 ? marks[j] : model.var(0, 1L * n * n));
      model.require(distances.back() == marks[j] - marks[i] &&
                    distances.back() >= (j - i) * (j - i + 1) / 2);
    }
  }
  model.require(csp::allDifferent(distances, csp::Strength::bounds));
  model.require(distances.front() < distances.back());
  model.minimize(marks.back());
}

void pigeons(csp::Model& model, int n) {
  model.require(csp::allDifferent(model.vars(n, 1, n - 1)));
}

/// Easy, so that its time and memory show what posting and branching cost.
void chain(csp::Model& model, int n) {
  const auto x = model.vars(n, 0, 9);
  for (int i = 2; i < n; ++i) {
    model.require(csp::allDifferent({x[i - 2], x[i - 1], x[i]}) && x[i - 2] + x[i] >= 5);
  }
  model.require(csp::sum(x) <= 8L * n);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const std::map<std::string, void (*)(csp::Model&, int)> models{
      {"queens", queens}, {"langford", langford}, {"costas", costas},  {"magic", magic},
      {"golomb", golomb}, {"chain", chain},       {"pigeons", pigeons}};
  csp::Model model;
  models.at(words.at(1))(model, std::stoi(words.at(2)));
  const auto print = [](const backtrack::Stats& stats, auto answer) {
    std::cout << "nodes " << stats.nodes << '\n' << answer << '\n';
  };
  if (words[1] == "golomb") {
    const auto best = csp::solve(model, csp::Strategy{.order = csp::VariableOrder::input});
    print(best.stats, best.value.value().begin()[std::stoi(words[2]) - 1]);
  } else if (words.back() == "any") {
    const auto found = csp::solve(model);
    print(found.stats, found.value ? std::to_string(found.value->size()) : "none");
  } else {
    const auto all =
        argc > 3 ? backtrack::count(model.problem(), backtrack::Threads{std::stoul(words[3])})
                 : backtrack::count(model.problem(), backtrack::Limits{});
    print(all.stats, all.value);
  }
}
