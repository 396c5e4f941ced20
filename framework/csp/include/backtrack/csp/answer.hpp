#pragma once

#include <backtrack/csp/solution.hpp>
#include <backtrack/limits.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::csp {

/// What the search that learns counts, beyond Stats.
struct Effort {
  std::uint64_t conflicts = 0;
  std::uint64_t restarts = 0;
  std::uint64_t nogoods = 0;       ///< Clauses learnt.
  std::uint64_t propagations = 0;  ///< Runs of a propagator.
  std::uint64_t peakDepth = 0;     ///< The most decisions on one path.
  /// With an objective: no solution is better than this.
  std::int64_t bound = 0;
};

/// Nodes are decisions.
struct SolverStats : Stats, Effort {
  /// Adds the work of another search.
  void addWork(const SolverStats& other) {
    nodes += other.nodes;
    tests += other.tests;
    conflicts += other.conflicts;
    restarts += other.restarts;
    nogoods += other.nogoods;
    propagations += other.propagations;
    peakDepth = std::max(peakDepth, other.peakDepth);
  }
};

struct Answer : Result<std::optional<Solution>>, Effort {
  /// The objective's value in the solution. It equals `bound` once that is proved to be the best.
  std::int64_t cost = 0;
  /// With no solution: the places of assumptions that cannot hold together, in rising order.
  std::vector<std::size_t> core{};
};

}  // namespace backtrack::csp
