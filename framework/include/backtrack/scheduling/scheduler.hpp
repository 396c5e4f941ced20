#pragma once

#include <algorithm>
#include <backtrack/detail/schedule/budget.hpp>
#include <backtrack/detail/schedule/ledger.hpp>
#include <backtrack/detail/schedule/reporter.hpp>
#include <backtrack/scheduling/plan.hpp>
#include <backtrack/scheduling/task.hpp>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace backtrack::scheduling {

/// Hands the ledger's earliest segments to workers, and their solutions to the caller in order.
///
/// Each task runs for a slice of time, and what it leaves is split for all to share: the "budget"
/// scheme of Avis and Jordan's mts. The caller's thread runs the first task itself, so a tiny
/// search starts no thread.
template <class Batch>
class Scheduler {
 public:
  /// Makes the worker of a given number, on the thread that will use it.
  using WorkerFactory = std::function<Worker<Batch>(std::size_t)>;

  /// The solutions from `begin` to `end` in a batch, valid until the next call.
  struct Delivery {
    const Batch* batch = nullptr;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
  };

  Scheduler(Plan plan, WorkerFactory makeWorker)
      : plan_(std::move(plan)),
        makeWorker_(std::move(makeWorker)),
        workers_(plan_.workers),
        ledger_(plan_.start.remaining),
        // A listing is read as it is found; a count on many cores should rarely need the lock.
        budget_(plan_.limits, plan_.workers, Seconds(plan_.counting ? 0.1 : 0.02)),
        skip_(plan_.counting ? 0 : plan_.start.skip),
        solutions_(plan_.start.solutions - (plan_.counting ? plan_.start.skip : 0)) {}

  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { join(); }

  /// Searches until there are solutions to deliver. An empty delivery is the end, and is all that
  /// a count gives.
  Delivery next() {
    if (status_ != Status::unfinished) return {};
    std::unique_lock lock(mutex_);
    if (!std::exchange(started_, true)) budget_.start();
    if (used_ > 0) releaseFront();
    while (true) {
      if (const auto reason = reasonToEnd(); reason != Status::unfinished) {
        lock.unlock();
        close(reason);
        return {};
      }
      reportIfDue(lock);
      if (ledger_.readyFront()) {
        if (const Delivery delivery = deliver(); delivery.batch) return delivery;
      } else {
        makeProgress(lock);
      }
    }
  }

  /// Takes back the last solutions of the current delivery, which the caller has not used.
  void giveBack(std::uint64_t unused) {
    const std::lock_guard lock(mutex_);
    used_ -= unused;
    solutions_ -= unused;
  }

  /// Ends the search, with a last call of the callbacks.
  void close(Status reason) {
    if (status_ != Status::unfinished) return;
    join();
    status_ = reason;
    if (error_) std::rethrow_exception(error_);
    if (plan_.counting && ledger_.empty() && wanted() > 0) status_ = Status::exhausted;
    reporter_.report(snapshot(), budget_.elapsed(), true);
  }

  Status status() const { return status_; }
  const Limits& limits() const { return plan_.limits; }

  Stats stats() const {
    const std::lock_guard lock(mutex_);
    return {work_.nodes, work_.tests, solutions_};
  }

  Snapshot snapshot() const {
    const std::lock_guard lock(mutex_);
    if (halfSettled_) std::rethrow_exception(error_);
    return {.remaining = ledger_.remaining(),
            .solutions = solutions_,
            .skip = skip_ + used_,
            .shard = plan_.start.shard,
            .fingerprint = plan_.start.fingerprint};
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// A count's limit is on its total; a listing's is on what this run delivers.
  std::uint64_t wanted() const {
    const auto have = plan_.counting ? solutions_ : solutions_ - plan_.start.solutions;
    const auto limit = plan_.limits.solutions;
    return limit == unlimited ? unlimited : limit - std::min(have, limit);
  }

  Status reasonToEnd() {
    if (error_) return Status::failed;
    if (wanted() == 0) return Status::solutionLimit;
    if (plan_.stopped != Status::unfinished) return plan_.stopped;
    if (ledger_.empty()) return Status::exhausted;
    if (plan_.limits.stop.stop_requested()) return Status::interrupted;
    // What was found within the limits is still delivered.
    return ledger_.readyFront() || running_ > 0 ? Status::unfinished : budget_.status();
  }

  void reportIfDue(Lock& lock) {
    if (budget_.elapsed() < reporter_.nextDue()) return;
    lock.unlock();
    reporter_.report(snapshot(), budget_.elapsed(), false);
    lock.lock();
  }

  void makeProgress(Lock& lock) {
    if (plan_.workers == 1 || tasks_ == 0) {
      runOneTask(0, lock);
    } else if (threads_.empty()) {
      // The first worker was made on this thread, so its memory may share cache lines with what
      // all workers read. It is made again on its own thread.
      workers_[0] = nullptr;
      for (std::size_t index = 0; index < plan_.workers; ++index) {
        threads_.emplace_back([this, index] { work(index); });
      }
    } else if (reasonToEnd() == Status::unfinished) {
      constexpr Seconds longestWait{0.05};
      reported_.wait_for(lock, std::min(longestWait, reporter_.nextDue() - budget_.elapsed()));
    }
  }

  Delivery deliver() {
    const Report<Batch>& report = *ledger_.readyFront();
    const auto begin = std::min(skip_, report.stats.solutions);
    skip_ -= begin;
    used_ = begin + std::min(report.stats.solutions - begin, wanted());
    solutions_ += used_ - begin;
    if (used_ > begin) return {&report.batch, begin, used_};
    releaseFront();
    return {};
  }

  /// Drops the front batch if it is used up. An exception is thrown only now, where a sequential
  /// search would have met it.
  void releaseFront() {
    auto* report = ledger_.readyFront();
    if (used_ < report->stats.solutions) return;
    if (report->error) {
      if (wanted() > 0) error_ = report->error;
      return;
    }
    spareBatches_.push_back(std::move(report->batch));
    ledger_.removeFront();
    used_ = 0;
    offered_.notify_one();
  }

  void work(std::size_t index) {
    Lock lock(mutex_);
    try {
      while (!joining_ && !halt_.stop_requested()) {
        if (!runOneTask(index, lock)) offered_.wait(lock);
      }
    } catch (...) {
      // The bookkeeping itself failed, as when memory runs out.
      error_ = std::current_exception();
      halfSettled_ = true;
      reported_.notify_one();
    }
  }

  /// False if there is nothing to do at the moment.
  bool runOneTask(std::size_t index, Lock& lock) {
    if (error_ || wanted() == 0 || budget_.lentOut()) return false;
    if (budget_.status() != Status::unfinished) return false;
    // A slow consumer holds the workers back: only so many batches may wait for it.
    const auto segment = ledger_.take(plan_.counting ? plan_.workers : 16 * plan_.workers);
    if (!segment) {
      budget_.noteIdleWorker();
      return false;
    }

    Task task{(*segment)->interval, budget_.lend((*segment)->interval.from.size()), plan_.counting,
              replayed_};
    // A listing stops at its limit too, once it is past what an earlier run delivered.
    const std::uint64_t mostListed = skip_ > 0 ? batchSize_ : std::min(batchSize_, wanted());
    task.limits.solutions = plan_.counting ? wanted() : mostListed;
    task.limits.stop = halt_.get_token();
    Report<Batch>& report = (*segment)->report;
    if (!spareBatches_.empty()) {
      report.batch = std::move(spareBatches_.back());
      spareBatches_.pop_back();
    }
    ++tasks_;
    ++running_;
    offered_.notify_one();  // there may be more on offer

    lock.unlock();
    try {
      if (!workers_[index]) workers_[index] = makeWorker_(index);
      workers_[index](task, report);
    } catch (...) {
      report.error = std::current_exception();
      workers_[index] = nullptr;  // its model is in an unknown state
    }
    lock.lock();

    --running_;
    settle(*segment, task);
    return true;
  }

  void settle(typename detail::Ledger<Batch>::Handle segment, const Task& task) {
    Report<Batch>& report = segment->report;
    budget_.giveBack(task.limits, report.stats, report.status, report.replay);
    work_ += {report.stats.nodes, report.stats.tests, 0};
    const bool keep = report.error || (!plan_.counting && report.stats.solutions > 0);
    if (plan_.counting) {
      addToCount(report);
    } else if (report.stats.solutions == batchSize_) {
      // Batches start small, so that asking for one solution does not search for thousands.
      batchSize_ = std::min({2 * batchSize_, plan_.largestBatch, std::max(wanted(), batchSize_)});
    }
    if (!keep) spareBatches_.push_back(std::move(report.batch));
    ledger_.settle(segment, plan_.workers > 1, keep);
    if (ledger_.readyFront() || reasonToEnd() != Status::unfinished) reported_.notify_one();
  }

  void addToCount(const Report<Batch>& report) {
    try {
      if (report.error) std::rethrow_exception(report.error);
      solutions_ = detail::exactSum(solutions_, report.stats.solutions);
    } catch (...) {
      error_ = std::current_exception();
    }
  }

  void join() {
    {
      const std::lock_guard lock(mutex_);
      joining_ = true;
      halt_.request_stop();
    }
    offered_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

  struct Halt {
    StopSource& source;
    void operator()() const { source.request_stop(); }
  };

  const Plan plan_;
  // One worker that goes straight through the whole tree never replays a path.
  const bool replayed_ = plan_.workers > 1 || plan_.onSave.callback || plan_.start != Snapshot{};
  WorkerFactory makeWorker_;
  std::vector<Worker<Batch>> workers_;
  StopSource halt_;
  StopCallback<Halt> haltWhenAsked_{plan_.limits.stop, Halt{halt_}};

  // The caller's own.
  detail::Reporter reporter_{plan_};
  Status status_ = Status::unfinished;
  bool started_ = false;

  mutable std::mutex mutex_;  // guards all that follows
  std::condition_variable offered_;
  std::condition_variable reported_;
  detail::Ledger<Batch> ledger_;
  detail::Budget budget_;
  std::uint64_t skip_;      // solutions ahead that an earlier run delivered
  std::uint64_t used_ = 0;  // solutions of the front batch that are skipped or delivered
  std::uint64_t solutions_;
  std::uint64_t batchSize_ = 1;
  std::uint64_t tasks_ = 0;
  std::size_t running_ = 0;
  bool joining_ = false;
  bool halfSettled_ = false;  // the ledger and the count may disagree, and must not be saved
  Stats work_;
  std::exception_ptr error_;
  std::vector<Batch> spareBatches_;
  std::vector<std::thread> threads_;
};

}  // namespace backtrack::scheduling
