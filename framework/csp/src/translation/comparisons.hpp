#pragma once

// Chooses the clauses or the propagator for a comparison of a sum with zero.

#include "translation/linear.hpp"

namespace backtrack::csp::detail {

/// Requires `sum relation 0` wherever `when` holds.
void requireLinear(FlatModel& builder, Linear sum, Relation relation, const Atom& when = always);

/// An atom that holds exactly when `sum relation 0`. If that takes a variable of its own, and one
/// is offered, it uses that.
Atom reifyLinear(FlatModel& builder, Linear sum, Relation relation,
                 std::optional<Atom> offered = {});

/// A view that equals the sum, with a new variable if need be.
View viewOf(FlatModel& builder, Linear sum);
/// The same, but never negated.
View plainViewOf(FlatModel& builder, Linear sum);

}  // namespace backtrack::csp::detail
