#include <gtest/gtest.h>

#include <backtrack/detail/stop_stand_ins.hpp>

namespace stop_stand_ins_test {

using namespace backtrack::detail::stand_ins;
using Callback = StopCallback<std::function<void()>>;

TEST(StopStandIns, ACallbackRunsOnceIfItIsAliveAtOrAfterTheRequest) {
  StopSource source;
  std::string calls;
  {
    const Callback gone(source.get_token(), [&] { calls += "gone "; });
  }
  const Callback early(source.get_token(), [&] { calls += "early "; });
  const Callback never(StopToken{}, [&] { calls += "never "; });
  EXPECT_FALSE(source.get_token().stop_requested());
  EXPECT_TRUE(source.request_stop());
  EXPECT_FALSE(source.request_stop());
  const Callback late(source.get_token(), [&] { calls += "late"; });
  EXPECT_EQ(calls, "early late");
}

TEST(StopStandIns, AThreadIsStoppedAndJoinedWhenItIsReplacedOrDestroyed) {
  int ended = 0;
  const auto waitForStop = [&](const StopToken& stop) {
    while (!stop.stop_requested()) std::this_thread::yield();
    ++ended;
  };
  {
    JoiningThread thread(waitForStop);
    thread = JoiningThread();
    EXPECT_EQ(ended, 1);
    thread = JoiningThread(waitForStop);
  }
  EXPECT_EQ(ended, 2);
}

}  // namespace stop_stand_ins_test
