#pragma once

#include <algorithm>
#include <backtrack/limit_checker.hpp>
#include <backtrack/limits.hpp>
#include <backtrack/path.hpp>
#include <utility>

namespace backtrack::detail {

/// Tells when a search reaches the end of its interval, at the cost of one comparison a step.
class IntervalEnd {
 public:
  /// The end of the tree.
  IntervalEnd() = default;

  explicit IntervalEnd(const Interval& interval) {
    if (interval.to >= endOfTree()) return;
    end_ = interval.to;
    // The search starts at the parent of `from`.
    fork_ = std::min(sharedLength(interval.from, end_) + 1,
                     std::max<std::size_t>(interval.from.size(), 1));
  }

  /// Whether the node at this depth and index, a child of the current one, lies past the end.
  bool blocks(std::size_t depth, std::uint64_t index) {
    if (depth > fork_ || depth == 0) return false;
    if (depth < fork_ || index > end_[fork_ - 1]) return true;
    return index == end_[fork_ - 1] && fork_++ == end_.size();
  }

  /// Whether the whole subtree of the current node lies before the end.
  bool encloses(std::size_t depth) const { return depth >= fork_; }

 private:
  Path end_;
  std::size_t fork_ = 0;  // the least depth at which the current path differs from `end_`
};

/// The brake that keeps a search within its Limits and its Interval. Once it has stopped a search,
/// `status` says why.
class LimitBrake {
 public:
  // By value: each copy of a stop token costs two atomic operations, which a tiny search feels.
  explicit LimitBrake(Limits limits)
      : solutions_(limits.solutions), nodes_(limits.nodes), checker_(std::move(limits)) {}

  LimitBrake(Limits limits, const Interval& interval) : LimitBrake(std::move(limits)) {
    end_ = IntervalEnd(interval);
    if (interval.empty()) status_ = Status::exhausted;
  }

  bool mayEnter(std::size_t depth, std::uint64_t index, const Stats& stats) {
    if (end_.blocks(depth, index)) return stop(Status::exhausted);
    if (stats.nodes >= nodes_) return stop(Status::nodeLimit);
    return goesOn(checker_.poll());
  }

  bool mayReject(std::size_t depth, std::uint64_t index) {
    if (end_.blocks(depth, index)) return stop(Status::exhausted);
    // A long run of rejections enters no node, and must not outlast a timeout.
    return index % 64 != 63 || goesOn(checker_.poll());
  }

  bool mayPassSolution(const Stats& stats) {
    return stats.solutions < solutions_ || solutions_ == unlimited || stop(Status::solutionLimit);
  }

  bool mayCountBelow(std::size_t depth) const { return end_.encloses(depth); }
  bool mayPassCount(const Stats& stats) { return mayStart(stats); }

  /// Asked before each `advance`, since any time may have passed.
  bool mayStart(const Stats& stats) {
    return status_ == Status::unfinished && mayPassSolution(stats) && goesOn(checker_.check());
  }

  Status status() const { return status_; }
  std::uint64_t mostSolutions() const { return solutions_; }

  bool stop(Status reason) {
    status_ = reason;
    return false;
  }

 private:
  bool goesOn(Status status) { return status == Status::unfinished || stop(status); }

  std::uint64_t solutions_;
  std::uint64_t nodes_;
  IntervalEnd end_;
  LimitChecker checker_;
  Status status_ = Status::unfinished;
};

}  // namespace backtrack::detail
