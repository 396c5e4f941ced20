#pragma once

// Chooses the clauses or the propagator for a comparison of a sum with zero.

#include "translation/linear.hpp"

namespace backtrack::csp::detail {

/// Which way an atom that stands for a condition must be tied to it. One that only occurs in
/// clauses, and always with one sign, needs only one way.
enum class Polarity {
  both,
  positive,  ///< The atom implies the condition.
  negative,  ///< The condition implies the atom.
};

inline Polarity operator!(Polarity polarity) {
  if (polarity == Polarity::both) return polarity;
  return polarity == Polarity::positive ? Polarity::negative : Polarity::positive;
}

/// Calls `tie(true)` to make the atom imply its condition, and `tie(false)` for the converse, as
/// far as they are needed and have not been done.
template <std::invocable<bool> Tie>
void addImplications(CommonExpressions::Truth& truth, Polarity polarity, Tie tie) {
  if (polarity != Polarity::negative && !std::exchange(truth.impliesIt, true)) tie(true);
  if (polarity != Polarity::positive && !std::exchange(truth.followsFromIt, true)) tie(false);
}

/// Requires `sum relation 0` wherever `when` holds.
void requireLinear(FlatModel& builder, Linear sum, Relation relation, const Atom& when = always);

/// An atom that stands for `sum relation 0`. If that takes a variable of its own, and one is
/// offered, it uses that.
Atom reifyLinear(FlatModel& builder, Linear sum, Relation relation, std::optional<Atom> offered,
                 Polarity polarity);

/// A view that equals the sum, with a new variable if need be.
View viewOf(FlatModel& builder, Linear sum);
/// The same, but never negated.
View plainViewOf(FlatModel& builder, Linear sum);

}  // namespace backtrack::csp::detail
