#pragma once

#include <gtest/gtest.h>

#include "problems/common/src/vector_targets.hpp"
// After the list of targets.
#include <hwy/targets.h>

namespace support {

/// Runs `check` once for each vector target that this processor has.
template <class Check>
void onEveryTarget(Check check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace support
