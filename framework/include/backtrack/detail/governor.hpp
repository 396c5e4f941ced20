#pragma once

#include <algorithm>
#include <backtrack/limits.hpp>
#include <backtrack/path.hpp>
#include <utility>

namespace backtrack::detail {

/// Tells when a search reaches the end of its interval, at the cost of one comparison a step.
class Fence {
 public:
  explicit Fence(const Interval& interval) : end_(interval.to), open_(end_ >= endOfTree()) {
    if (interval.from.empty()) return;
    const auto& from = interval.from;
    shared_ =
        std::mismatch(from.begin(), from.end() - 1, end_.begin(), end_.end()).first - from.begin();
  }

  /// Whether the node at this depth and index, a child of the current one, lies past the end.
  bool blocks(std::size_t depth, std::uint64_t index) {
    if (depth > shared_ + 1 || depth == 0) return false;
    if (depth <= shared_ || index > end_[shared_]) return true;
    if (index < end_[shared_]) return false;
    return ++shared_ == end_.size();
  }

  /// Whether the whole subtree of the current node lies before the end.
  bool encloses(std::size_t depth) const { return open_ || depth > shared_; }

 private:
  Path end_;
  bool open_;
  std::size_t shared_ = 0;  // how many indices the current path shares with the end
};

/// Watches the time and the stop token. Reading the clock costs as much as several nodes, so it
/// looks less often while steps prove quick.
class Watch {
 public:
  explicit Watch(const Limits& limits) : time_(limits.time), stop_(limits.stop) {}

  /// Counts a step, and says whether a look is due.
  bool due() { return --credit_ <= 0; }

  /// Why the search must stop, or `unfinished`.
  Status look() {
    if (stop_.stop_requested()) return Status::interrupted;
    credit_ = longestStride;
    if (time_ == Seconds::max() && !stop_.stop_possible()) return Status::unfinished;
    const auto now = Clock::now();
    if (!std::exchange(started_, true)) start_ = lastLook_ = now;
    const bool quick = now - std::exchange(lastLook_, now) < std::chrono::microseconds(200);
    credit_ = stride_ = quick ? std::min(2 * stride_, longestStride) : std::max(stride_ / 4, 1);
    return now - start_ >= time_ ? Status::timeLimit : Status::unfinished;
  }

 private:
  static constexpr int longestStride = 256;

  Seconds time_;
  std::stop_token stop_;
  bool started_ = false;
  Clock::time_point start_;
  Clock::time_point lastLook_;
  int stride_ = 1;
  int credit_ = 0;
};

/// The brake that keeps a search within its Limits and its Interval. Once it has stopped a search,
/// `status` says why.
class Governor {
 public:
  Governor(const Limits& limits, const Interval& interval)
      : solutions_(limits.solutions),
        nodes_(limits.nodes),
        fence_(interval),
        watch_(limits),
        status_(interval.empty() ? Status::exhausted : Status::unfinished) {}

  bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& stats) {
    if (fence_.blocks(depth, index)) return stop(Status::exhausted);
    if (stats.nodes >= nodes_) return stop(Status::nodeLimit);
    return !watch_.due() || look();
  }

  bool mayReject(std::size_t depth, std::uint64_t index) {
    if (fence_.blocks(depth, index)) return stop(Status::exhausted);
    // A long run of rejections enters no node, and must not outlast a timeout.
    return index % 64 != 63 || !watch_.due() || look();
  }

  bool mayPassSolution(const Stats& stats) {
    return stats.solutions < solutions_ || solutions_ == unlimited || stop(Status::solutionLimit);
  }

  bool mayCountBelow(std::size_t depth) const { return fence_.encloses(depth); }
  bool mayPassCount(const Stats& stats) { return mayPassSolution(stats) && look(); }

  /// Asked before each `advance`, since any time may have passed.
  bool mayStart(const Stats& stats) {
    return status_ == Status::unfinished && mayPassSolution(stats) && look();
  }

  Status status() const { return status_; }

 protected:
  bool stop(Status reason) {
    status_ = reason;
    return false;
  }

 private:
  [[gnu::noinline]] bool look() {
    status_ = watch_.look();
    return status_ == Status::unfinished;
  }

  std::uint64_t solutions_;
  std::uint64_t nodes_;
  Fence fence_;
  Watch watch_;
  Status status_;
};

}  // namespace backtrack::detail
