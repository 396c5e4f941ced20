#pragma once

#include <backtrack/picture.hpp>
#include <set>

#include "show/history.hpp"
#include "show/words.hpp"

namespace backtrack::csp::detail {

/// Where the picture shows each variable. A model may draw itself. Any other makes a table, whose
/// rows have a name and then a cell for each value.
class Layout {
 public:
  explicit Layout(const Statement& statement) : statement_(statement) {
    if (!statement.draw) arrangeTable();
  }

  /// The variables' cells and lines in a drawing, or their names in a table.
  Location homesOf(const std::set<VarId>& variables) const {
    std::set<std::size_t> cells;
    Location all;
    for (const VarId x : variables) {
      if (!statement_.draw) cells.insert(homes_[x - 1]);
      const auto located = statement_.locations.find(x);
      if (!statement_.draw || located == statement_.locations.end()) continue;
      cells.insert(located->second.cells.begin(), located->second.cells.end());
      std::ranges::copy(located->second.lines, std::back_inserter(all.lines));
    }
    all.cells.assign(cells.begin(), cells.end());
    return all;
  }

  Location homesOf(const Facts& facts) const {
    std::set<VarId> variables;
    for (const Atom& fact : facts) variables.insert(fact.var);
    return homesOf(variables);
  }

  const std::set<VarId>& variablesOf(Index rule) const {
    const auto [scope, isNew] = scopes_.try_emplace(rule);
    if (isNew) addVariablesOf(*statement_.constraints[rule], scope->second);
    return scope->second;
  }

  /// What these rules cover. One on a whole board, or on hundreds of variables, would only drown
  /// the rest.
  Location scopeOf(const std::vector<Index>& rules) const {
    constexpr std::size_t mostLit = 200;
    constexpr std::size_t few = 16;
    std::set<VarId> variables;
    for (const Index rule : rules) {
      const std::set<VarId>& scope = variablesOf(rule);
      const bool coversAll = std::ssize(scope) == statement_.size() && scope.size() > few;
      if (scope.size() <= mostLit && !coversAll) variables.insert(scope.begin(), scope.end());
    }
    return homesOf(variables);
  }

  /// A remark on the values of x that pass a test. Only a table has a cell for each value.
  template <std::predicate<Value> Test>
  Remark remarkOn(VarId x, std::string text, Test test) const {
    if (statement_.draw) return remarkAt(std::move(text), homesOf(std::set{x}));
    if (!hasFewValues(x)) return {std::move(text), {homes_[x - 1] + columns_ - 1}};
    Remark remark{std::move(text)};
    forEachValueCell(x, [&](Value value, std::size_t cell) {
      if (test(value)) remark.cells.push_back(cell);
    });
    return remark;
  }

  static Remark remarkAt(std::string text, Location place) {
    return {std::move(text), std::move(place.cells), std::move(place.lines)};
  }

  Picture draw(const ValuesOf& valuesOf) const {
    using enum Picture::Mark;
    if (statement_.draw) {
      return statement_.draw(
          Known([&](const Var& x) { return publicDomain(valuesOf(statement_.idOf(x))); }));
    }
    Picture picture{columns_, std::vector<Picture::Cell>(homes_.size() * columns_)};
    for (VarId x = 1; x <= statement_.size(); ++x) {
      const ValueSet left = valuesOf(x);
      const Picture::Mark mark = isSingle(left) ? placed : none;
      picture.cells[homes_[x - 1]] = {statement_.nameOf(x), given};
      if (!hasFewValues(x)) {
        picture.cells[homes_[x - 1] + columns_ - 1] = {valuesText(left, 3), mark};
        continue;
      }
      forEachValueCell(x, [&](Value value, std::size_t cell) {
        picture.cells[cell] = {valueText(statement_, value),
                               left.contains(value) ? mark : attacked};
      });
    }
    return picture;
  }

 private:
  static constexpr std::size_t mostValues = 16;

  Word sizeOf(VarId x) const {
    const ValueSet& values = statement_.domains[x - 1];
    return values.empty() ? 0 : values.countWithin(values.min(), values.max());
  }
  bool hasFewValues(VarId x) const { return sizeOf(x) <= mostValues; }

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

  const Statement& statement_;
  std::size_t columns_ = 0;
  std::vector<std::size_t> homes_;
  mutable std::map<Index, std::set<VarId>> scopes_;
  std::vector<Value> aligned_;  // the value of each column, where all rows can share them
};

}  // namespace backtrack::csp::detail
