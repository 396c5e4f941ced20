#pragma once

#include <algorithm>
#include <backtrack/scheduling/scheduler.hpp>
#include <utility>

#include "results.hpp"
#include "work_in_progress.hpp"

namespace backtrack::cli::detail {

/// Runs a plan, and writes its solutions.
class Delivery {
 public:
  Delivery(Session& session, Job& job, const scheduling::Plan& plan, Results& results)
      : session_(session),
        plan_(plan),
        results_(results),
        written_(plan.start.solutions),
        scheduler_(plan, [this, &job](std::size_t index) { return makeWorker(job, index); }) {}

  std::pair<Status, Stats> run() {
    const Watchdog::Rescue rescue(*session_.watchdog, [this] { saveWhatIsFound(); });
    for (auto next = scheduler_.next(); next.batch != nullptr; next = scheduler_.next()) {
      try {
        write(*next.batch, next.begin, next.end);
      } catch (...) {
        // Ctrl-C takes the reader away too, or the write has blocked. The checkpoint is still
        // saved.
        scheduler_.giveBack(next.end - next.begin);
        session_.result.stats = scheduler_.stats();
        if (const Status why = session_.watchdog->reason(); why != Status::unfinished)
          scheduler_.close(why);
        throw;
      }
    }
    session_.endJob();
    return {scheduler_.status(), scheduler_.stats()};
  }

 private:
  struct RunningTask {
    const Path* from;
    TextBatch* found;
  };

  TextWorker makeWorker(Job& job, std::size_t index) {
    if (session_.cluster && index > 0) return session_.cluster->remoteWorker(index);
    TextWorker worker = job.makeWorker(results_.framing(), session_.inspection.add());
    if (plan_.counting) return worker;
    return [this, worker](const scheduling::Task& task, TextReport& report) {
      report.batch.clear();
      const WorkInProgress<RunningTask>::Entry entry(inProgress_,
                                                     {&task.interval.from, &report.batch});
      worker(task, report);
    };
  }

  void write(const TextBatch& batch, std::size_t begin, std::size_t end) {
    const Watchdog::Busy busy;
    results_.write(batch, begin, end);
    written_ += end - begin;
  }

  /// A task is stuck. A snapshot counts it as untouched, and is sound at any moment.
  void saveWhatIsFound() {
    const auto& tasks = inProgress_.seize();
    Snapshot snapshot = scheduler_.snapshot();
    const auto save = [&] {
      // Solutions may have been handed out but not written, or the other way round.
      if (!plan_.counting) {
        snapshot.skip = snapshot.skip + written_ - std::exchange(snapshot.solutions, written_);
      }
      if (plan_.onSave.callback) plan_.onSave.callback(snapshot);
    };
    try {
      for (const RunningTask& task : tasks) writeIfNext(task, snapshot);
    } catch (...) {
      save();
      throw;
    }
    save();
    if (!plan_.counting) results_.close();
    results_.giveUp(snapshot.solutions);
  }

  void writeIfNext(const RunningTask& task, const Snapshot& snapshot) {
    if (*task.from != snapshot.remaining.front().from || !task.found->latch.seize()) return;
    const std::uint64_t found = task.found->ends.size();
    const std::uint64_t begin = std::min(snapshot.skip, found);
    const std::uint64_t wanted = plan_.limits.solutions - (written_ - plan_.start.solutions);
    write(*task.found, begin, begin + std::min(found - begin, wanted));
  }

  Session& session_;
  const scheduling::Plan& plan_;
  Results& results_;
  std::uint64_t written_;  // by this run and those before it
  WorkInProgress<RunningTask> inProgress_;
  scheduling::Scheduler<TextBatch> scheduler_;
};

}  // namespace backtrack::cli::detail
