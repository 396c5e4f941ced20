// A target needs every feature that some version of Highway compiles it with (HWY_TARGET_STR in its
// ops/set_macros-inl.h). The exception is AVX-VNNI, which version 1.0.3 names in place of
// AVX512-VNNI: Ice Lake lacks it, and no kernel uses it.
//
// This reads CPUID, because __builtin_cpu_supports in Clang 16 knows neither F16C nor VAES.

#include "vector_targets.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace backtrack::simd::detail {

#if defined(__x86_64__)
namespace {

constexpr std::uint64_t ymmRegisters = 0x06;
constexpr std::uint64_t zmmRegisters = 0xE0;  // and the mask registers

/// What each target after the baseline needs beyond the one before it.
constexpr std::array<CpuFeatures, 4> targetNeeds{{
    {.leaf1Ecx =
         bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_PCLMUL | bit_AES},
    {.leaf1Ecx = bit_AVX | bit_FMA | bit_F16C,
     .leaf7Ebx = bit_AVX2 | bit_BMI | bit_BMI2,
     .savedRegisters = ymmRegisters},
    {.leaf7Ebx = bit_AVX512F | bit_AVX512CD | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW,
     .savedRegisters = zmmRegisters},
    {.leaf7Ecx = bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512VPOPCNTDQ | bit_AVX512BITALG |
                 bit_AVX512VNNI | bit_VPCLMULQDQ | bit_VAES | bit_GFNI},
}};

CpuFeatures readCpuFeatures() {
  CpuFeatures features;
  std::uint32_t eax = 0;
  std::uint32_t ebx = 0;
  std::uint32_t edx = 0;
  __get_cpuid(1, &eax, &ebx, &features.leaf1Ecx, &edx);
  __get_cpuid_count(7, 0, &eax, &features.leaf7Ebx, &features.leaf7Ecx, &edx);
  if ((features.leaf1Ecx & bit_OSXSAVE) != 0) {
    asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    features.savedRegisters = eax;
  }
  return features;
}

}  // namespace

VectorTarget bestVectorTarget(const CpuFeatures& features) {
  int target = 0;
  for (const CpuFeatures& needs : targetNeeds) {
    const auto missing =
        (needs.leaf1Ecx & ~features.leaf1Ecx) | (needs.leaf7Ebx & ~features.leaf7Ebx) |
        (needs.leaf7Ecx & ~features.leaf7Ecx) | (needs.savedRegisters & ~features.savedRegisters);
    if (missing != 0) break;
    ++target;
  }
  return static_cast<VectorTarget>(target);
}

VectorTarget bestVectorTarget() { return bestVectorTarget(readCpuFeatures()); }
#else
VectorTarget bestVectorTarget(const CpuFeatures& /*features*/) { return VectorTarget::baseline; }
VectorTarget bestVectorTarget() { return VectorTarget::baseline; }
#endif

VectorTarget allowedVectorTarget() {
  const char* const setting = std::getenv("BACKTRACK_VECTORS");
  const std::string name = setting ? setting : "";
  if (name.empty()) return bestVectorTarget();
  if (name == "avx2") return std::min(VectorTarget::avx2, bestVectorTarget());
  if (name == "sse4") return std::min(VectorTarget::sse4, bestVectorTarget());
  throw std::runtime_error("BACKTRACK_VECTORS must be avx2, sse4 or empty, not '" + name + "'");
}

}  // namespace backtrack::simd::detail
