#pragma once

#include <gtest/gtest.h>

#include <backtrack/random.hpp>
#include <functional>

namespace support {

/// Tests a property for a hundred fixed seeds, until it fails for one.
inline void forEachSeed(const std::function<void(std::uint64_t)>& property) {
  for (std::uint64_t index = 0; index < 100 && !testing::Test::HasFailure(); ++index) {
    const std::uint64_t seed = backtrack::Random::derive(2718, index);
    SCOPED_TRACE(seed);
    property(seed);
  }
}

}  // namespace support
