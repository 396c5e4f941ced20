#pragma once

// Bounds creep round a ring of sums: with x < y and y < x, each lap takes two values from a
// billion. Adding up the ring's rules shows at once where that ends (Fourier and Motzkin's
// elimination, with Chvátal's rounding).
//
// A lower and an upper bound of one variable count as two unknowns here. So this finds only what
// the creeping would, and the plain search keeps its tree.

#include <optional>

#include "core/network.hpp"

namespace backtrack::csp::detail {

struct RingDeduction {
  Atom fact;  // `never`, if the ring cannot hold
  Facts reasons;
  std::vector<Index> propagators;
};

/// Whether one of the latest events moved a bound that had moved so often since that time.
bool creeps(const TrailedStore& store, Time since, int moves);

/// Every change since that time has an event of its own.
std::optional<RingDeduction> deduceFromRing(const TrailedStore& store, const Network& network,
                                            Time since);

}  // namespace backtrack::csp::detail
