#include "counting/item_graph.hpp"

namespace backtrack::csp::ordering {

ItemGraph::ItemGraph(const Hypergraph& matrix, LimitChecker& checker) : neighbors(matrix.items()) {
  // In a long group only the first few items are joined to all, which keeps the graph linear.
  constexpr std::size_t few = 16;
  std::vector<std::vector<std::span<const std::uint32_t>>> partners(matrix.items());
  for (std::size_t index = 0; index < matrix.groups(); ++index) {
    const auto group = matrix.group(index);
    for (std::size_t place = 0; place < group.size(); ++place) {
      partners[group[place]].push_back(place < few ? group : group.first(few));
    }
  }

  Items lastJoinedTo(matrix.items(), UINT32_MAX);
  for (std::uint32_t item = 0; item < matrix.items(); ++item) {
    lastJoinedTo[item] = item;
    for (const auto entries : partners[item]) {
      if (checker.poll() != Status::unfinished) return;
      for (const std::uint32_t other : entries) {
        if (std::exchange(lastJoinedTo[other], item) == item) continue;
        if (matrix.primary[item] || matrix.primary[other]) neighbors[item].push_back(other);
      }
    }
    if (matrix.primary[item]) primaries.push_back(item);
  }
  std::ranges::stable_sort(primaries, {}, [&](std::uint32_t item) { return degree(item); });
}

bool ItemGraph::removeHubs() {
  if (primaries.empty()) return false;
  const std::size_t usual = degree(primaries[primaries.size() / 2]);
  std::vector<bool> hub;
  for (const Items& items : neighbors) hub.push_back(items.size() > 2 * usual + 4);
  const auto isHub = [&](std::uint32_t item) { return hub[item]; };

  std::size_t removed = 0;
  for (Items& items : neighbors) removed += std::erase_if(items, isHub);
  std::ranges::copy_if(primaries, std::back_inserter(hubs), isHub);
  std::erase_if(primaries, isHub);
  return removed > 0;
}

}  // namespace backtrack::csp::ordering
