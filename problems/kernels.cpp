// Highway includes this file again for each vector target. Its headers take seconds to compile, so
// all the kernels share one pass through them.

// clang-format off
#include "vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "exact_cover/src/bitset_kernel.cpp"
#include "exact_cover/src/lane_kernel.cpp"
#include "queens/src/count_kernel.cpp"
#include "sudoku/src/fast/board_kernel.cpp"
// clang-format on
