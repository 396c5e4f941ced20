#include "vector_targets.hpp"

namespace backtrack::detail {

VectorTarget bestVectorTarget() {
#if defined(__x86_64__)
#define HAS(feature) (__builtin_cpu_supports(feature) != 0)
  __builtin_cpu_init();  // a search may run before main
  if (!HAS("ssse3") || !HAS("sse4.2") || !HAS("popcnt") || !HAS("pclmul") || !HAS("aes")) {
    return VectorTarget::baseline;
  }
  if (!HAS("avx2") || !HAS("bmi") || !HAS("bmi2") || !HAS("fma")) return VectorTarget::sse4;
  if (!HAS("avx512f") || !HAS("avx512vl") || !HAS("avx512dq") || !HAS("avx512bw")) {
    return VectorTarget::avx2;
  }
  if (!HAS("avx512vbmi") || !HAS("avx512vbmi2") || !HAS("avx512vpopcntdq") ||
      !HAS("avx512bitalg") || !HAS("avx512vnni") || !HAS("vpclmulqdq") || !HAS("gfni")) {
    return VectorTarget::avx3;
  }
  return VectorTarget::avx3Dl;
#undef HAS
#else
  return VectorTarget::baseline;
#endif
}

}  // namespace backtrack::detail
