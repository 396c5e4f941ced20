#pragma once

// A rectangle of variables, or of anything else, for puzzles on a grid.

#include <array>
#include <backtrack/csp/graph.hpp>
#include <backtrack/csp/model.hpp>
#include <backtrack/printing.hpp>
#include <stdexcept>

namespace backtrack::csp {

/// A row and a column, from 0, or a step from one place to another.
struct Place {
  int row = 0;
  int column = 0;

  Place operator+(Place step) const { return {row + step.row, column + step.column}; }
  Place operator-() const { return {-row, -column}; }
  Place operator-(Place step) const { return *this + -step; }
  bool operator==(const Place&) const = default;

  static const Place up, right, down, left;
  static const std::array<Place, 4> directions;
};

inline constexpr Place Place::up{-1, 0};
inline constexpr Place Place::right{0, 1};
inline constexpr Place Place::down{1, 0};
inline constexpr Place Place::left{0, -1};
inline constexpr std::array<Place, 4> Place::directions{up, right, down, left};

/// How many steps apart they are.
inline int distance(Place one, Place other) {
  return std::abs(one.row - other.row) + std::abs(one.column - other.column);
}

/// As players count, from r1c1.
std::ostream& operator<<(std::ostream& out, Place place);

/// As a range it gives its cells row by row. A block of it keeps the places that its cells had.
template <class T>
class Rectangle {
 public:
  /// Throws std::invalid_argument unless there are that many cells.
  Rectangle(int rows, int columns, std::vector<T> cells, Place topLeft = {})
      : rows_(rows), columns_(columns), topLeft_(topLeft), cells_(std::move(cells)) {
    if (rows < 0 || columns < 0 || std::int64_t{rows} * columns != std::ssize(cells_)) {
      throw std::invalid_argument(printing::concat("a rectangle of ", rows, " by ", columns,
                                                   " cannot have ", cells_.size(), " cells"));
    }
  }

  // These two make variables named r1c1, r1c2 and so on. If the model has no drawing yet, it is
  // drawn as this rectangle.
  Rectangle(Model& model, int rows, int columns, int least, int most)
    requires std::same_as<T, Var>
      : Rectangle(model, rows, columns,
                  [&](std::string name) { return model.var(least, most, std::move(name)); }) {}
  Rectangle(Model& model, int rows, int columns)
    requires std::same_as<T, Bool>
      : Rectangle(model, rows, columns,
                  [&](std::string name) { return model.boolean(std::move(name)); }) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  auto begin() const { return cells_.begin(); }
  auto end() const { return cells_.end(); }

  bool contains(Place place) const {
    const auto [row, column] = place - topLeft_;
    return row >= 0 && row < rows_ && column >= 0 && column < columns_;
  }

  /// How many cells come before it. Like `[]`, it throws std::out_of_range for a place outside.
  std::size_t indexOf(Place place) const {
    if (!contains(place))
      throw std::out_of_range(printing::concat(place, " is not in the rectangle"));
    const auto [row, column] = place - topLeft_;
    return static_cast<std::size_t>(row) * columns_ + column;
  }
  decltype(auto) operator[](Place place) const { return cells_[indexOf(place)]; }
  decltype(auto) operator[](Place place) { return cells_[indexOf(place)]; }

  /// The cell there, or something else for a place outside.
  T valueOr(Place place, T outside) const { return contains(place) ? (*this)[place] : outside; }

  std::vector<Place> places() const {
    std::vector<Place> all;
    for (int index = 0; index < rows_ * columns_; ++index)
      all.push_back(topLeft_ + Place{index / columns_, index % columns_});
    return all;
  }

  /// The cells at those of the places that are inside.
  std::vector<T> at(const std::vector<Place>& wanted) const {
    std::vector<T> found;
    for (const Place place : wanted) {
      if (contains(place)) found.push_back((*this)[place]);
    }
    return found;
  }

  /// The cells above, beside and below it.
  std::vector<T> neighbours(Place place) const {
    return at({place + Place::up, place + Place::left, place + Place::right, place + Place::down});
  }

  /// As much of that block as is inside.
  Rectangle block(Place topLeft, int height, int width) const {
    const Place first{std::max(topLeft.row, topLeft_.row),
                      std::max(topLeft.column, topLeft_.column)};
    const int rows = std::min(topLeft.row + height, topLeft_.row + rows_) - first.row;
    const int columns = std::min(topLeft.column + width, topLeft_.column + columns_) - first.column;
    std::vector<T> cells;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column)
        cells.push_back((*this)[first + Place{row, column}]);
    }
    return {std::max(rows, 0), std::max(columns, 0), std::move(cells), first};
  }
  /// The cells that are at most so many rows and columns away.
  Rectangle around(Place centre, int reach) const {
    return block(centre - Place{reach, reach}, 2 * reach + 1, 2 * reach + 1);
  }
  Rectangle row(int index) const { return whole({index, topLeft_.column}, 1, columns_); }
  Rectangle column(int index) const { return whole({topLeft_.row, index}, rows_, 1); }

  /// Every block of that size that fits.
  std::vector<Rectangle> blocks(int height, int width) const {
    std::vector<Rectangle> all;
    for (const Place place : places()) {
      if (contains(place + Place{height - 1, width - 1}))
        all.push_back(block(place, height, width));
    }
    return all;
  }

  /// A rectangle of what `make` gives for each place.
  template <std::invocable<Place> Make,
            class Made = std::decay_t<std::invoke_result_t<Make, Place>>>
  Rectangle<Made> map(Make make) const {
    std::vector<Made> made;
    for (const Place place : places()) made.push_back(make(place));
    return {rows_, columns_, std::move(made), topLeft_};
  }

  Graph graph() const { return gridGraph(rows_, columns_); }

  /// What `make` gives for the two cells of each edge of `graph()`.
  template <std::invocable<T, T> Make>
  auto mapEdges(Make make) const {
    std::vector<std::decay_t<std::invoke_result_t<Make, T, T>>> made;
    for (const auto& [one, other] : graph().edges) made.push_back(make(cells_[one], cells_[other]));
    return made;
  }

  /// Numbers, or their candidates.
  Picture draw(const Known& known) const
    requires std::same_as<T, Var>
  {
    Picture picture{.columns = static_cast<std::size_t>(columns_),
                    .trackers = {{.first = 1}},
                    .asPuzzle = true};
    for (const Var& x : cells_) picture.cells.push_back(cellOf(known[x]));
    return picture;
  }

  /// This shape where a cell is true. While some are open, those that are false have a dot.
  Picture draw(const Known& known, Picture::Shape shape = Picture::Shape::shaded) const
    requires std::same_as<T, Bool>
  {
    const bool isSolved =
        std::ranges::all_of(cells_, [&](const Var& x) { return known.value(x).has_value(); });
    Picture picture{.columns = static_cast<std::size_t>(columns_),
                    .trackers = {{.first = 1}},
                    .asPuzzle = true};
    for (const Var& x : cells_) {
      Picture::Cell& cell = picture.cells.emplace_back();
      if (known.value(x) == 1) cell.shape = shape;
      if (known.value(x) == 0 && !isSolved) cell.shape = Picture::Shape::dot;
    }
    return picture;
  }

 private:
  template <std::invocable<std::string> Make>
  Rectangle(Model& model, int rows, int columns, Make make)
      : Rectangle(rows, columns, std::vector<T>(gridGraph(rows, columns).nodes)) {
    for (const Place place : places()) (*this)[place] = make(printing::concat(place));
    for (std::size_t index = 0; index < cells_.size(); ++index)
      model.locate(cells_[index], {index});
    if (!model.drawing())
      model.drawAs([copy = *this](const Known& known) { return copy.draw(known); });
  }

  Rectangle whole(Place topLeft, int height, int width) const {
    if (!cells_.empty()) indexOf(topLeft);
    return block(topLeft, height, width);
  }

  int rows_;
  int columns_;
  Place topLeft_;
  std::vector<T> cells_;
};

Rectangle(Model&, int, int, int, int) -> Rectangle<Var>;
Rectangle(Model&, int, int) -> Rectangle<Bool>;

}  // namespace backtrack::csp
