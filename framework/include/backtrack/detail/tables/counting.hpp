#pragma once

// Arithmetic on counts of the caller's number type, with only `+=`, `-=` and `<`.

#include <backtrack/random.hpp>
#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

namespace backtrack::detail {

template <class Number>
concept Count = std::copyable<Number> && std::constructible_from<Number, std::uint64_t> &&
                !std::floating_point<Number> && requires(Number& sum, const Number& other) {
                  sum += other;
                  sum -= other;
                  { other < other } -> std::convertible_to<bool>;
                };

/// False if the sum does not fit. It then stays at the greatest value, which is a lower bound.
template <Count Number>
bool addExactly(Number& sum, const Number& more) {
  if constexpr (std::numeric_limits<Number>::is_bounded) {
    Number room = std::numeric_limits<Number>::max();
    if (room -= sum; room < more) {
      sum = std::numeric_limits<Number>::max();
      return false;
    }
  }
  sum += more;
  return true;
}

/// The value as a Number, or the greatest Number if it does not fit.
template <Count Number>
Number clampedCount(std::uint64_t value) {
  using Range = std::numeric_limits<Number>;
  if constexpr (Range::is_bounded && Range::digits < 64) {
    if (value >> Range::digits != 0) return Range::max();
  }
  return static_cast<Number>(value);
}

/// About how much memory a number of unbounded size holds outside itself. Each is taken to be as
/// long as the greatest so far.
template <Count Number>
class DigitBytes {
 public:
  std::size_t bytesOf(const Number& number) {
    if constexpr (!std::numeric_limits<Number>::is_bounded &&
                  !std::is_trivially_copyable_v<Number>) {
      for (; power_ < number; ++bits_) power_ += Number(power_);
    }
    return bits_ / 8;
  }

 private:
  Number power_{1};  // 2 to the `bits_`
  std::size_t bits_ = 0;
};

/// backtrack::Random, or a standard generator whose results are whole words of bits.
template <class G>
concept BitSource = std::same_as<G, Random> || requires(G& generator) {
  { generator() } -> std::unsigned_integral;
  requires G::min() == 0 && (G::max() & (G::max() + 1)) == 0;
};

/// A number below `bound`, which is positive, each exactly as likely. It draws as many bits as the
/// greatest has, and draws again if they come to too much, which happens less than half the time.
template <Count Number, BitSource G>
Number uniformBelow(const Number& bound, G& generator) {
  std::vector<Number> powers;
  for (Number power(1); power < bound;) {
    powers.push_back(power);
    if (!addExactly(power, powers.back())) break;
  }
  while (true) {
    Number drawn(0);
    std::uint64_t bits = 0;
    for (int left = 0; const Number& power : powers) {
      if (left-- == 0) {
        if constexpr (std::same_as<G, Random>) {
          bits = generator.next();
          left = 63;
        } else {
          bits = generator();
          left = std::popcount(G::max()) - 1;
        }
      }
      if (bits % 2 == 1) drawn += power;
      bits /= 2;
    }
    if (drawn < bound) return drawn;
  }
}

}  // namespace backtrack::detail
