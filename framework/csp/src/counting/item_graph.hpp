#pragma once

#include <algorithm>
#include <backtrack/csp/narrow_order.hpp>

namespace backtrack::csp::ordering {

/// Joins each primary item to the items that share a group with it.
struct ItemGraph {
  /// The graph is incomplete if the checker says to stop.
  ItemGraph(const Hypergraph& matrix, LimitChecker& checker);

  /// Takes out the items with far more neighbours than is usual, such as the names of pieces. They
  /// make all items seem close together. Says whether there were any.
  bool removeHubs();

  std::size_t degree(std::uint32_t item) const { return neighbors[item].size(); }

  std::vector<Items> neighbors;
  Items primaries;  // by rising degree
  Items hubs;       // the primary items that were taken out
};

}  // namespace backtrack::csp::ordering
