#pragma once

// What the constraints on graphs and schedules mean, in code that the solver does not share.

#include <algorithm>
#include <backtrack/csp.hpp>
#include <set>
#include <span>

namespace support {

namespace csp = backtrack::csp;
using Longs = std::span<const std::int64_t>;

/// The nodes that one reaches over the edges that are on.
inline std::set<int> reachedFrom(int start, const csp::Graph& graph, Longs edgesOn) {
  std::set<int> reached{start};
  for (std::size_t before = 0; std::exchange(before, reached.size()) < reached.size();) {
    for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
      const auto [a, b] = graph.edges[edge];
      if (edgesOn[edge] != 0 && (reached.contains(a) || reached.contains(b)))
        reached.insert({a, b});
    }
  }
  return reached;
}

inline bool isConnected(const csp::Graph& graph, Longs nodesOn, Longs edgesOn) {
  std::set<int> on;
  for (int node = 0; node < graph.nodes; ++node) {
    if (nodesOn[node] != 0) on.insert(node);
  }
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    if (edgesOn[edge] != 0 &&
        !(on.contains(graph.edges[edge].first) && on.contains(graph.edges[edge].second)))
      return false;
  }
  return on.empty() || reachedFrom(*on.begin(), graph, edgesOn) == on;
}

inline bool isConnected(const csp::Graph& graph, Longs nodesOn) {
  std::vector<std::int64_t> edgesOn;
  for (const auto& [a, b] : graph.edges) edgesOn.push_back(nodesOn[a] * nodesOn[b]);
  return isConnected(graph, nodesOn, edgesOn);
}

inline bool isSingleLoop(const csp::Graph& graph, Longs edgesOn) {
  std::multiset<int> ends;
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    if (edgesOn[edge] != 0) ends.insert({graph.edges[edge].first, graph.edges[edge].second});
  }
  return !ends.empty() &&
         std::ranges::all_of(ends, [&](int node) { return ends.count(node) == 2; }) &&
         2 * reachedFrom(*ends.begin(), graph, edgesOn).size() == ends.size();
}

inline bool areRegionSizes(const csp::Graph& graph, Longs joined, Longs sizes) {
  return std::ranges::all_of(std::views::iota(0, graph.nodes), [&](int node) {
    return std::ssize(reachedFrom(node, graph, joined)) == sizes[node];
  });
}

inline bool isSubcircuit(Longs next) {
  std::vector<std::int64_t> sorted(next.begin(), next.end());
  std::ranges::sort(sorted);
  if (!std::ranges::equal(sorted, std::views::iota(0, static_cast<int>(next.size())))) return false;
  csp::Graph tour{static_cast<int>(next.size())};
  std::vector<std::int64_t> isOnTour;
  for (int node = 0; node < tour.nodes; ++node) {
    tour.edges.emplace_back(node, next[node]);
    isOnTour.push_back(next[node] != node ? 1 : 0);
  }
  return isConnected(tour, isOnTour, isOnTour);
}

/// It has four numbers for each activity: whether it is present, its start, length and demand.
inline bool fitsCapacity(Longs activities, std::int64_t capacity) {
  for (std::size_t i = 0; i < activities.size(); i += 4) {
    if (activities[i] != 0 && std::min(activities[i + 2], activities[i + 3]) < 0) return false;
  }
  // The load only rises where an activity starts.
  for (std::size_t i = 0; i < activities.size(); i += 4) {
    std::int64_t load = 0;
    for (std::size_t j = 0; j < activities.size(); j += 4) {
      const std::int64_t since = activities[i + 1] - activities[j + 1];
      if (activities[j] != 0 && since >= 0 && since < activities[j + 2]) load += activities[j + 3];
    }
    if (load > capacity) return false;
  }
  return capacity >= 0;
}

/// Nodes may be joined twice, or to themselves.
inline csp::Graph randomGraph(backtrack::Random& random, int nodes, int edges) {
  csp::Graph graph{nodes};
  while (nodes > 0 && std::ssize(graph.edges) < edges) {
    const auto a = static_cast<int>(random.below(nodes));
    const auto b = static_cast<int>(random.below(nodes));
    if (a != b || random.below(3) == 0) graph.edges.emplace_back(a, b);
  }
  return graph;
}

}  // namespace support
