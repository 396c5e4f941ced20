#include <algorithm>
#include <backtrack/problems/queens/any.hpp>
#include <backtrack/random.hpp>
#include <backtrack/restarts.hpp>
#include <numeric>

#include "learning.hpp"

namespace backtrack::queens {

// The construction of Hoffman, Loessi and Moore (1969), with columns counted from 0: an even board
// is two staircases of knight's moves, and an odd one adds a queen in the corner.
std::optional<std::vector<int>> construct(int n) {
  if (detail::validSize(n) == 2 || n == 3) return std::nullopt;
  std::vector<int> columns(n, n - 1);
  const int even = n - n % 2;
  const int half = even / 2;
  for (int row = 0; row < half; ++row) {
    if (even % 6 != 2) {
      columns[row] = 2 * row + 1;
      columns[half + row] = 2 * row;
    } else {
      columns[row] = (2 * row + half - 1) % even;
      columns[even - 1 - row] = even - 1 - columns[row];
    }
  }
  return columns;
}

Result<std::optional<std::vector<int>>> findAny(int n, const Rules& rules, std::uint64_t seed,
                                                const Limits& limits) {
  constexpr std::uint64_t nodesBeforeLearning = 20'000;
  constexpr std::size_t mostSquaresToLearnOn = 100'000;
  const auto makeModel = [&](std::uint64_t roundSeed) { return FewestFirst(n, rules, roundSeed); };
  // Mistakes show only in the last rows, where steps are cheap; a restart pays for every row again.
  const auto patience = 8 * static_cast<std::uint64_t>(detail::validSize(n)) + 256;
  const auto search = [&](const Limits& within) {
    return firstWithRestarts(makeModel, Restarts{seed, patience}, within);
  };
  if (!rules.hasPosition()) return search(limits);

  const auto begun = std::chrono::steady_clock::now();
  Limits trial = limits;
  trial.nodes = std::min(limits.nodes, std::max(nodesBeforeLearning, 8 * patience));
  auto tried = search(trial);
  if (tried.status != Status::nodeLimit || trial.nodes == limits.nodes) return tried;

  Limits rest = limits;
  if (limits.time != Seconds::max()) rest.time -= std::chrono::steady_clock::now() - begun;
  const auto squares = detail::freeSquares(n, validated(n, rules), mostSquaresToLearnOn);
  if (!squares) return search(rest);
  rest.nodes -= tried.stats.nodes;
  auto learnt = detail::placeByLearning(n, *squares, seed, rest);
  learnt.stats += tried.stats;
  return learnt;
}

FewestFirst::Lines::Lines(int n) : order(n), freeSquares(n, n), formerPlace(n) {
  std::iota(order.begin(), order.end(), 0);
  placeOf = order;
}

void FewestFirst::Lines::swapPlaces(int one, int other) {
  std::swap(order[one], order[other]);
  placeOf[order[one]] = one;
  placeOf[order[other]] = other;
}

FewestFirst::FewestFirst(int n, const Rules& rules, std::uint64_t seed)
    : n_(detail::validSize(n)),
      open_(n),
      seed_(seed),
      queens_(n, -1),
      rows_(n),
      columns_(n),
      sums_(2UL * n),
      differences_(2UL * n),
      blocked_(n) {
  if (rules.unique) throw std::invalid_argument("unique needs a search row by row");
  const Rules valid = validated(n, rules);
  for (const auto [row, column] : valid.blocked) {
    blocked_[row].push_back(column);
    --rows_.freeSquares[row];
    --columns_.freeSquares[column];
  }
  for (const Square queen : valid.placed) apply(queen);
}

bool FewestFirst::isBlocked(Square square) const {
  const auto& columns = blocked_[square.row];
  return !columns.empty() && std::ranges::binary_search(columns, square.column);
}

FewestFirst::Branch FewestFirst::chooseBranch() const {
  if (open_ == 0) return {true, 0, 0, 0};
  const auto tightest = [&](const Lines& lines) {
    return *std::min_element(
        lines.order.begin(), lines.order.begin() + open_,
        [&](int one, int other) { return lines.freeSquares[one] < lines.freeSquares[other]; });
  };
  const int row = tightest(rows_);
  const int column = tightest(columns_);
  const bool onRow = rows_.freeSquares[row] <= columns_.freeSquares[column];
  const bool dead = std::min(rows_.freeSquares[row], columns_.freeSquares[column]) == 0;
  const auto offset = static_cast<int>(Random::derive(seed_, open_) % open_);
  return {onRow, onRow ? row : column, dead ? 0 : open_, offset};
}

Square FewestFirst::squareAt(const Branch& branch, int step) const {
  const int place = (branch.offset + step) % branch.squares;
  return branch.onRow ? Square{branch.line, columns_.order[place]}
                      : Square{rows_.order[place], branch.line};
}

/// Changes the counts of the open lines by the free squares that a queen attacks. Her row and
/// column are closed, and her diagonals not marked.
void FewestFirst::recount(Square queen, int change) {
  const auto touch = [&](Square square) {
    const int delta = isSafe(square) ? change : 0;
    rows_.freeSquares[square.row] += delta;
    columns_.freeSquares[square.column] += delta;
  };
  for (int place = 0; place < open_; ++place) {
    const int row = rows_.order[place];
    touch({row, queen.column});
    touch({queen.row, columns_.order[place]});
    for (const int column : {queen.column + row - queen.row, queen.column - row + queen.row}) {
      if (column >= 0 && column < n_ && columns_.placeOf[column] < open_) touch({row, column});
    }
  }
}

void FewestFirst::apply(Square square) {
  --open_;
  rows_.formerPlace[square.row] = rows_.placeOf[square.row];
  rows_.swapPlaces(rows_.placeOf[square.row], open_);
  columns_.formerPlace[square.column] = columns_.placeOf[square.column];
  columns_.swapPlaces(columns_.placeOf[square.column], open_);
  recount(square, -1);
  sums_[square.row + square.column] = differences_[square.row - square.column + n_] = 1;
  queens_[square.row] = square.column;
}

void FewestFirst::undo(Square square) {
  queens_[square.row] = -1;
  sums_[square.row + square.column] = differences_[square.row - square.column + n_] = 0;
  recount(square, +1);
  rows_.swapPlaces(rows_.formerPlace[square.row], open_);
  columns_.swapPlaces(columns_.formerPlace[square.column], open_);
  ++open_;
}

}  // namespace backtrack::queens
