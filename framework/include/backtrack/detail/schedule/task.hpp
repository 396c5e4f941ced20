#pragma once

// The unit of work that threads, checkpoints, shards and MPI share: search an interval for a
// moment, then report what was found and where the search stopped.

#include <backtrack/detail/governor.hpp>
#include <backtrack/detail/search.hpp>
#include <exception>
#include <functional>

namespace backtrack::detail {

struct Task {
  Interval interval;
  Limits limits;
};

/// The batch of a search that only counts.
struct NoBatch {};

struct CollectNothing {
  bool operator()() const { return true; }
};

template <class Batch>
struct Report {
  Batch batch{};  ///< The solutions found, if they are listed.
  Stats stats{};
  Status status = Status::unfinished;
  Path position{};  ///< The task's interval is searched up to here.
  Seconds replay{};
  std::exception_ptr error{};
};

/// Fills in the report, whose batch may hold an earlier task's memory to reuse.
template <class Batch>
using Worker = std::function<void(const Task&, Report<Batch>&)>;

/// The brake of a task, which hands each solution to `collect` without leaving the loop.
template <class Collect>
class TaskBrake : public Governor {
 public:
  TaskBrake(const Task& task, bool counting, Collect collect)
      : Governor(task.limits, task.interval), counting_(counting), collect_(collect) {}

  bool mayPassSolution(const Stats& stats) {
    if (!counting_ && !collect_()) return stop(Status::solutionLimit);
    return Governor::mayPassSolution(stats);
  }
  bool mayCountBelow(std::size_t depth) const {
    return counting_ && Governor::mayCountBelow(depth);
  }

 private:
  bool counting_;
  Collect collect_;
};

/// Runs a task. Unless it is `counting`, `collect()` is called at each solution, and says whether
/// the batch has room for another.
template <Problem P, class Batch, std::predicate Collect, Observer<P> O>
void runTask(Search<P>& search, const Task& task, Report<Batch>& report, bool counting,
             Collect collect, O& observer) {
  const auto start = Clock::now();
  search.resetStats();
  search.seek(task.interval.from);
  report.replay = Clock::now() - start;

  TaskBrake brake(task, counting, collect);
  if (brake.mayStart(search.stats())) search.advance(brake, observer);
  report.stats = search.stats();
  report.status = search.exhausted() ? Status::exhausted : brake.status();
  report.position = std::clamp(search.position(), task.interval.from, task.interval.to);
  if (report.status == Status::exhausted) report.position = task.interval.to;
}

}  // namespace backtrack::detail
