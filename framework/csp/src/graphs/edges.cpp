#include <backtrack/csp/edges.hpp>
#include <ostream>

namespace backtrack::csp {
namespace {

Rectangle<std::size_t> pointsOf(int rows, int columns, Points kind) {
  const int more = kind == Points::corners && gridGraph(rows, columns).nodes > 0 ? 1 : 0;
  return {rows + more, columns + more,
          std::vector<std::size_t>(gridGraph(rows + more, columns + more).nodes)};
}

/// An edge in a player's words.
std::string sideFrom(Place corner, Place direction, const Rectangle<std::size_t>& cells) {
  const bool isLevel = direction == Place::right;
  const Place before = corner + (isLevel ? Place::up : Place::left);
  return cells.contains(corner) ? printing::concat(isLevel ? "top of " : "left of ", corner)
                                : printing::concat(isLevel ? "bottom of " : "right of ", before);
}

std::string lineFrom(Place cell, Place direction) {
  return printing::concat(cell, "-", cell + direction);
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Place place) {
  return out << 'r' << place.row + 1 << 'c' << place.column + 1;
}

template <EdgeVariable T>
Edges<T>::Edges(Model& model, int rows, int columns, Points points)
  requires std::same_as<T, Bool>
    : kind_(points), points_(pointsOf(rows, columns, points)) {
  make(model, [&](std::string name) { return model.boolean(std::move(name)); });
}

template <EdgeVariable T>
Edges<T>::Edges(Model& model, int rows, int columns, Points points, int most)
  requires std::same_as<T, Var>
    : kind_(points), points_(pointsOf(rows, columns, points)) {
  make(model, [&](std::string name) { return model.var(0, most, std::move(name)); });
}

template <EdgeVariable T>
void Edges<T>::make(Model& model, const std::function<T(std::string)>& variable) {
  const Rectangle<std::size_t> cells = cellIndices();
  for (const Place point : points_.places()) {
    points_[point] = edges_.size();
    for (const Place direction : {Place::right, Place::down}) {
      if (!points_.contains(point + direction)) continue;
      const std::string name =
          kind_ == Points::corners ? sideFrom(point, direction, cells) : lineFrom(point, direction);
      model.locate(edges_.emplace_back(variable(name)), {},
                   {{points_.indexOf(point), points_.indexOf(point + direction)}});
    }
  }
  if (!model.drawing())
    model.drawAs([copy = *this](const Known& known) { return copy.draw(known); });
}

template <EdgeVariable T>
Rectangle<std::size_t> Edges<T>::cellIndices() const {
  const int fewer = kind_ == Points::corners ? 1 : 0;
  const auto cells = points_.block({}, points_.rows() - fewer, points_.columns() - fewer);
  return cells.map([&](Place cell) { return cells.indexOf(cell); });
}

template <EdgeVariable T>
const T* Edges<T>::find(Place point, Place direction) const {
  if (std::ranges::count(Place::directions, direction) == 0)
    throw std::invalid_argument("a direction is one of Place::up, right, down and left");
  if (!points_.contains(point) || !points_.contains(point + direction)) return nullptr;
  if (direction == Place::up || direction == Place::left)
    return find(point + direction, -direction);
  const bool isSecond = direction == Place::down && points_.contains(point + Place::right);
  return &edges_[points_[point] + (isSecond ? 1 : 0)];
}

template <EdgeVariable T>
typename Edges<T>::Term Edges<T>::leaving(Place point, Place direction) const {
  const T* const edge = find(point, direction);
  return edge != nullptr ? Term(*edge) : Term(false);
}

template <EdgeVariable T>
std::vector<T> Edges<T>::existing(std::initializer_list<const T*> edges) {
  std::vector<T> found;
  for (const T* const edge : edges) {
    if (edge != nullptr) found.push_back(*edge);
  }
  return found;
}

template <EdgeVariable T>
std::vector<T> Edges<T>::star(Place point) const {
  return existing({find(point, Place::up), find(point, Place::left), find(point, Place::right),
                   find(point, Place::down)});
}

template <EdgeVariable T>
std::vector<T> Edges<T>::square(Place topLeft) const {
  return existing({find(topLeft, Place::right), find(topLeft, Place::down),
                   find(topLeft + Place::right, Place::down),
                   find(topLeft + Place::down, Place::right)});
}

template <EdgeVariable T>
std::vector<T> Edges<T>::round(Place cell) const {
  return kind_ == Points::corners ? square(cell) : star(cell);
}

template <EdgeVariable T>
std::vector<T> Edges<T>::roundCorner(Place corner) const {
  return kind_ == Points::corners ? star(corner) : square(corner - Place{1, 1});
}

template <EdgeVariable T>
Picture Edges<T>::draw(const Known& known) const {
  const Rectangle<std::size_t> cells = cellIndices();
  Picture picture{.columns = static_cast<std::size_t>(cells.columns()),
                  .trackers = {{.first = 1}},
                  .points = kind_};
  picture.cells.resize(std::ranges::size(cells));
  for (const auto& [from, to] : graph().edges) {
    const Domain strands = known[edges_[picture.lines.size()]];
    picture.lines.push_back({static_cast<std::size_t>(from), static_cast<std::size_t>(to),
                             strands.empty() ? 0 : strands.min(), strands.size() != 1});
  }
  return picture;
}

template class Edges<Bool>;
template class Edges<Var>;

}  // namespace backtrack::csp
