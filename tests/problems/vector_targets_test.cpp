#include "problems/common/src/vector_targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "support/targets.hpp"

namespace {

using backtrack::simd::detail::VectorTarget;

TEST(VectorTargets, TheBestIsTheOneThatHighwayDetects) {
  const auto has = [](auto target) { return (hwy::SupportedTargets() & target) != 0; };
  const VectorTarget expected = has(HWY_AVX3_DL) ? VectorTarget::avx3Dl
                                : has(HWY_AVX3)  ? VectorTarget::avx3
                                : has(HWY_AVX2)  ? VectorTarget::avx2
                                : has(HWY_SSE4)  ? VectorTarget::sse4
                                                 : VectorTarget::baseline;
  EXPECT_EQ(backtrack::simd::detail::bestVectorTarget(), expected);
}

#if defined(__x86_64__)
TEST(VectorTargets, OneMissingFeatureRulesOutItsTargetAndAllLaterOnes) {
  const auto without = [](const backtrack::simd::detail::CpuFeatures& missing) {
    return backtrack::simd::detail::bestVectorTarget(
        {~missing.leaf1Ecx, ~missing.leaf7Ebx, ~missing.leaf7Ecx, ~missing.savedRegisters});
  };
  EXPECT_EQ(without({}), VectorTarget::avx3Dl);
  EXPECT_EQ(without({.leaf7Ecx = bit_VAES}), VectorTarget::avx3);
  EXPECT_EQ(without({.leaf7Ecx = bit_GFNI}), VectorTarget::avx3);
  EXPECT_EQ(without({.leaf7Ebx = bit_AVX512CD}), VectorTarget::avx2);
  EXPECT_EQ(without({.savedRegisters = 0xE0}), VectorTarget::avx2);
  EXPECT_EQ(without({.leaf1Ecx = bit_F16C}), VectorTarget::sse4);
  EXPECT_EQ(without({.leaf7Ebx = bit_BMI2}), VectorTarget::sse4);
  EXPECT_EQ(without({.savedRegisters = 0x04}), VectorTarget::sse4);
  EXPECT_EQ(without({.leaf1Ecx = bit_AES}), VectorTarget::baseline);
  EXPECT_EQ(backtrack::simd::detail::bestVectorTarget({}), VectorTarget::baseline);
}

TEST(VectorTargets, OnlyThoseThatCanBeChosenAreCompiled) {
  EXPECT_EQ(HWY_TARGETS & ~(HWY_STATIC_TARGET | HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL), 0);
}
#endif

TEST(VectorTargets, EachGetsItsOwnVersionOrTheNearestBelow) {
  const std::array<int (*)(), 5> versions{[] { return 0; }, nullptr, [] { return 2; },
                                          [] { return 3; }, nullptr};
  const std::array expected{0, 0, 2, 3, 3};
  std::size_t target = 0;
  support::onEveryTarget([&] {
    EXPECT_EQ(backtrack::simd::detail::chooseVersion(versions)(), expected.at(target++));
  });
}

}  // namespace
