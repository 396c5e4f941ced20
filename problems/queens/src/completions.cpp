// Chooses the order in which the kernel fills a board's last rows.
//
// The kernel has one order for all its lanes. A good order begins with rows that have few free
// squares, and whose queens attack many others. A board turned on its side may have a better one.
// So the first queens are placed here, and each smaller board gets an order of its own.

#include <algorithm>
#include <backtrack/set_bits.hpp>
#include <bit>
#include <cstdlib>
#include <limits>

#include "count_kernel.hpp"

namespace backtrack::queens::detail {
namespace {

/// The same board with its columns as the rows.
OpenRows onItsSide(const OpenRows& rows) {
  std::array<std::uint32_t, 32> freeInColumn{};
  for (std::size_t at = 0; at < rows.size; ++at) {
    for (const int column : setBits(rows.free[at])) freeInColumn[column] |= 1U << rows.row[at];
  }
  OpenRows columns;
  for (const int column : setBits(rows.columns())) {
    columns.row[columns.size] = column;
    columns.free[columns.size++] = freeInColumn[column];
  }
  return columns;
}

using ByRow = std::array<float, OpenRows::most>;

void multiply(ByRow& values, const ByRow& factors) {
  for (std::size_t row = 0; row < values.size(); ++row) values[row] *= factors[row];
}

/// For any two rows, the chance that a random queen in each leaves the other at peace.
std::array<ByRow, OpenRows::most> chancesOfPeace(const OpenRows& rows, const ByRow& squares) {
  std::array<ByRow, OpenRows::most> chances{};
  for (std::size_t i = 0; i < rows.size; ++i) {
    chances[i][i] = 1;
    for (std::size_t j = 0; j < i; ++j) {
      const int distance = std::abs(rows.row[i] - rows.row[j]);
      const std::uint64_t one = rows.free[i];
      const std::uint64_t other = rows.free[j];
      const int attacks =
          std::popcount(one & other) +
          std::popcount((one & other << distance) << 32 | (one & other >> distance));
      chances[i][j] = chances[j][i] = 1 - static_cast<float>(attacks) / (squares[i] * squares[j]);
    }
  }
  return chances;
}

struct Order {
  OpenRows rows;
  float nodes = 0;  // a guess, for the upper half of the tree
};

/// Sorts the rows by their free squares, times the chance that a queen there leaves random queens
/// in all other rows at peace. Each row must have a free square.
Order orderOf(const OpenRows& rows) {
  ByRow squares{};
  for (std::size_t i = 0; i < rows.size; ++i)
    squares[i] = static_cast<float>(std::popcount(rows.free[i]));
  const auto chances = chancesOfPeace(rows, squares);
  ByRow scores = squares;
  for (std::size_t i = 0; i < rows.size; ++i) multiply(scores, chances[i]);

  Order order{rows};
  float nodesAtDepth = 1;
  for (std::size_t depth = 0; depth < rows.size; ++depth) {
    const auto next = std::min_element(scores.begin(), scores.begin() + rows.size) - scores.begin();
    scores[next] = std::numeric_limits<float>::infinity();
    order.rows.row[depth] = rows.row[next];
    order.rows.free[depth] = rows.free[next];
    nodesAtDepth *= squares[next];
    if (depth <= rows.size / 2) order.nodes += nodesAtDepth;
    multiply(squares, chances[next]);
  }
  return order;
}

/// The other rows, once the first has its queen.
OpenRows below(const OpenRows& rows, int column) {
  const std::uint32_t queen = 1U << column;
  OpenRows rest{rows.size - 1};
  for (std::size_t at = 0; at < rest.size; ++at) {
    const int distance = std::abs(rows.row[at + 1] - rows.row[0]);
    rest.row[at] = rows.row[at + 1];
    rest.free[at] = rows.free[at + 1] & ~(queen | queen << distance | queen >> distance);
  }
  return rest;
}

}  // namespace

std::uint64_t countCompletions(const OpenRows& rows) {
  // Below this size, the kernel's batches would be too small to fill its lanes.
  constexpr float fewNodes = 100'000;
  const bool isStuck = std::popcount(rows.columns()) < static_cast<int>(rows.size) ||
                       std::count(rows.free.begin(), rows.free.begin() + rows.size, 0) > 0;
  if (isStuck) return 0;

  const Order upright = orderOf(rows);
  const Order turned = orderOf(onItsSide(rows));
  const Order& best = turned.nodes < upright.nodes ? turned : upright;
  if (rows.size <= mostRowsInLanes && best.nodes < fewNodes) return countInOrder(best.rows);
  std::uint64_t count = 0;
  for (const int column : setBits(best.rows.free[0]))
    count += countCompletions(below(best.rows, column));
  return count;
}

}  // namespace backtrack::queens::detail
