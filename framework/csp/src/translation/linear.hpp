#pragma once

// Sums multiplied out, and their algebra. Nothing here adds to the model.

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
Linear negated(const Linear& sum);

/// A view that a variable's term rises with.
inline View risingView(const Linear::Term<VarId>& term) { return {term.of, term.weight < 0}; }

std::pair<Wide, Wide> rangeOf(const Builder& builder, const Linear& sum);

/// Whether every partial sum fits in 64 bits, with room to spare.
bool isModest(const Builder& builder, const Linear& sum);
bool hasOnlyBooleans(const Builder& builder, const Linear& sum);
bool hasUnitWeights(const Linear& sum);

/// Folds what is fixed into the constant, and joins the terms of one variable or atom.
void simplify(const Builder& builder, Linear& sum);

/// Turns the variables of two values into atoms, and makes the atoms' weights positive.
void preferConditions(const Builder& builder, Linear& sum);

/// Brings a comparison to `<= 0` or `== 0`, or the negation of the latter, with coprime weights.
/// If it is then settled, or is about a single term, this gives its atom.
std::optional<Atom> reduce(const Builder& builder, Linear& sum, Relation& relation);

/// The sum as a view, or as the atom that makes it 1 and not 0, if it is that simple.
std::optional<View> asView(const Builder& builder, Linear sum);
std::optional<Atom> asAtom(const Builder& builder, Linear sum);

}  // namespace backtrack::csp::detail
