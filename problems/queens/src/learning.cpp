#include "learning.hpp"

#include <backtrack/csp/solve.hpp>

namespace backtrack::queens::detail {
namespace {

/// The rows are numbered first, then the columns, and then both kinds of diagonal.
std::array<int, 4> linesThrough(int n, Square square) {
  const auto [row, column] = square;
  return {row, n + column, 2 * n + row + column, 5 * n + row - column};
}

}  // namespace

std::optional<std::vector<Square>> freeSquares(int n, const Rules& rules, std::size_t most) {
  std::vector<bool> taken(6UL * n);
  for (const Square queen : rules.placed) {
    for (const int line : linesThrough(n, queen)) taken[line] = true;
  }
  std::vector<Square> squares = rules.placed;
  for (int row = 0; row < n && squares.size() <= most; ++row) {
    for (int column = 0; column < n && !taken[row]; ++column) {
      const Square square{row, column};
      const bool attacked =
          std::ranges::any_of(linesThrough(n, square), [&](int line) { return taken[line]; });
      if (!attacked && !std::ranges::binary_search(rules.blocked, square))
        squares.push_back(square);
    }
  }
  return squares.size() <= most ? std::optional(std::move(squares)) : std::nullopt;
}

// With a truth value for each square, the clauses can speak of columns as well as of rows.
Result<std::optional<std::vector<int>>> placeByLearning(int n, const std::vector<Square>& squares,
                                                        std::uint64_t seed, const Limits& limits) {
  csp::Model model;
  const std::vector<csp::Var> queens = model.vars(std::ssize(squares), 0, 1);
  std::vector<std::vector<csp::Condition>> lines(6UL * n);
  for (std::size_t index = 0; index < squares.size(); ++index) {
    const csp::Condition hasQueen = queens[index] == 1;
    for (const int line : linesThrough(n, squares[index])) lines[line].push_back(hasQueen);
  }
  for (int line = 0; line < 6 * n; ++line) {
    if (line < 2 * n) model.require(csp::anyOf(lines[line]));
    model.require(csp::sum(lines[line]) <= 1);
  }

  const auto found = csp::solve(model, csp::Seed{seed}, limits);
  if (!found.value) return {std::nullopt, found.status, found.stats};
  std::vector<int> columns(n);
  for (std::size_t index = 0; index < squares.size(); ++index) {
    if ((*found.value)[queens[index]] == 1) columns[squares[index].row] = squares[index].column;
  }
  return {std::move(columns), found.status, found.stats};
}

}  // namespace backtrack::queens::detail
