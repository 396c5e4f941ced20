// Writes the page of a model that no command ships. Usage: page_models NAME --tree FILE

#include <array>
#include <backtrack/backtrack.hpp>
#include <backtrack/csp.hpp>
#include <backtrack/observers.hpp>
#include <fstream>
#include <string>
#include <vector>

namespace page_models {

struct Stairs {
  int left;
  std::string steps{};

  const auto& state() const { return steps; }
  auto choices() const { return std::views::iota(1, 3); }
  bool isSafe(int step) const { return step <= left; }
  void apply(int step) { left -= step, steps += std::to_string(step); }
  void undo(int step) { left += step, steps.pop_back(); }
  bool isSolution() const { return left == 0; }
};

template <class Move>
struct TwoMoves {
  std::array<Move, 2> offered;
  std::vector<Move> made{};

  const auto& state() const { return made; }
  auto choices() const { return offered; }
  bool isSafe(const Move& /*move*/) const { return true; }
  void apply(const Move& move) { made.push_back(move); }
  void undo(const Move& /*move*/) { made.pop_back(); }
  bool isSolution() const { return made.size() == 2; }
};

struct Jump {
  int row;
  std::string name;
};

class Secret {
  [[maybe_unused]] int hidden_ = 0;
};

/// A number that cannot be printed.
class Tally {
 public:
  explicit Tally(std::uint64_t value) : value_(value) {}
  void operator+=(const Tally& other) { value_ += other.value_; }
  void operator-=(const Tally& other) { value_ -= other.value_; }
  bool operator<(const Tally& other) const { return value_ < other.value_; }

 private:
  std::uint64_t value_;
};

struct NotConst : Stairs {
  std::string describe(int step) { return std::to_string(step); }
  std::string draw() { return "drawn"; }
};

struct Markup : Stairs {
  static constexpr const char* text = "</script><b>\"";

  backtrack::Consequences consequences() const { return {{{text}}, {{text}, {text}}}; }
  backtrack::Picture draw() const {
    return {.columns = 1, .cells = {{text}}, .trackers = {{text}, {text, 0, {true}}}};
  }
};

/// Its words look like figures, styles and candidates, and are none.
struct Lookalike : Stairs {
  backtrack::Consequences consequences() const { return {{{"cost: 12"}, {"subproblem: 1"}}}; }
  backtrack::Picture draw() const {
    return {.columns = 1, .cells = {{"{1 2}"}}, .trackers = {{"{a}", 0, {true}}}};
  }
};

namespace csp = backtrack::csp;

/// Its first choice has 400 consequences, and then fails.
csp::Problem longChain() {
  csp::Model model;
  const std::vector<csp::Bool> on = model.booleans(401, "on");
  for (int at = 0; at < 400; ++at) model.require(csp::implies(!on[at], !on[at + 1]));
  model.require(csp::sum(std::vector{on[0], on[400], on[400]}) + on[399] >= 1, "some");
  model.drawAs([](const csp::Known& /*known*/) { return backtrack::Picture{1, {{"?"}}}; });
  return model.problem();
}

csp::Model queensOf(int n) {
  csp::Model model;
  const std::vector<csp::Var> q = model.vars(n, 0, n - 1, "q");
  for (const int slope : {0, 1, -1}) {
    std::vector<csp::Expr> lines;
    for (int row = 0; row < n; ++row) lines.push_back(q[row] + slope * row);
    model.require(csp::allDifferent(lines), backtrack::printing::concat("slope ", slope));
  }
  return model;
}

/// Too many for one screen, with a huge domain among them, and markup for names.
csp::Problem manyVariables() {
  csp::Model model;
  const std::vector<csp::Var> digits = model.vars(120, 0, 9, "digit");
  model.require(model.var(0, 100'000, Markup::text) == csp::sum(digits), Markup::text);
  return model.problem();
}

}  // namespace page_models

int main(int argc, char** argv) {
  using namespace backtrack;
  using namespace page_models;
  if (argc != 4) return 2;
  const std::string name = argv[1];
  TreeRecorder tree;
  if (name == "struct") count(TwoMoves<Jump>{{{{1, "up"}, {2, "far down"}}}}, tree);
  if (name == "secret") count(TwoMoves<Secret>{}, tree);
  if (name == "not-const") count(NotConst{{2}}, tree);
  if (name == "markup") count(Markup{{1}}, tree);
  if (name == "solved") first(Stairs{0}, tree);
  if (name == "tabulate") tabulate(Stairs{80}, &Stairs::left, tree);
  if (name == "tally") tabulate<Tally>(Stairs{4}, &Stairs::left, tree);
  if (name == "skip") count(skipSeen(Stairs{4}, &Stairs::left), tree);
  if (name == "csp") count(queensOf(6).problem(), tree);
  if (name == "learning") {
    const csp::Restarts often{[](std::uint64_t /*run*/) { return 6; }};
    csp::solve(queensOf(8), tree, csp::Strategy{.order = csp::VariableOrder::input}, often);
  }
  if (name == "lookalike") count(Lookalike{{1}}, tree);
  if (name == "long") first(longChain(), tree);
  if (name == "many") first(manyVariables(), tree);
  std::ofstream file(argv[3]);
  writeHtml(file, tree, name);
}
