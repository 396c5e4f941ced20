#pragma once

#include <algorithm>
#include <backtrack/limits.hpp>
#include <cstddef>

namespace backtrack::detail {

/// Shares a search's limits out among its tasks, and sizes the tasks.
class Budget {
 public:
  Budget(const Limits& limits, std::size_t workers, Seconds longestSlice)
      : nodes_(limits.nodes), time_(limits.time), workers_(workers), longestSlice_(longestSlice) {}

  void start() { start_ = Clock::now(); }
  Seconds elapsed() const { return Clock::now() - start_; }

  /// The limit that has been reached, or `unfinished`.
  Status status() const {
    if (reached_ != Status::unfinished) return reached_;
    return elapsed() >= time_ ? Status::timeLimit : Status::unfinished;
  }

  /// Whether to wait for running tasks to hand back the nodes that they do not use.
  bool lentOut() const { return nodes_ == 0 && running_ > 0; }

  /// Tasks start short, so that work spreads at once, and grow, so that scheduling costs little.
  /// Deep in a tree they start longer, because each piece of a split holds a whole path.
  Limits lend(std::size_t depth) {
    const Seconds shortest(0.001 + 1e-6 * static_cast<double>(depth));
    const Seconds soFar = elapsed();
    const Seconds slice =
        std::max({shortest, std::min((soFar - lastIdle_) / 20, longestSlice_), 10 * replay_});
    Limits limits{.time = std::min(slice, time_ - soFar)};
    if (nodes_ != unlimited) {
      limits.nodes = nodes_ / workers_ + (nodes_ % workers_ == 0 ? 0 : 1);
      nodes_ -= limits.nodes;
    }
    ++running_;
    return limits;
  }

  /// A worker found nothing to take. The tasks start short again, so that the rest is split sooner.
  void noteIdleWorker() { lastIdle_ = elapsed(); }

  void giveBack(const Limits& lent, const Stats& used, Status status, Seconds replay) {
    if (lent.nodes != unlimited) nodes_ += lent.nodes - used.nodes;
    if (lent.nodes == 0 && status == Status::nodeLimit) reached_ = status;
    if (status == Status::memoryLimit) reached_ = status;
    replay_ = 0.9 * replay_ + 0.1 * replay;
    --running_;
  }

 private:
  std::uint64_t nodes_;
  Seconds time_;
  std::size_t workers_;
  Seconds longestSlice_;
  Clock::time_point start_;
  Seconds lastIdle_{};
  Seconds replay_{};  // a running average of the time to reach a task's first node
  std::size_t running_ = 0;
  Status reached_ = Status::unfinished;
};

}  // namespace backtrack::detail
