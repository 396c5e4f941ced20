#pragma once

// Variables for the lines of a grid: between the centres of its cells, or along their sides.

#include <backtrack/csp/rectangle.hpp>

namespace backtrack::csp {

using Points = Picture::Points;

template <class T>
concept EdgeVariable = std::same_as<T, Bool> || std::same_as<T, Var>;

/// As a range it gives a variable for each edge of `graph()`. A corner has the place of the cell
/// below it and to its right.
template <EdgeVariable T>
class Edges {
 public:
  /// What an edge counts as, where it may also be a constant.
  using Term = std::conditional_t<std::same_as<T, Bool>, Condition, Expr>;

  // The rows and the columns are of cells. If the model has no drawing yet, it is drawn as these.
  Edges(Model& model, int rows, int columns, Points points)
    requires std::same_as<T, Bool>;
  /// Each edge has from 0 to `most` strands.
  Edges(Model& model, int rows, int columns, Points points, int most)
    requires std::same_as<T, Var>;

  auto begin() const { return edges_.begin(); }
  auto end() const { return edges_.end(); }
  Graph graph() const { return gridGraph(points_.rows(), points_.columns()); }

  /// The edge that leaves a point in one of Place::directions; false, or 0, if there is none.
  Term leaving(Place point, Place direction) const;

  /// The sides of a cell, or the lines that leave its centre.
  std::vector<T> round(Place cell) const;
  /// The sides that meet at a corner, or the lines between the centres that surround it.
  std::vector<T> roundCorner(Place corner) const;

  /// Empty cells, and the lines.
  Picture draw(const Known& known) const;

 private:
  void make(Model& model, const std::function<T(std::string)>& variable);
  const T* find(Place point, Place direction) const;
  Rectangle<std::size_t> cellIndices() const;
  static std::vector<T> existing(std::initializer_list<const T*> edges);
  std::vector<T> star(Place point) const;
  std::vector<T> square(Place topLeft) const;

  Points kind_;
  Rectangle<std::size_t> points_;  // for each, the index of its first edge
  std::vector<T> edges_;
};

Edges(Model&, int, int, Points) -> Edges<Bool>;
Edges(Model&, int, int, Points, int) -> Edges<Var>;

extern template class Edges<Bool>;
extern template class Edges<Var>;

}  // namespace backtrack::csp
