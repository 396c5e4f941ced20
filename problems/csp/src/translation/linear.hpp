#pragma once

// Sums multiplied out, and the choice of a propagator for a comparison of one with zero.

#include <optional>

#include "translation/builder.hpp"

namespace backtrack::csp::detail {

/// A constant, plus weighted variables, plus weighted atoms that count as 0 or 1.
struct Linear {
  template <class T>
  struct Term {
    T of;
    Wide weight;
  };

  Linear() = default;
  explicit Linear(View x) { add(x, 1); }
  explicit Linear(const Atom& atom) : conditions{{atom, 1}} {}

  void add(View x, Wide weight) {
    numbers.push_back({x.var, x.negated ? -weight : weight});
    constant += weight * x.offset;
  }
  void add(const Linear& other, Wide weight);
  std::size_t size() const { return numbers.size() + conditions.size(); }

  std::vector<Term<VarId>> numbers;
  std::vector<Term<Atom>> conditions;
  Wide constant = 0;
};

/// `left - right`.
Linear difference(View left, View right);

/// Folds what is fixed into the constant, and joins the terms of one variable or atom.
void simplify(const Builder& builder, Linear& sum);

/// Requires `sum relation 0` wherever `when` holds.
void requireLinear(Builder& builder, Linear sum, Relation relation, const Atom& when = always);

/// An atom that holds exactly when `sum relation 0`. If that takes a variable of its own, and one
/// is offered, it uses that.
Atom reifyLinear(Builder& builder, Linear sum, Relation relation, std::optional<Atom> offered = {});

/// The sum as a view, or as the atom that makes it 1 and not 0, if it is that simple.
std::optional<View> asView(const Builder& builder, Linear sum);
std::optional<Atom> asAtom(const Builder& builder, Linear sum);

/// A view that equals the sum, with a new variable if need be.
View viewOf(Builder& builder, Linear sum);
/// The same, but never negated.
View plainViewOf(Builder& builder, Linear sum);

}  // namespace backtrack::csp::detail
