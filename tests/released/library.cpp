// Uses the first release's library, as its documentation described it.

#include <backtrack/backtrack.hpp>
#include <backtrack/observers.hpp>
#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/text.hpp>
#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/permutations/exact_count.hpp>
#include <backtrack/problems/queens/any.hpp>
#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/mirror.hpp>
#include <backtrack/problems/queens/restricted.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/text.hpp>
#include <iostream>

using namespace backtrack;

struct Walk {
  int left;
  std::string steps{};

  const auto& state() const { return steps; }
  auto choices() const { return std::array{1, 2, 3}; }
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
  std::size_t length() const { return steps.size(); }
  int atLeast() const { return (left + 2) / 3; }
};

// A program's own names, beside `using namespace backtrack`.
struct Task {};
struct Route {};
template <class... Values>
void show(const Values&... values) {
  ((std::cout << values << ' '), ...) << '\n';
}

void showRanges() {
  for (const auto& steps : solutions(Walk{4}) | ranges::views::take(2)) show(steps);
  const auto [value, status, stats] = count(Queens{8}, Limits{.solutions = 10});
  show(value, toString(status), stats.nodes, stats.tests);

  auto range = solutions(Queens{6});
  for (const auto& columns : range) {
    if (columns[0] == 2) break;
  }
  const auto [from, to] = range.remaining();
  show(toString(from), to == endOfTree(), count(Queens{6}, Interval{from, to}).value);

  auto shard = solutions(Queens{8}, Shard{2, 3}, Limits{.solutions = 5});
  show(std::ranges::distance(shard), count(Queens{8}, shard.remaining()).value);
  const Snapshot left = shard.remaining();
  const Snapshot stored{left.remaining, left.solutions, left.skip};
  show(left.solutions, count(Queens{8}, stored, Shard{2, 3}, Threads{2}).value);
}

void showAdaptors() {
  // NOLINTNEXTLINE(modernize-use-transparent-functors)
  show(*first(shuffled(Walk{9}, 4)), *first(ordered(Walk{9}, std::negate<int>())));
  show(count(checked(Walk{6})), count(copied(Walk{6})), count(depthLimited(Walk{6}, 3)));
  show(count(skipSeen(Walk{6}, &Walk::left)),
       *shallowest(Walk{7}, Heuristic{&Walk::atLeast}).value);
  const auto [value, cost, optimal, status, stats] = best(Walk{8}, minimize(&Walk::length));
  show(*value, cost, optimal, toString(status), stats.nodes);
  show(*firstWithRestarts(Walk{12}, Restarts{.seed = 3}).value, luby(15), Random(7).below(1000));
}

void showObservers() {
  TreeRecorder tree;
  LevelStats levels;
  count(Walk{2}, tree, levels, Trace(std::cout));
  writeDot(std::cout, tree, "a walk");
  show(levels.levels()[1].nodes, estimate(Queens{6}, {.seed = 1}).nodes.value);
}

void showModels() {
  show(queens::fastCount(10), count(FastQueens(12)), count(queens::Mirrored(7)),
       count(queens::Restricted(8, {.unique = true})), queens::findAny(30, {}, 1).value->front());
  show(count(Sudoku(sudoku::parse("1..............."))));
  show(count(Permutations(std::vector{1, 1, 2, 3}, {.derangements = true})),
       permutations::exactCount(std::vector{1, 1, 2, 3, 4}).value);
  std::istringstream text("p q | x\np x:a\nq x:a\nq x:b\np q\n");
  show(count(ExactCover(cover::read(text), cover::Representation::bitsets)));
}

int main() {
  [[maybe_unused]] const std::pair<Task, Route> own;
  showRanges();
  showAdaptors();
  showObservers();
  showModels();
}
