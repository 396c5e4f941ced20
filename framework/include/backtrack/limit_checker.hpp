#pragma once

#include <algorithm>
#include <backtrack/limits.hpp>
#include <chrono>
#include <utility>

namespace backtrack {

/// Keeps a loop within the time and the stop token of some Limits. The time runs from the first
/// call. Both calls give the reason to stop, or `unfinished`.
class LimitChecker {
 public:
  explicit LimitChecker(Limits limits) : time_(limits.time), stop_(std::move(limits.stop)) {}

  /// For quick steps. Reading the clock costs as much as several nodes, so most calls only count.
  Status poll() { return --callsToSkip_ > 0 ? Status::unfinished : check(); }

  /// For slow steps: it always looks.
  BACKTRACK_NEVER_INLINE Status check() {
    if (stop_.stop_requested()) return Status::interrupted;
    // With only a stop token the clock just sets the stride, which a tiny search can do without.
    if (time_ == Seconds::max() && (!stop_.stop_possible() || ++checks_ <= checksOfATinySearch)) {
      callsToSkip_ = stop_.stop_possible() ? 2 : longestStride;
      return Status::unfinished;
    }
    const auto now = detail::Clock::now();
    if (!std::exchange(started_, true)) start_ = lastCheck_ = now;
    const bool quick = now - std::exchange(lastCheck_, now) < std::chrono::microseconds(200);
    stride_ = quick ? std::min(2 * stride_, longestStride) : std::max(stride_ / 4, 1);
    if (now - start_ >= time_) return Status::timeLimit;
    callsToSkip_ = stride_;
    return Status::unfinished;
  }

 private:
  static constexpr int longestStride = 256;
  static constexpr std::uint64_t checksOfATinySearch = 16;

  Seconds time_;
  StopToken stop_;
  std::uint64_t checks_ = 0;
  bool started_ = false;
  detail::Clock::time_point start_;
  detail::Clock::time_point lastCheck_;
  int stride_ = 1;
  int callsToSkip_ = 0;
};

}  // namespace backtrack
