#include <gtest/gtest.h>

#include <backtrack/problems/permutations.hpp>
#include <backtrack/problems/queens/fast_list.hpp>
#include <backtrack/problems/queens/mirror.hpp>

#include "support/trees.hpp"

namespace depth_limits_test {

using namespace backtrack;
using namespace support;

TEST(DepthLimited, CountsEveryStepOfAChoiceThatTakesSeveral) {
  const Permutations ten(all(std::views::iota(0, 10)));
  EXPECT_FALSE(first(depthLimited(ten, 6), Interval{{}, {0, 0, 1}}).value);
  EXPECT_FALSE(first(depthLimited(ten, 9), Interval{{}, {0, 0, 1}}).value);
  EXPECT_EQ(count(depthLimited(ten, 10), Limits{.nodes = 999}).stats,
            count(ten, Limits{.nodes = 999}).stats);
  EXPECT_FALSE(first(depthLimited(FastQueens(12), 11), Interval{{}, {1}}).value);
  EXPECT_TRUE(first(depthLimited(FastQueens(12), 12)));
  EXPECT_EQ(count(depthLimited(queens::Mirrored(6), 6)), 4U);
}

}  // namespace depth_limits_test
