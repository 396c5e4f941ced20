#pragma once

#include <algorithm>
#include <backtrack/limits.hpp>
#include <chrono>
#include <concepts>
#include <cstdint>

namespace backtrack::detail {

/// Decides when `shortest` copies its model, which changes its speed and never its answer.
///
/// A model may hold a whole map. What it owns cannot be seen, but the time that a copy takes can,
/// and that also bounds the memory that the copy fills.
class CopyBudget {
 public:
  explicit CopyBudget(std::uint64_t mostBytes) : mostBytes_(mostBytes) {}

  /// After a walk of so many steps: whether long walks have now wasted the time of a copy, and
  /// there is room for one beside those that exist.
  bool allowsCopy(std::uint64_t steps, std::uint64_t copies) {
    if (steps < longWalk) return false;
    wasted_ += steps * nanosecondsPerStep;
    const bool fits = timed_ < 2 || copies * copyTime_ * bytesPerNanosecond < mostBytes_;
    return fits && wasted_ >= copyTime_;
  }

  /// The thread may be interrupted during a copy, so the least of two or more times counts.
  template <std::invocable Copy>
  void time(Copy copy) {
    const auto start = Clock::now();
    copy();
    const std::uint64_t taken = (Clock::now() - start) / std::chrono::nanoseconds(1);
    copyTime_ = timed_++ == 0 ? taken : std::min(copyTime_, taken);
    wasted_ = 0;
  }

 private:
  static constexpr std::uint64_t longWalk = 32;
  static constexpr std::uint64_t nanosecondsPerStep = 8;
  static constexpr std::uint64_t bytesPerNanosecond = 16;

  std::uint64_t mostBytes_;
  std::uint64_t timed_ = 0;
  std::uint64_t copyTime_ = 0;  // in nanoseconds
  std::uint64_t wasted_ = 0;    // since the last copy
};

}  // namespace backtrack::detail
