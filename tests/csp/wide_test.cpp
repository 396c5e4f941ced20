#include <gtest/gtest.h>

#include <backtrack/csp/core/numbers.hpp>
#include <backtrack/random.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace wide_test {

using backtrack::csp::core::Wide;
using Exact = boost::multiprecision::cpp_int;

Exact exact(Wide number) {
  return Exact(number.highWord()) * (Exact(1) << 64) + static_cast<std::uint64_t>(number);
}

/// Of up to `bits` bits, and often next to a power of two, where carries go far.
Wide anyNumber(backtrack::Random& random, int bits) {
  const auto length = static_cast<int>(random.below(bits));
  Wide number = Wide::powerOfTwo(length) - random.below(2);
  if (random.below(2) == 0) {
    for (int bit = 0; bit < length; ++bit) number += random.below(2) * Wide::powerOfTwo(bit);
  }
  return random.below(2) == 0 ? number : -number;
}

TEST(Wide, AgreesWithBoostsIntegersOfAnySize) {
  backtrack::Random random(1);
  for (int trial = 0; trial < 3000 && !HasFailure(); ++trial) {
    const Wide a = anyNumber(random, 126);
    const Wide b = anyNumber(random, 126);
    EXPECT_EQ(exact(a + b), exact(a) + exact(b));
    EXPECT_EQ(exact(a - b), exact(a) - exact(b));
    EXPECT_EQ(a < b, exact(a) < exact(b));
    EXPECT_DOUBLE_EQ(static_cast<double>(a), exact(a).convert_to<double>());
    if (b == 0) continue;
    EXPECT_EQ(exact(a / b), exact(a) / exact(b));
    EXPECT_EQ(exact(a % b), exact(a) % exact(b));

    const int bits = 1 + trial % 125;
    const Wide c = anyNumber(random, bits);
    const Wide d = anyNumber(random, 126 - bits);
    EXPECT_EQ(exact(c * d), exact(c) * exact(d));
  }
}

TEST(Wide, KeepsTheValueOfEachBuiltInInteger) {
  EXPECT_EQ(exact(INT64_MIN), INT64_MIN);
  EXPECT_EQ(exact(UINT64_MAX), UINT64_MAX);
  EXPECT_EQ(exact(-1), -1);
}

}  // namespace wide_test
