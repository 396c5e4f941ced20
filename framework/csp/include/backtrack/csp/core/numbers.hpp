#pragma once

// Values, and the arithmetic on them and on words of bits that propagators share.

#include <backtrack/csp/core/wide.hpp>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace backtrack::csp::core {

using Value = std::int64_t;
using Word = std::uint64_t;
using Index = std::uint32_t;

template <class T>
concept ValueOrWide = std::same_as<T, Value> || std::same_as<T, Wide>;

/// No value may go beyond this. The room left in 64 bits is for the offsets of views.
inline constexpr Value valueLimit = 9'200'000'000'000'000'000;
inline constexpr Value offsetLimit = Value{1} << 52;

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

}  // namespace backtrack::csp::core
