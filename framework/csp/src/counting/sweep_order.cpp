#include <backtrack/csp/narrow_order.hpp>
#include <cmath>
#include <numeric>

#include "counting/factor.hpp"
#include "counting/item_graph.hpp"

namespace backtrack::csp::detail {
namespace {

using ordering::Hypergraph;
using ordering::ItemGraph;
using ordering::Items;

constexpr std::size_t longestLocal = 16;

/// Its items are the store's variables, and each of its groups is there once.
Hypergraph hypergraphOf(const TrailedStore& store, const std::vector<Factor>& factors,
                        std::size_t longest) {
  std::vector<std::vector<VarId>> groups;
  for (const Factor& factor : factors) {
    if (factor.neighbourhoods.empty()) groups.push_back(factor.scope);
    std::ranges::copy(factor.neighbourhoods, std::back_inserter(groups));
  }
  std::ranges::sort(groups);
  groups.erase(std::ranges::unique(groups).begin(), groups.end());
  Hypergraph graph{.weights = std::vector<int>(store.variables(), 1)};
  for (VarId x = 0; x < store.variables(); ++x) graph.primary.push_back(!store.isFixed({x}));
  for (const std::vector<VarId>& group : groups) {
    if (group.size() < 2 || group.size() > longest) continue;
    graph.members.insert(graph.members.end(), group.begin(), group.end());
    graph.starts.push_back(graph.members.size());
  }
  return graph;
}

/// The groups that span a place are what its subproblems must remember. So are the variables before
/// it that are in one of those, and the fewer of the two counts.
double subproblemsOf(const Hypergraph& graph, const Items& order) {
  std::vector<std::size_t> places(graph.items());
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  std::vector<std::size_t> neededUntil = places;
  std::vector<double> groups(order.size() + 1);  // how many more there are than at the place before
  std::vector<double> variables(order.size() + 1);
  for (std::size_t index = 0; index < graph.groups(); ++index) {
    const auto [first, last] = std::ranges::minmax(
        graph.group(index) | std::views::transform([&](std::uint32_t x) { return places[x]; }));
    ++groups[first];
    --groups[last];
    for (const std::uint32_t x : graph.group(index))
      neededUntil[x] = std::max(neededUntil[x], last);
  }
  for (const std::uint32_t x : order) {
    ++variables[places[x]];
    --variables[neededUntil[x]];
  }
  std::partial_sum(groups.begin(), groups.end(), groups.begin());
  std::partial_sum(variables.begin(), variables.end(), variables.begin());
  double total = 0;
  for (std::size_t place = 0; place < order.size(); ++place) {
    // Of two orders that are alike in the fewer, the other decides.
    const auto [fewer, more] = std::minmax(groups[place], variables[place]);
    total += std::exp2(std::min(fewer + (more - fewer) / 4, 900.0));
  }
  return total;
}

constexpr Index unreached = ~Index{0};

std::vector<Index> distancesFrom(const ItemGraph& graph, const Items& starts) {
  std::vector<Index> distances(graph.neighbors.size(), unreached);
  for (const std::uint32_t start : starts) distances[start] = 0;
  Items queue = starts;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const std::uint32_t next : graph.neighbors[queue[head]]) {
      if (distances[next] != unreached) continue;
      distances[next] = distances[queue[head]] + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

/// On a grid, the difference of the distances from two neighbouring corners is the same all along a
/// row. This finds corners in each component, and tries each pair of them.
template <std::invocable<Items> Consider>
void crossBySides(const ItemGraph& graph, std::span<const Index> componentOf, Consider consider) {
  constexpr std::size_t corners = 4;
  const auto farthest = [&](const std::vector<Index>& distances) {
    std::map<Index, std::uint32_t> best;
    for (const std::uint32_t x : graph.primaries) {  // of equally far ones, the least degree wins
      std::uint32_t& known = best.try_emplace(componentOf[x], x).first->second;
      if (distances[x] > distances[known]) known = x;
    }
    const auto found = best | std::views::values;
    return Items(found.begin(), found.end());
  };
  std::vector<std::vector<Index>> fromCorners;
  const std::vector<Index> none(graph.neighbors.size());
  std::vector<Index> fromAny = distancesFrom(graph, farthest(none));
  while (fromCorners.size() < corners) {
    const std::vector<Index>& fromNew =
        fromCorners.emplace_back(distancesFrom(graph, farthest(fromAny)));
    if (fromCorners.size() == 1) fromAny = fromNew;
    std::ranges::transform(fromAny, fromNew, fromAny.begin(), std::ranges::min);
  }
  for (std::size_t pair = 0; pair < corners * corners; ++pair) {
    const std::vector<Index>& one = fromCorners[pair / corners];
    const std::vector<Index>& other = fromCorners[pair % corners];
    // Where the items are a grid's edges, the difference takes two values along one row.
    for (const Value rounding : {0, 1}) {
      Items order = graph.primaries;
      std::ranges::sort(order, {}, [&](std::uint32_t x) {
        return std::tuple(componentOf[x], (Value{one[x]} - other[x] + rounding) >> 1,
                          Value{one[x]} + other[x], one[x], x);
      });
      if (pair / corners < pair % corners) consider(std::move(order));
    }
  }
}

std::vector<Index> componentsOf(const ItemGraph& graph) {
  std::vector<Index> components(graph.neighbors.size(), unreached);
  for (std::uint32_t start = 0; start < components.size(); ++start) {
    for (Items pending{start}; !pending.empty();) {
      const std::uint32_t x = pending.back();
      pending.pop_back();
      if (components[x] != unreached) continue;
      components[x] = start;
      std::ranges::copy(graph.neighbors[x], std::back_inserter(pending));
    }
  }
  return components;
}

/// An expression's variable is fixed by those that it is made of, which are older. So it waits for
/// them, and is seldom branched on.
void putExpressionsLate(Items& order, const std::vector<Factor>& factors, std::size_t declared,
                        Index variables) {
  std::vector<std::size_t> places(variables);
  for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  std::vector<const Factor*> byNewest;
  for (const Factor& factor : factors) byNewest.push_back(&factor);
  std::ranges::stable_sort(byNewest, {}, [](const Factor* factor) { return factor->scope.back(); });
  std::vector<std::optional<std::size_t>> earliest(variables);
  for (const Factor* factor : byNewest) {
    const VarId newest = factor->scope.back();
    if (newest <= declared) continue;
    std::size_t last = 0;
    for (const VarId x : factor->scope) last = x == newest ? last : std::max(last, places[x]);
    places[newest] = *(earliest[newest] = std::max(earliest[newest].value_or(0), last));
  }
  std::ranges::sort(order, {}, [&](std::uint32_t x) { return std::pair(places[x], x); });
}

}  // namespace

std::vector<VarId> sweepOrder(const TrailedStore& store, const std::vector<Factor>& factors,
                              std::size_t declared, LimitChecker& checker) {
  const Hypergraph whole = hypergraphOf(store, factors, store.variables());
  const std::vector<Index> parts = componentsOf(ItemGraph(whole, checker));
  const auto finished = [&](Items order) {
    // A total, which has far more values than its terms, is best left to follow from them.
    const auto isWide = [&](std::uint32_t x) { return !store.isSmall(x); };
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t x) { return std::pair(parts[x], isWide(x)); });
    putExpressionsLate(order, factors, declared, store.variables());
    return order;
  };
  const auto appraise = [&](const Items& order) { return subproblemsOf(whole, finished(order)); };

  Items best;
  for (VarId x = 0; x < store.variables(); ++x) {
    if (whole.primary[x]) best.push_back(x);
  }
  double fewest = appraise(best);
  const auto isGoodEnough = [&] { return fewest < 16 * static_cast<double>(whole.members.size()); };
  const auto consider = [&](Items order) {
    if (order.size() != best.size() || checker.check() != Status::unfinished) return;
    if (const double subproblems = appraise(order); subproblems < fewest)
      std::tie(best, fewest) = std::pair(std::move(order), subproblems);
  };

  // A long sum makes all its terms seem close together, so the graph is also tried without.
  const Hypergraph local = hypergraphOf(store, factors, longestLocal);
  for (const Hypergraph* graph : {&local, &whole}) {
    if (isGoodEnough() || (graph == &whole && whole.groups() == local.groups())) break;
    consider(ordering::narrowOrder(*graph, appraise, fewest / 64, checker));
    const ItemGraph items(*graph, checker);
    if (isGoodEnough() || checker.check() != Status::unfinished) break;
    crossBySides(items, componentsOf(items), consider);
  }
  return finished(std::move(best));
}

}  // namespace backtrack::csp::detail
