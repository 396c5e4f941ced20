#pragma once

#include <backtrack/limit_checker.hpp>

#include "reduced.hpp"

namespace backtrack::cover::merging {

/// Joins each primary item to the items that share an option with it.
struct ItemGraph {
  /// The graph is incomplete if the checker says to stop.
  ItemGraph(const Reduced& matrix, LimitChecker& checker);

  /// Takes out the items with far more neighbours than is usual, such as the names of pieces. They
  /// make all items seem close together. Says whether there were any.
  bool removeHubs();

  std::size_t degree(std::uint32_t item) const { return neighbors[item].size(); }

  std::vector<Items> neighbors;
  Items primaries;  // by rising degree
  Items hubs;       // the primary items that were taken out
};

}  // namespace backtrack::cover::merging
