#pragma once

// The Highway targets that every kernel is compiled for, and the choice among them at run time.
// Include this before Highway.
//
// HWY_DYNAMIC_DISPATCH would need libhwy.so, which in version 1.0.3 calibrates a timer as it loads.
// That takes about 6 ms: longer than checking ten thousand easy Sudokus.

#include <array>
#include <cstddef>

#if defined(__x86_64__)
// It has an instruction to count the bits of each lane.
#define HWY_WANT_AVX3_DL
// Processors without SSE4 are rare enough to take the baseline.
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
// NEON is part of every 64-bit Arm. The kernels keep vectors in arrays, which the sizeless ones of
// SVE and RISC-V do not allow.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

namespace backtrack::detail {

/// A processor that runs one of these runs those before it.
enum class VectorTarget { baseline, sse4, avx2, avx3, avx3Dl };

VectorTarget bestVectorTarget();

/// The best, unless a test has lowered it.
inline VectorTarget& vectorTarget() {
  static VectorTarget target = bestVectorTarget();
  return target;
}

/// Highway leaves out the versions that the compiler's own baseline makes pointless.
template <class Function>
Function* chooseVersion(const std::array<Function*, 5>& versions) {
  auto at = static_cast<std::size_t>(vectorTarget());
  while (at > 0 && versions[at] == nullptr) --at;
  return versions[at];
}

}  // namespace backtrack::detail

/// The version of a kernel's function for this processor.
#define BACKTRACK_DISPATCH(name)                                                 \
  ::backtrack::detail::chooseVersion<decltype(HWY_STATIC_DISPATCH(name))>(       \
      {&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
       HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX3_DL(name)})
