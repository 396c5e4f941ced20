#pragma once

#include <backtrack/csp/core.hpp>
#include <vector>

#include "constraints/components.hpp"

namespace backtrack::csp::core {

inline constexpr Index noEdge = ~Index{0};

/// An undirected graph, with a list of arcs for each node. Edge e has the arcs 2e and 2e + 1.
class Adjacency {
 public:
  struct Arc {
    Index to;
    Index number;

    Index edge() const { return number / 2; }
  };

  explicit Adjacency(std::size_t nodes = 0) : nodes_(static_cast<Index>(nodes)) {}

  Index addNode() { return nodes_++; }
  void addEdge(Index one, Index other) {
    arcs_.add(one, {other, 2 * edges()});
    arcs_.add(other, {one, 2 * edges() + 1});
    ends_.insert(ends_.end(), {one, other});
  }
  /// Lets the arcs be read.
  void seal() { arcs_.seal(nodes_); }

  Index nodes() const { return nodes_; }
  Index edges() const { return static_cast<Index>(ends_.size() / 2); }
  std::span<const Arc> arcs(Index node) const { return arcs_[node]; }
  Index from(Index arc) const { return ends_[arc]; }
  Index to(Index arc) const { return ends_[arc ^ 1]; }
  std::pair<Index, Index> ends(Index edge) const { return {from(2 * edge), to(2 * edge)}; }

 private:
  Index nodes_;
  std::vector<Index> ends_;
  Groups<Arc> arcs_;
};

/// Subscribes to both truth values of each atom.
inline std::vector<Literal> watchBothWays(Installer& installer, const Facts& atoms) {
  std::vector<Literal> literals;
  literals.reserve(atoms.size());
  for (const Atom& atom : atoms) {
    literals.push_back(installer.wakeOn(atom));
    installer.wakeOn(!atom);
  }
  return literals;
}

}  // namespace backtrack::csp::core
