#pragma once

// The terms that the solver speaks in.

#include <backtrack/csp/problem.hpp>
#include <bit>
#include <cstdint>

namespace backtrack::csp::detail {

using Value = std::int64_t;
using Word = std::uint64_t;
using VarId = std::uint32_t;
using Index = std::uint32_t;
__extension__ using Wide = __int128;

template <class T>
concept ValueOrWide = std::same_as<T, Value> || std::same_as<T, Wide>;

/// No expression may go beyond this. The room left in 64 bits is for the offsets of views.
inline constexpr Value valueLimit = 9'200'000'000'000'000'000;
inline constexpr Value offsetLimit = Value{1} << 52;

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

  View operator-() const { return {var, !negated, -offset}; }
  bool operator==(const View&) const = default;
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

/// `max - min`, which may not fit in a Value.
inline Word width(Value min, Value max) { return static_cast<Word>(max) - static_cast<Word>(min); }

inline Word bitAt(Value place) { return Word{1} << place; }
/// The lowest `count` bits, for any count.
inline Word lowBits(Value count) {
  if (count <= 0) return 0;
  return count >= 64 ? ~Word{0} : bitAt(count) - 1;
}
inline int lowestBit(Word word) { return std::countr_zero(word); }
inline int highestBit(Word word) { return 63 ^ std::countl_zero(word); }
inline Index wordsFor(std::size_t bits) { return static_cast<Index>((bits + 63) / 64); }

template <ValueOrWide Number>
Number floorDivide(Number dividend, Number divisor) {
  const Number quotient = dividend / divisor;
  return quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? quotient - 1
                                                                           : quotient;
}

template <ValueOrWide Number>
Number ceilDivide(Number dividend, Number divisor) {
  return -floorDivide<Number>(-dividend, divisor);
}

inline Wide magnitude(Wide value) { return value < 0 ? -value : value; }

/// A bound that no variable can reach stays so when it is cut to 64 bits.
inline Value clamped(Wide value) {
  return magnitude(value) <= valueLimit ? static_cast<Value>(value)
                                        : (value < 0 ? -1 : 1) * (valueLimit + 1);
}

}  // namespace backtrack::csp::detail
