#pragma once

// Graphs as models, for testing the searches that merge equal nodes.

#include <backtrack/backtrack.hpp>
#include <memory>
#include <vector>

namespace support {

struct Edge {
  bool operator==(const Edge&) const = default;
  int to = 0;
  int cost = 1;
  bool safe = true;
  bool fails = false;
};

struct Vertex {
  std::vector<Edge> edges{};
  bool goal = false;
};

using Graph = std::vector<Vertex>;

/// Some edges are unsafe, and some fail when they are applied. Costs run from 0 to 9.
inline Graph randomGraph(std::uint64_t seed, int size, bool acyclic, std::uint64_t oneGoalIn) {
  backtrack::Random random(seed);
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  Graph graph(size);
  for (int from = 0; from < size; ++from) {
    graph[from].goal = random.below(oneGoalIn) == 0 || (acyclic && from == size - 1);
    for (int to = acyclic ? from + 1 : 0; to < size; ++to) {
      if (below(size) >= (acyclic ? 7 : 3)) continue;
      graph[from].edges.push_back({to, below(10), below(8) != 0, below(8) == 0});
    }
  }
  return graph;
}

/// The walks from vertex 0. The state is the vertices so far.
template <bool Extends = false>
struct Walks {
  static constexpr bool solutionsExtend = Extends;

  Graph graph;
  std::vector<int> walk{0};

  int vertex() const { return walk.back(); }
  const std::vector<int>& state() const { return walk; }
  const std::vector<Edge>& choices() const { return graph[vertex()].edges; }
  bool isSafe(const Edge& edge) const { return edge.safe; }
  bool isSolution() const { return graph[vertex()].goal; }
  bool apply(const Edge& edge) {
    walk.push_back(edge.to);
    return !edge.fails;
  }
  void undo(const Edge& /*edge*/) { walk.pop_back(); }
};

inline constexpr auto vertexOf = [](const std::vector<int>& walk) { return walk.back(); };

/// The ways up a staircase, by any number of steps up to `stride` at a time.
struct Stairs {
  int height;
  int stride = 2;
  int at = 0;

  int state() const { return at; }
  auto choices() const { return std::views::iota(1, stride + 1); }
  bool isSafe(int steps) const { return steps <= height - at; }
  bool isSolution() const { return at == height; }
  void apply(int steps) { at += steps; }
  void undo(int steps) { at -= steps; }
};

struct MoveOnlyStairs : Stairs {
  std::unique_ptr<int> owned{};
};

}  // namespace support
