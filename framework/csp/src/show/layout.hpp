#pragma once

#include <backtrack/picture.hpp>
#include <charconv>
#include <optional>
#include <set>

#include "show/words.hpp"

namespace backtrack::csp::detail {

/// Where the picture shows each variable. A model may draw itself. Otherwise variables named r1c1,
/// r1c2 and so on make a grid. Any others make a table, whose rows have a name and then a cell for
/// each value.
class Layout {
 public:
  using Cells = std::vector<std::size_t>;

  explicit Layout(const Statement& statement) : statement_(statement) {
    if (!statement.draw && !arrangeGrid()) arrangeTable();
  }

  /// The variable's cells in a drawing or a grid, or its name's in a table.
  std::set<std::size_t> homeOf(VarId x) const {
    if (!statement_.draw) return {homes_[x - 1]};
    const auto located = statement_.locations.find(x);
    if (located == statement_.locations.end()) return {};
    return {located->second.begin(), located->second.end()};
  }

  /// The cells of the values that pass a test, or the one cell that holds all the values.
  template <std::predicate<Value> Test>
  Cells cellsOf(VarId x, Test test) const {
    if (isGrid_ || statement_.draw) {
      const std::set<std::size_t> home = homeOf(x);
      return {home.begin(), home.end()};
    }
    if (!hasFewValues(x)) return {homes_[x - 1] + columns_ - 1};
    Cells cells;
    forEachValueCell(x, [&](Value value, std::size_t cell) {
      if (test(value)) cells.push_back(cell);
    });
    return cells;
  }

  Picture draw(const TrailedStore& store) const {
    using enum Picture::Mark;
    if (statement_.draw) {
      return statement_.draw(
          Known([&](const Var& x) { return publicDomain(store.valuesOf(statement_.idOf(x))); }));
    }
    Picture picture{columns_, std::vector<Picture::Cell>(homes_.size() * (isGrid_ ? 1 : columns_))};
    if (isGrid_) picture.trackers.push_back({.first = 1});
    for (VarId x = 1; x <= statement_.size(); ++x) {
      const Picture::Mark mark = store.isFixed({x}) ? placed : none;
      picture.cells[homes_[x - 1]] =
          isGrid_ ? gridCell(store, x) : Picture::Cell{statement_.nameOf(x), given};
      if (isGrid_) continue;
      if (!hasFewValues(x)) {
        picture.cells[homes_[x - 1] + columns_ - 1] = {valuesText(store.valuesOf(x), 3), mark};
        continue;
      }
      forEachValueCell(x, [&](Value value, std::size_t cell) {
        picture.cells[cell] = {printing::concat(value), store.has(x, value) ? mark : attacked};
      });
    }
    return picture;
  }

 private:
  static constexpr std::size_t mostValues = 16;

  struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
  };

  static std::optional<Place> placeNamed(const std::string& name) {
    const std::size_t middle = name.find('c');
    if (!name.starts_with('r') || middle == std::string::npos) return std::nullopt;
    Place place;
    std::from_chars(name.data() + 1, name.data() + middle, place.row);
    std::from_chars(name.data() + middle + 1, name.data() + name.size(), place.column);
    const bool isExact = name == printing::concat("r", place.row, "c", place.column);
    return isExact && place.row > 0 && place.column > 0 ? std::optional(place) : std::nullopt;
  }

  Word sizeOf(VarId x) const {
    const ValueSet& values = statement_.domains[x - 1];
    return values.empty() ? 0 : values.countWithin(values.min(), values.max());
  }
  bool hasFewValues(VarId x) const { return sizeOf(x) <= mostValues; }

  /// Succeeds if the names fill a rectangle, each place once.
  bool arrangeGrid() {
    const std::size_t count = statement_.domains.size();
    std::vector<Place> places;
    std::size_t columns = 0;
    for (VarId x = 1; x <= count; ++x) {
      const auto place = placeNamed(statement_.nameOf(x));
      if (!place || place->row > count || place->column > count || sizeOf(x) == 0) return false;
      places.push_back(*place);
      columns = std::max(columns, place->column);
    }
    for (const auto [row, column] : places) homes_.push_back((row - 1) * columns + column - 1);
    const std::set<std::size_t> filled(homes_.begin(), homes_.end());
    columns_ = columns;
    isGrid_ = count > 0 && count % columns == 0 && filled.size() == count &&
              *filled.rbegin() == count - 1;
    return isGrid_;
  }

  void arrangeTable() {
    std::set<Value> values;
    std::size_t widest = 0;
    bool anyHasMany = false;
    for (VarId x = 1; x <= statement_.size(); ++x) {
      anyHasMany |= !hasFewValues(x);
      if (!hasFewValues(x)) continue;
      widest = std::max<std::size_t>(widest, sizeOf(x));
      forEachDeclared(x, [&](Value value) { values.insert(value); });
    }
    if (values.size() <= mostValues) aligned_.assign(values.begin(), values.end());
    columns_ = 1 + std::max(widest, aligned_.size()) + (anyHasMany ? 1 : 0);
    homes_.resize(statement_.domains.size());
    for (std::size_t row = 0; row < homes_.size(); ++row) homes_[row] = row * columns_;
  }

  template <std::invocable<Value> Visit>
  void forEachDeclared(VarId x, Visit visit) const {
    for (const auto [first, last] : statement_.domains[x - 1].runs()) {
      for (Value value = first; value <= last; ++value) visit(value);
    }
  }

  template <std::invocable<Value, std::size_t> Visit>
  void forEachValueCell(VarId x, Visit visit) const {
    std::size_t column = 0;
    forEachDeclared(x, [&](Value value) {
      while (column < aligned_.size() && aligned_[column] < value) ++column;
      visit(value, homes_[x - 1] + ++column);
    });
  }

  Picture::Cell gridCell(const TrailedStore& store, VarId x) const {
    const ValueSet left = store.valuesOf(x);
    if (isSingle(left)) {
      const bool isPainted = statement_.domains[x - 1] == ValueSet(0, 1) && left.min() == 1;
      return {printing::concat(left.min()), Picture::Mark::placed, isPainted ? 1U : 0U};
    }
    if (store.sizeOf(x) > mostValues) return {valuesText(left, 2)};
    std::string text;
    store.forEachValue({x}, [&](Value value) { text += printing::concat(" ", value); });
    return {"{" + text.substr(1) + "}"};
  }

  const Statement& statement_;
  bool isGrid_ = false;
  std::size_t columns_ = 0;
  Cells homes_;
  std::vector<Value> aligned_;  // the value of each column, where all rows can share them
};

}  // namespace backtrack::csp::detail
