#pragma once

// The terms that the solver speaks in.

#include <backtrack/csp/core/numbers.hpp>
#include <backtrack/csp/relation.hpp>
#include <compare>
#include <vector>

namespace backtrack::csp::core {

/// A variable of the store: one of the user's, or one that an expression needs.
using VarId = std::uint32_t;

/// A fact about one variable of the store, such as x = 3 or x <= 5.
struct Atom {
  VarId var;
  Relation relation;
  Value value;

  auto operator<=>(const Atom&) const = default;
};

using Facts = std::vector<Atom>;

/// Variable 0 is the constant 0, so that constants are views and truth values are atoms.
inline constexpr VarId zero = 0;
inline constexpr Atom always{zero, Relation::equal, 0};
inline constexpr Atom never{zero, Relation::notEqual, 0};

inline Atom operator!(const Atom& atom) {
  switch (atom.relation) {
    case Relation::equal: return {atom.var, Relation::notEqual, atom.value};
    case Relation::notEqual: return {atom.var, Relation::equal, atom.value};
    case Relation::atMost: return {atom.var, Relation::atLeast, atom.value + 1};
    case Relation::atLeast: break;
  }
  return {atom.var, Relation::atMost, atom.value - 1};
}

/// Whether every value from `min` to `max` makes the atom true.
inline bool holdsThroughout(const Atom& atom, Value min, Value max) {
  switch (atom.relation) {
    case Relation::equal: return min == atom.value && max == atom.value;
    case Relation::notEqual: return atom.value < min || atom.value > max;
    case Relation::atMost: return max <= atom.value;
    case Relation::atLeast: break;
  }
  return min >= atom.value;
}

/// `var + offset` or `offset - var`, which needs no variable of its own.
struct View {
  VarId var = zero;
  bool negated = false;
  Value offset = 0;

  Value fromVar(Value value) const { return negated ? offset - value : value + offset; }
  Value toVar(Value value) const { return negated ? offset - value : value - offset; }

  Atom equals(Value value) const { return {var, Relation::equal, toVar(value)}; }
  Atom differs(Value value) const { return {var, Relation::notEqual, toVar(value)}; }
  Atom atMost(Value value) const {
    return {var, negated ? Relation::atLeast : Relation::atMost, toVar(value)};
  }
  Atom atLeast(Value value) const {
    return {var, negated ? Relation::atMost : Relation::atLeast, toVar(value)};
  }

  Atom related(Relation relation, Value value) const {
    if (relation == Relation::atMost) return atMost(value);
    return relation == Relation::atLeast ? atLeast(value) : Atom{var, relation, toVar(value)};
  }

  View operator-() const { return {var, !negated, -offset}; }
  bool operator==(const View&) const = default;
};

/// A variable's bounds and, where it spans at most 64 values, a bit for each of them.
struct Extent {
  Value min;
  Value max;
  Word bits;
};

/// The number of an atom, doubled, and one more for its negation. Clauses are made of these.
struct Literal {
  Index code = 0;

  Index id() const { return code / 2; }
  bool isNegation() const { return code % 2 != 0; }
  Literal operator!() const { return {code ^ 1}; }
  bool operator==(const Literal&) const = default;
};

inline constexpr Literal trueLiteral{0};
inline constexpr Literal falseLiteral{1};

}  // namespace backtrack::csp::core
