#include <backtrack/problems/sudoku/generate.hpp>

#include <algorithm>
#include <backtrack/adaptors/shuffled.hpp>
#include <backtrack/count.hpp>
#include <backtrack/first.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/problems/sudoku/fast.hpp>
#include <backtrack/problems/sudoku/learning.hpp>
#include <backtrack/random.hpp>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace backtrack::sudoku {
namespace {

// A random search is now and then very unlucky, and starting again is quicker than seeing it out.
template <class Model>
std::optional<Grid> randomSolution(const Grid& empty, Random& random, const StopToken& stop) {
  const Limits limits{.nodes = 10 * empty.cells.size(), .stop = stop};
  while (!stop.stop_requested()) {
    auto result = first(shuffled(Model(empty), random.next()), limits);
    if (result.value) return std::move(result.value);
  }
  return std::nullopt;
}

// Whether a puzzle that had one solution has another, now that a cell has lost its clue.
template <class Model>
bool needsItsClue(const Grid& puzzle, std::size_t cell, int clue, const StopToken& stop) {
  if constexpr (std::same_as<Model, FastSudoku>) {
    return backtrack::count(Model(puzzle), Limits{.solutions = 2, .stop = stop}).value > 1;
  } else {
    constexpr std::uint64_t nodesBeforeLearning = 5000;
    const detail::Values all = detail::only(static_cast<int>(puzzle.box.side()) + 1) - 2;
    Grid without = puzzle;
    without.candidates.assign(puzzle.cells.size(), all);
    without.candidates[cell] &= ~detail::only(clue);
    const auto other = backtrack::count(
        Model(without), Limits{.solutions = 1, .nodes = nodesBeforeLearning, .stop = stop});
    if (other.status != Status::nodeLimit) return other.value > 0;
    return !solveByLearning(without, {.solutions = 1, .stop = stop}).value.empty();
  }
}

// One pass is enough: a clue that is needed now is needed all the more once others have gone.
template <class Model>
Grid generateWith(const Grid& empty, Random random, const StopToken& stop) {
  std::optional<Grid> puzzle = randomSolution<Model>(empty, random, stop);
  if (!puzzle) return {.box = empty.box};

  std::vector<std::size_t> order(empty.cells.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (const std::size_t cell : order) {
    const std::uint8_t clue = std::exchange(puzzle->cells[cell], 0);
    if (needsItsClue<Model>(*puzzle, cell, clue, stop)) puzzle->cells[cell] = clue;
    if (stop.stop_requested()) return {.box = empty.box};
  }
  return std::move(*puzzle);
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): stop tokens are passed by value
Grid generate(Box box, std::uint64_t seed, StopToken stop) {
  const std::size_t side = std::min(box.side(), detail::maxSide);  // allocate little for a bad box
  const Grid empty{box, std::vector<std::uint8_t>(side * side)};
  validate(empty);
  return box == Box{3, 3} ? generateWith<FastSudoku>(empty, Random(seed), stop)
                          : generateWith<Sudoku>(empty, Random(seed), stop);
}

}  // namespace backtrack::sudoku
