#pragma once

// The processors that every vector kernel is compiled for. Include this before Highway.
//
// All files must agree on the list: in an unoptimised build they share one copy of the function
// that turns a processor into a place in a kernel's table.

// It has an instruction to count the bits of each lane.
#define HWY_WANT_AVX3_DL
// The kernels keep vectors in arrays, which the sizeless ones of Arm and RISC-V do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
