#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // The properties are seeded, so that a failure repeats. Set RC_PARAMS to try other cases.
  setenv("RC_PARAMS", "seed=2718", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
