#pragma once

#include <backtrack/csp/model.hpp>
#include <optional>
#include <unordered_map>

#include "flat_model.hpp"

namespace backtrack::flatzinc {

/// What each FlatZinc variable stands for in a csp::Model.
///
/// MiniZinc introduces a variable for every `x = 3`, `x + 1` and truth value that is used as a
/// number. Those become expressions again, which cost the solver nothing.
class Variables {
 public:
  Variables(const FlatModel& flat, csp::Model& model);

  /// Whether the constraint has become a variable's expression, and need not be required.
  bool absorbed(std::size_t constraint) const { return absorbed_[constraint]; }
  /// Whether a bound had to be made up, so that solutions may have been left out.
  bool isClipped(std::size_t place, bool above) const;

  csp::Expr number(const Term& term);
  csp::Condition condition(const Term& term);
  /// The solver's variables that make up the term: none for a constant, and two beyond `int`.
  std::span<const csp::Var> parts(const Term& term);
  /// Those that exist already.
  std::span<const csp::Var> madeParts(std::size_t place) const { return entries_[place].parts; }
  /// For a term whose `parts` were asked for before the search.
  std::int64_t valueOf(const Term& term, const csp::Solution& solution) const;

  /// That `x` is in a set, in a form that removes the other values.
  static csp::Condition within(const csp::Expr& x, std::span<const Term> runs);

 private:
  struct Entry {
    const Constraint* definition = nullptr;
    std::optional<csp::Expr> number{};
    std::optional<csp::Condition> condition{};
    std::vector<csp::Var> parts{};
  };

  void findDefinition(const Constraint& constraint);
  void resolve(std::size_t place, int depth);
  void substitute(std::size_t place, const Constraint& definition);
  csp::Expr declare(std::size_t place);

  const FlatModel& flat_;
  csp::Model& model_;
  std::vector<Entry> entries_;
  std::vector<bool> absorbed_;
  std::unordered_map<std::int64_t, csp::Expr> constants_;
};

}  // namespace backtrack::flatzinc
