// `counting MODEL N` counts a model that is stated as constraints, and prints the nodes and the
// count. The variables are made in a random order. With `plain` after N it counts one solution at a
// time, and with `keyed` it takes six functions and a key made by hand.

#include <backtrack/csp.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <iostream>
#include <map>

namespace {

namespace csp = backtrack::csp;
using Count = boost::multiprecision::cpp_int;

std::vector<csp::Var> shuffledVars(csp::Model& model, std::size_t count, int most) {
  std::vector<csp::Var> variables = model.vars(static_cast<int>(count), 0, most);
  backtrack::Random(1).shuffle(variables);
  return variables;
}

void colour(csp::Model& model, const csp::Graph& graph) {
  const auto colours = shuffledVars(model, graph.nodes, 2);
  for (const auto& [one, other] : graph.edges) model.require(colours[one] != colours[other]);
}

/// A variable for each edge of a grid. With a degree, each node has that many of them on.
std::vector<csp::Condition> chooseEdges(csp::Model& model, const csp::Graph& grid,
                                        std::optional<int> degree) {
  std::vector<csp::Condition> on;
  std::vector<csp::Expr> degrees(grid.nodes);
  for (const csp::Var& x : shuffledVars(model, grid.edges.size(), 1)) {
    for (const int end : {grid.edges[on.size()].first, grid.edges[on.size()].second})
      degrees[end] += x;
    on.push_back(x == 1);
  }
  for (int node = 0; degree && node < grid.nodes; ++node) model.require(degrees[node] == *degree);
  return on;
}

void loop(csp::Model& model, const csp::Graph& grid, std::optional<int> degree) {
  model.require(csp::singleLoop(grid, chooseEdges(model, grid, degree)));
}

void placeQueens(csp::Model& model, int n) {
  const auto q = model.vars(n, 0, n - 1);
  for (const int slope : {0, 1, -1}) {
    std::vector<csp::Expr> lines;
    for (int row = 0; row < n; ++row) lines.push_back(q[row] + slope * row);
    model.require(csp::allDifferent(lines));
  }
}

/// Colours the cells in reading order. The key is the cell, and the last row's worth of colours.
class Colouring {
 public:
  explicit Colouring(int side) : side_(side) {}

  const std::vector<int>& state() const { return colours_; }
  static auto choices() { return std::views::iota(0, 3); }
  bool isSafe(int colour) const {
    const auto cell = std::ssize(colours_);
    return (cell % side_ == 0 || colours_.back() != colour) &&
           (cell < side_ || colours_[cell - side_] != colour);
  }
  void apply(int colour) { colours_.push_back(colour); }
  void undo(int /*colour*/) { colours_.pop_back(); }
  bool isSolution() const { return std::ssize(colours_) == std::int64_t{side_} * side_; }

  std::uint64_t key() const {
    std::uint64_t key = colours_.size();
    for (auto cell = std::ssize(colours_) - side_; cell < std::ssize(colours_); ++cell)
      key = 4 * key + (cell < 0 ? 0 : colours_[cell]);
    return key;
  }

 private:
  int side_;
  std::vector<int> colours_;
};

/// Covers the first free cell with a domino. The key is that cell, and which after it are taken.
class Dominoes {
 public:
  struct Front {
    int cell = 0;
    std::uint64_t taken = 0;
  };

  explicit Dominoes(int side) : side_(side) {}

  const Front& state() const { return fronts_.back(); }
  std::array<int, 2> choices() const { return {1, side_}; }
  bool isSafe(int step) const {
    const auto [cell, taken] = state();
    return cell + step < side_ * side_ && (step > 1 || (cell + 1) % side_ != 0) &&
           (taken >> step & 1) == 0;
  }
  void apply(int step) {
    const std::uint64_t taken = state().taken | 1 | std::uint64_t{1} << step;
    const int passed = std::countr_one(taken);
    fronts_.push_back({state().cell + passed, taken >> passed});
  }
  void undo(int /*step*/) { fronts_.pop_back(); }
  bool isSolution() const { return state().cell == side_ * side_; }

  std::uint64_t key() const { return state().taken << 16 | state().cell; }

 private:
  int side_;
  std::vector<Front> fronts_{{}};
};

void print(const backtrack::Stats& stats, const Count& count) {
  std::cout << "nodes " << stats.nodes << '\n' << count << '\n';
}

template <backtrack::Problem P>
void countByKey(const P& problem) {
  const auto all = backtrack::tabulate<Count>(problem, &P::key);
  print(all.stats(), all.count());
}

}  // namespace

int main(int argc, char** argv) {
  using csp::gridGraph;
  const std::vector<std::string> words(argv, argv + argc);
  const int n = std::stoi(words.at(2));
  if (words.back() == "keyed") {
    words[1] == "dominoes" ? countByKey(Dominoes(n)) : countByKey(Colouring(n));
    return 0;
  }
  csp::Model model;
  const std::map<std::string, std::function<void()>> models{
      {"colourings", [&] { colour(model, gridGraph(n, n)); }},
      {"chain", [&] { colour(model, gridGraph(1, n)); }},
      {"dominoes", [&] { chooseEdges(model, gridGraph(n, n), 1); }},
      {"loops", [&] { loop(model, gridGraph(n + 1, n + 1), std::nullopt); }},
      {"cycles", [&] { loop(model, gridGraph(n, n), 2); }},
      {"queens", [&] { placeQueens(model, n); }}};
  models.at(words[1])();
  if (words.back() == "plain") {
    const auto all = backtrack::count(model.problem(), backtrack::Limits{});
    print(all.stats, all.value);
  } else {
    const auto all = csp::tabulate<Count>(model);
    print(all.stats(), all.count());
  }
}
