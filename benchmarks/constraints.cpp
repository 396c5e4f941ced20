// `constraints MODEL N [THREADS]` prints the nodes and the answer. gecode_models.cpp has the same
// classic models, with the same propagation and orders. With `any` in place of THREADS it searches
// freely for one solution, and the answer is that solution's size, or `none`. With `list` it counts
// the thermometers by learning. `fresh` and `again` ask questions that need no search, of
// csp::solve and of one Solver.

#include <backtrack/csp.hpp>
#include <iostream>
#include <map>

namespace {

namespace csp = backtrack::csp;

void placeQueens(csp::Model& model, const std::vector<csp::Var>& q) {
  for (const int slope : {0, 1, -1}) {
    std::vector<csp::Expr> lines;
    for (int row = 0; row < std::ssize(q); ++row) lines.push_back(q[row] + slope * row);
    model.require(csp::allDifferent(lines));
  }
}

void queens(csp::Model& model, int n) { placeQueens(model, model.vars(n, 0, n - 1)); }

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

/// Latin squares with four thermometers, each of them a propagator or else a chain of `<`.
std::vector<csp::Var> thermometers(csp::Model& model, int n, bool isOwn) {
  auto x = model.vars(1L * n * n, 1, n);
  const auto line = [&](int first, int step, int length) {
    std::vector<csp::Var> cells;
    for (int index = 0; index < length; ++index) cells.push_back(x[first + index * step]);
    return cells;
  };
  for (int i = 0; i < n; ++i)
    model.require(csp::allDifferent(line(i * n, 1, n)) && csp::allDifferent(line(i, n, n)));
  for (const auto& cells : {line(0, 1, n - 1), line(n, n + 1, n - 2), line(n * n - 1, -n, n - 3),
                            line(n * n - n, 1, n - 3)}) {
    for (std::size_t i = 1; !isOwn && i < cells.size(); ++i) model.require(cells[i - 1] < cells[i]);
    if (!isOwn) continue;
    model.require(csp::propagator(cells, [=](csp::Domains& d) {
      for (std::size_t i = 1; i < cells.size(); ++i) {
        const auto low = d.min(cells[i - 1]);
        const auto high = d.max(cells[i]);
        if (!d.post(csp::atLeast(cells[i], low + 1), {csp::atLeast(cells[i - 1], low)}) ||
            !d.post(csp::atMost(cells[i - 1], high - 1), {csp::atMost(cells[i], high)}))
          return false;
      }
      return true;
    }));
  }
  return x;
}

/// In turn: all of a solution of the queens, two of its columns, a clash, and all of its mirror
/// image. It gives how many had a solution.
int askOfQueens(int n, bool keepsSolver) {
  csp::Model model;
  const auto q = model.vars(n, 0, n - 1);
  placeQueens(model, q);
  csp::Solver solver(model);
  const std::vector<int> known = solver.solve().value.value()[q];
  std::array<std::vector<csp::Condition>, 4> questions{
      {{}, {q[0] == known[0], q[1] == known[1]}, {q[0] == 0, q[1] == 1}, {}}};
  for (int row = 0; row < n; ++row) {
    questions[0].push_back(q[row] == known[row]);
    questions[3].push_back(q[row] == n - 1 - known[row]);
  }
  int solved = 0;
  for (int asked = 0; asked < 400; ++asked) {
    const csp::Assume assume{questions[asked % 4]};
    solved += (keepsSolver ? solver.solve(assume) : csp::solve(model, assume)).value ? 1 : 0;
  }
  return solved;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const std::map<std::string, void (*)(csp::Model&, int)> models{
      {"queens", queens}, {"langford", langford}, {"costas", costas},  {"magic", magic},
      {"golomb", golomb}, {"chain", chain},       {"pigeons", pigeons}};
  csp::Model model;
  std::vector<csp::Var> cells;
  if (words.at(1) == "less" || words[1] == "thermometers") {
    cells = thermometers(model, std::stoi(words.at(2)), words[1] != "less");
  } else {
    models.at(words[1])(model, std::stoi(words.at(2)));
  }
  const auto print = [](const backtrack::Stats& stats, auto answer) {
    std::cout << "nodes " << stats.nodes << '\n' << answer << '\n';
  };
  if (words[1] == "golomb") {
    const auto best = csp::solve(model, csp::Strategy{.order = csp::VariableOrder::input});
    print(best.stats, best.value.value().begin()[std::stoi(words[2]) - 1]);
  } else if (words.back() == "fresh" || words.back() == "again") {
    std::cout << askOfQueens(std::stoi(words[2]), words.back() == "again") << '\n';
  } else if (words.back() == "list") {
    auto all = csp::enumerate(model, cells);
    const auto count = std::ranges::distance(all);
    print(all.stats(), count);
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
