#pragma once

// A loop in the plane has an inside, and an edge is on where just one of the faces beside it is
// inside. With a Boolean for each face, the solver learns short clauses about long stretches,
// and sees that a loop crosses any closed line an even number of times.

#include <array>
#include <optional>

#include "graphs/adjacency.hpp"

namespace backtrack::csp::core {

/// Finds the faces of a tiling by triangles, squares or hexagons, whatever its numbering.
class Faces {
 public:
  using Pair = std::array<Index, 2>;
  static constexpr Index outside = 0;

  /// The two faces beside each edge, or nothing if the graph is no such tiling.
  static std::optional<std::vector<Pair>> of(const Adjacency& graph) {
    for (Index node = 0; node < graph.nodes(); ++node) {
      if (graph.arcs(node).size() > mostNeighbours) return std::nullopt;
    }
    for (const std::size_t sides : {4, 3, 6}) {
      Faces faces(graph, sides);
      if (faces.findAll() && faces.spanAllCycles()) return std::move(faces.beside_);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t mostNeighbours = 6;

  Faces(const Adjacency& graph, std::size_t sides)
      : graph_(graph), sides_(sides), beside_(graph.edges(), {outside, outside}) {}

  /// Takes each cycle of that length for a face. It gives false if an edge is then on three.
  bool findAll() {
    for (Index start = 0; start < graph_.nodes(); ++start) {
      if (!walkOn(start, start)) return false;
    }
    return true;
  }

  /// A cycle is met from its least node, in the direction of its lesser edge there.
  bool walkOn(Index start, Index at) {
    return std::ranges::all_of(graph_.arcs(at), [&](Adjacency::Arc arc) {
      const auto leadsThere = [&](Index taken) { return graph_.to(taken) == arc.to; };
      const bool isLast = walk_.size() + 1 == sides_;
      if (isLast ? arc.to != start || arc.number < walk_.front()
                 : arc.to <= start || std::ranges::any_of(walk_, leadsThere)) {
        return true;
      }
      walk_.push_back(arc.number);
      const bool fits = isLast ? addFace() : walkOn(start, arc.to);
      walk_.pop_back();
      return fits;
    });
  }

  bool addFace() {
    ++count_;
    return std::ranges::all_of(walk_, [&](Index arc) {
      Pair& pair = beside_[arc / 2];
      return std::exchange(pair[1], std::exchange(pair[0], count_)) == outside;
    });
  }

  /// Every loop is then the rim of some faces (Mac Lane, 1937). They are independent if each can be
  /// reached from the outside, and enough if Euler's formula holds.
  bool spanAllCycles() const {
    Adjacency dual(count_ + 1);
    for (const auto [one, other] : beside_) dual.addEdge(one, other);
    dual.seal();
    return componentsOf(dual) == 1 &&
           count_ + graph_.nodes() == graph_.edges() + componentsOf(graph_);
  }

  static Index componentsOf(const Adjacency& graph) {
    std::vector<GraphNode> nodes(graph.nodes());
    return findComponents(nodes, [&](Index node, Value& cursor) {
      cursor = std::max<Value>(cursor + 1, 0);
      return cursor < std::ssize(graph.arcs(node)) ? graph.arcs(node)[cursor].to : noNode;
    });
  }

  const Adjacency& graph_;
  std::size_t sides_;
  std::vector<Pair> beside_;
  std::vector<Index> walk_;  // arcs
  Index count_ = 0;
};

}  // namespace backtrack::csp::core
