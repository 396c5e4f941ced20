#include <backtrack/csp/core/numbers.hpp>

namespace backtrack::csp::core {

Wide::operator double() const {
  if (high_ < 0 && *this != -*this) return -static_cast<double>(-*this);
  return static_cast<double>(high_) * 0x1p64 + static_cast<double>(low_);
}

/// Long multiplication, with digits of 32 bits for the low words.
Wide operator*(Wide a, Wide b) {
  constexpr Word digit = 0xFFFF'FFFF;
  const Word lowest = (a.low_ & digit) * (b.low_ & digit);
  const Word first = (a.low_ >> 32) * (b.low_ & digit) + (lowest >> 32);
  const Word second = (a.low_ & digit) * (b.low_ >> 32) + (first & digit);
  const Word carried = (a.low_ >> 32) * (b.low_ >> 32) + (first >> 32) + (second >> 32);
  return {carried + a.highBits() * b.low_ + a.low_ * b.highBits(), a.low_ * b.low_};
}

Wide operator/(Wide a, Wide b) {
  Wide rest = magnitude(a);
  const Wide divisor = magnitude(b);
  Wide quotient;
  if (rest.high_ == 0 && divisor.high_ == 0) {
    quotient = rest.low_ / divisor.low_;
  } else {
    // Long division in binary: double the divisor while it fits, and halve it again.
    Wide multiple = divisor;
    int doublings = 0;
    for (; multiple <= rest - multiple; ++doublings) multiple += multiple;
    for (; doublings >= 0; --doublings) {
      const bool fits = multiple <= rest;
      if (fits) rest -= multiple;
      quotient += quotient + (fits ? 1 : 0);
      multiple = {multiple.highBits() >> 1, multiple.highBits() << 63 | multiple.low_ >> 1};
    }
  }
  return (a < 0) == (b < 0) ? quotient : -quotient;
}

Wide operator%(Wide a, Wide b) { return a - a / b * b; }

}  // namespace backtrack::csp::core
