#pragma once

// Sums multiplied out, and their algebra. Nothing here adds to the model.

#include <optional>

#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

Linear negated(const Linear& sum);

/// A view that a variable's term rises with.
inline View risingView(const Linear::Term<VarId>& term) { return {term.of, term.weight < 0}; }

std::pair<Wide, Wide> rangeOf(const FlatModel& builder, const Linear& sum);

/// Whether every partial sum fits in 64 bits, with room to spare.
bool fitsIn64Bits(const FlatModel& builder, const Linear& sum);
bool hasOnlyBooleans(const FlatModel& builder, const Linear& sum);
bool hasUnitWeights(const Linear& sum);

/// Folds what is fixed into the constant, and joins the terms of one variable or atom.
void simplify(const FlatModel& builder, Linear& sum);

/// Turns the variables of two values into atoms, and makes the atoms' weights positive.
void preferConditions(const FlatModel& builder, Linear& sum);

/// Brings a comparison to `<= 0` or `== 0`, or the negation of the latter, with coprime weights.
/// If it is then settled, or is about a single term, this gives its atom.
std::optional<Atom> reduce(const FlatModel& builder, Linear& sum, Relation& relation);

/// The sum as a view, or as the atom that makes it 1 and not 0, if it is that simple.
std::optional<View> asView(const FlatModel& builder, Linear sum);
std::optional<Atom> asAtom(const FlatModel& builder, Linear sum);

}  // namespace backtrack::csp::detail
