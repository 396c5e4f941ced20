#include "problems/common/src/vector_targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "support/targets.hpp"

namespace {

using backtrack::detail::VectorTarget;

TEST(VectorTargets, TheBestIsTheOneThatHighwayDetects) {
  const auto has = [](auto target) { return (hwy::SupportedTargets() & target) != 0; };
  const VectorTarget expected = has(HWY_AVX3_DL) ? VectorTarget::avx3Dl
                                : has(HWY_AVX3)  ? VectorTarget::avx3
                                : has(HWY_AVX2)  ? VectorTarget::avx2
                                : has(HWY_SSE4)  ? VectorTarget::sse4
                                                 : VectorTarget::baseline;
  EXPECT_EQ(backtrack::detail::bestVectorTarget(), expected);
}

TEST(VectorTargets, EachGetsItsOwnVersionOrTheNearestBelow) {
  const std::array<int (*)(), 5> versions{[] { return 0; }, nullptr, [] { return 2; },
                                          [] { return 3; }, nullptr};
  const std::array expected{0, 0, 2, 3, 3};
  std::size_t target = 0;
  support::onEveryTarget(
      [&] { EXPECT_EQ(backtrack::detail::chooseVersion(versions)(), expected.at(target++)); });
}

}  // namespace
