#pragma once

// The Highway targets that every kernel is compiled for, and the choice among them at run time.
// Include this before Highway.
//
// HWY_DYNAMIC_DISPATCH would need libhwy.so, which in version 1.0.3 calibrates a timer as it loads.
// That takes about 6 ms: longer than checking ten thousand easy Sudokus.

#include <array>
#include <cstddef>
#include <cstdint>

// Its assertions would call libhwy.so too.
#define HWY_IS_DEBUG_BUILD false

#if defined(__x86_64__)
// It has an instruction to count the bits of each lane.
#define HWY_WANT_AVX3_DL
// Better targets have lower bits. From SSSE3 on, only the four that we choose among are compiled.
// Processors without SSE4 are rare enough to take the baseline.
#define HWY_DISABLED_TARGETS ((2 * HWY_SSSE3 - 1) & ~(HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL))
#else
// NEON is part of every 64-bit Arm. The kernels keep vectors in arrays, which the sizeless ones of
// SVE and RISC-V do not allow.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

namespace backtrack::simd::detail {

/// A processor that runs one of these runs those before it.
enum class VectorTarget { baseline, sse4, avx2, avx3, avx3Dl };

/// What an x86 processor says of itself: the words of CPUID that list features, and the registers
/// that the operating system saves for each thread.
struct CpuFeatures {
  std::uint32_t leaf1Ecx = 0;
  std::uint32_t leaf7Ebx = 0;
  std::uint32_t leaf7Ecx = 0;
  std::uint64_t savedRegisters = 0;  // XCR0
};

/// On other processors than x86-64, these give the baseline.
VectorTarget bestVectorTarget(const CpuFeatures& features);
VectorTarget bestVectorTarget();

/// The best that the environment's BACKTRACK_VECTORS allows. Throws for a name that it does not
/// know.
VectorTarget allowedVectorTarget();

/// What the kernels use. A test may change it.
inline VectorTarget& vectorTarget() {
  static VectorTarget target = allowedVectorTarget();
  return target;
}

/// Highway leaves out the versions that the compiler's own baseline makes pointless.
template <class Function>
Function* chooseVersion(const std::array<Function*, 5>& versions) {
  auto at = static_cast<std::size_t>(vectorTarget());
  while (at > 0 && versions[at] == nullptr) --at;
  return versions[at];
}

}  // namespace backtrack::simd::detail

/// The version of a kernel's function for this processor.
#define BACKTRACK_DISPATCH(name)                                                 \
  ::backtrack::simd::detail::chooseVersion<decltype(HWY_STATIC_DISPATCH(name))>( \
      {&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
       HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX3_DL(name)})
