#pragma once

// Constraints on which nodes and edges of a graph are on.

#include <backtrack/csp/expression.hpp>
#include <utility>
#include <vector>

namespace backtrack::csp {

/// It is undirected, and its nodes count from 0. A pair may repeat.
struct Graph {
  int nodes = 0;
  std::vector<std::pair<int, int>> edges{};
};

/// Node `r * columns + c` has, in turn, its edge to the right and then its edge down.
Graph gridGraph(int rows, int columns);

/// The nodes that are on hang together. It holds if none is on.
Condition connected(Graph graph, const List<Condition>& nodesOn);

/// The same through edges that are on. Such an edge has both its ends on.
Condition connected(Graph graph, const List<Condition>& nodesOn, const List<Condition>& edgesOn);

/// The edges that are on make exactly one cycle.
Condition singleLoop(Graph graph, const List<Condition>& edgesOn);

/// `sizes[v]` is how many nodes v reaches over joined edges, itself included.
Condition regionSizes(Graph graph, const List<Condition>& joined, const List<Expr>& sizes);

/// Going from each node i to `next[i]` makes one tour. A node with `next[i] == i` is off the tour,
/// and all may be.
Condition subcircuit(const List<Expr>& next);

}  // namespace backtrack::csp
