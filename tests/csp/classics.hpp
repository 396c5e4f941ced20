#pragma once

// Models whose answers are published.

#include <backtrack/csp.hpp>

namespace support {

namespace csp = backtrack::csp;

inline csp::Model queensModel(int n) {
  csp::Model model;
  const auto q = model.vars(n, 0, n - 1);
  for (const int slope : {0, 1, -1}) {
    model.require(csp::allDifferent(std::views::iota(0, n) | std::views::transform([&](int row) {
                                      return q[row] + slope * row;
                                    })));
  }
  return model;
}

inline csp::Model magicModel(int n) {
  csp::Model model;
  const auto cells = model.vars(std::int64_t{1} * n * n, 1, std::int64_t{1} * n * n);
  std::vector<csp::Expr> lines(2 * n + 2);
  for (int cell = 0; cell < n * n; ++cell) {
    lines[cell / n] += cells[cell];
    lines[n + cell % n] += cells[cell];
    if (cell / n == cell % n) lines[std::uint64_t{2} * n] += cells[cell];
    if (cell / n + cell % n == n - 1) lines.back() += cells[cell];
  }
  model.require(csp::allDifferent(cells));
  for (const csp::Expr& line : lines) model.require(line == n * (n * n + 1) / 2);
  return model;
}

inline csp::Model golombModel(int marks) {
  csp::Model model;
  const auto at = model.vars(marks, 0, std::int64_t{1} * marks * marks);
  std::vector<csp::Expr> distances;
  model.require(at[0] == 0);
  for (int j = 1; j < marks; ++j) {
    model.require(at[j - 1] < at[j]);
    for (int i = 0; i < j; ++i) distances.push_back(at[j] - at[i]);
  }
  model.require(csp::allDifferent(distances));
  model.minimize(at.back());
  return model;
}

/// With `!=` for each pair, this takes any learning solver exponential time.
inline csp::Model pigeonsModel(int pigeons, bool pairwise) {
  csp::Model model;
  const auto hole = model.vars(pigeons, 1, pigeons - 1);
  if (!pairwise) model.require(csp::allDifferent(hole));
  for (int j = 0; j < pigeons && pairwise; ++j) {
    for (int i = 0; i < j; ++i) model.require(hole[i] != hole[j]);
  }
  return model;
}

}  // namespace support
