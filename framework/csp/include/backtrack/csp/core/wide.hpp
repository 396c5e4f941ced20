#pragma once

#include <concepts>
#include <cstdint>

namespace backtrack::csp::core {

/// A signed integer of 128 bits, which holds any product of two values. Standard C++ has none.
/// It is in two's complement, and divides towards zero as the built-in integers do.
class Wide {
 public:
  constexpr Wide() = default;
  template <std::integral Integer>
  constexpr Wide(Integer value)
      : high_(std::signed_integral<Integer> ? static_cast<std::int64_t>(value) >> 63 : 0),
        low_(static_cast<std::uint64_t>(value)) {}

  /// The low bits.
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  constexpr explicit operator Integer() const {
    return static_cast<Integer>(low_);
  }
  explicit operator double() const;

  friend constexpr bool operator==(Wide, Wide) = default;
  friend constexpr bool operator<(Wide a, Wide b) {
    return a.high_ == b.high_ ? a.low_ < b.low_ : a.high_ < b.high_;
  }
  friend constexpr bool operator>(Wide a, Wide b) { return b < a; }
  friend constexpr bool operator<=(Wide a, Wide b) { return !(b < a); }
  friend constexpr bool operator>=(Wide a, Wide b) { return !(a < b); }

  friend constexpr Wide operator+(Wide a, Wide b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.highBits() + b.highBits() + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr Wide operator-(Wide a, Wide b) {
    return {a.highBits() - b.highBits() - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  constexpr Wide operator-() const { return Wide() - *this; }
  friend Wide operator*(Wide a, Wide b);
  friend Wide operator/(Wide a, Wide b);
  friend Wide operator%(Wide a, Wide b);

  Wide& operator+=(Wide other) { return *this = *this + other; }
  Wide& operator-=(Wide other) { return *this = *this - other; }
  Wide& operator*=(Wide other) { return *this = *this * other; }
  Wide& operator/=(Wide other) { return *this = *this / other; }

  /// 2 to a power below 127.
  static constexpr Wide powerOfTwo(int exponent) {
    const std::uint64_t bit = std::uint64_t{1} << exponent % 64;
    return exponent < 64 ? Wide(0, bit) : Wide(bit, 0);
  }

  constexpr std::int64_t highWord() const { return high_; }

 private:
  constexpr Wide(std::uint64_t high, std::uint64_t low)
      : high_(static_cast<std::int64_t>(high)), low_(low) {}

  constexpr std::uint64_t highBits() const { return static_cast<std::uint64_t>(high_); }

  std::int64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace backtrack::csp::core
