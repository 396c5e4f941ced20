#pragma once

// The unit of work that threads, checkpoints, shards and MPI share: search an interval for a
// moment, then report what was found and where the search stopped.

#include <algorithm>
#include <backtrack/detail/limit_brake.hpp>
#include <backtrack/detail/schedule/replay_check.hpp>
#include <backtrack/detail/search.hpp>
#include <exception>
#include <functional>
#include <memory>

namespace backtrack::scheduling {

struct Task {
  Interval interval{};
  Limits limits{};
  bool counting = true;   ///< Otherwise the solutions are collected.
  bool replayed = false;  ///< Other copies of the model rely on this one's paths.
};

/// The batch of a search that only counts.
struct NoBatch {};

template <class Batch = NoBatch>
struct Report {
  Batch batch{};  ///< The solutions collected. It may come with an earlier task's memory to reuse.
  Stats stats{};
  Status status = Status::unfinished;
  Path position{};   ///< The task's interval is searched up to here.
  Seconds replay{};  ///< The time that it took to reach the first node.
  std::exception_ptr error{};
};

/// Does a task, and fills in the report.
template <class Batch>
using Worker = std::function<void(const Task&, Report<Batch>&)>;

/// One thread's model, which moves from task to task.
template <Problem P>
class Searcher {
 public:
  BACKTRACK_COLD explicit Searcher(P&& model) : search_(std::move(model)) {}

  /// Searches a copy of the root, and checks that its paths mean the same in other copies.
  BACKTRACK_COLD explicit Searcher(const std::shared_ptr<const P>& root)
    requires Splittable<P>
      : search_(P(*root)), replayCheck_(root) {}

  /// Where the last task stopped.
  Path position() const { return search_.position(); }

  /// Unless the task is `counting`, `collect(model)` is called at each solution, and says whether
  /// the batch has room for another.
  template <class Batch, std::predicate<const P&> Collect, Observer<P> O = detail::NoObserver>
  void run(const Task& task, Report<Batch>& report, Collect collect, O&& observer = {}) {
    const auto start = detail::Clock::now();
    search_.resetStats();
    search_.seek(task.interval.from);
    report.replay = detail::Clock::now() - start;
    if (task.replayed) replayCheck_(search_);

    const auto call = [](void* function, const P& model) -> bool {
      return (*static_cast<Collect*>(function))(model);
    };
    report.status = advance(task, {call, std::addressof(collect)}, observer);
    report.stats = search_.stats();
    report.position = report.status == Status::exhausted
                          ? task.interval.to
                          : std::clamp(position(), task.interval.from, task.interval.to);
    if (report.status == Status::memoryLimit) report.position = task.interval.from;
    if (task.replayed) replayCheck_(search_);
  }

  /// For a task that is `counting`.
  void run(const Task& task, Report<>& report) {
    run(task, report, [](const P& /*model*/) { return true; });
  }

 private:
  /// Its type is erased, so that all callers share one compiled loop.
  struct Collector {
    bool (*call)(void* function, const P& model);
    void* function;
  };

  struct TaskBrake : detail::LimitBrake {
    bool mayPassSolution(const Stats& stats) {
      if (!counting && !collector.call(collector.function, model))
        return stop(Status::solutionLimit);
      return LimitBrake::mayPassSolution(stats);
    }
    bool mayCountBelow(std::size_t depth) const {
      return counting && LimitBrake::mayCountBelow(depth);
    }

    bool counting;
    const P& model;
    Collector collector;
  };

  template <Observer<P> O>
  BACKTRACK_NEVER_INLINE Status advance(const Task& task, Collector collector, O& observer) {
    TaskBrake brake{{task.limits, task.interval}, task.counting, search_.model(), collector};
    if (brake.mayStart(search_.stats())) detail::advanceWithinMemory(search_, brake, observer);
    return search_.exhausted() ? Status::exhausted : brake.status();
  }

  detail::Search<P> search_;
  detail::ReplayCheck<P> replayCheck_;
};

}  // namespace backtrack::scheduling
