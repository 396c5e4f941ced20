#pragma once

#include <gtest/gtest.h>

#include "problems/common/src/vector_targets.hpp"

namespace support {

/// Runs `check` once for each vector target that this processor has, ending with the best.
template <class Check>
void onEveryTarget(Check check) {
  using namespace backtrack::simd::detail;
  for (int target = 0; target <= static_cast<int>(bestVectorTarget()); ++target) {
    SCOPED_TRACE(testing::Message() << "vector target " << target);
    vectorTarget() = static_cast<VectorTarget>(target);
    check();
  }
}

}  // namespace support
