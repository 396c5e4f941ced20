#pragma once

// Joins a model to the scheduler, for `count` and for the lazy range.

#include <algorithm>
#include <backtrack/scheduling/scheduler.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace backtrack::detail {

template <Splittable P, Setting... Options>
scheduling::Plan makePlan(bool counting, const std::shared_ptr<const P>& root,
                          const Options&... options) {
  scheduling::Plan plan{.counting = counting,
                        .limits = limitsOf(options...),
                        .workers = findOption<Threads>(options...).value_or(Threads{1}).resolved()};
  Interval within;
  if constexpr (HasOption<Interval, Options...>) within = *findOption<Interval>(options...);
  // A plain search on threads need not compile the code for shards and progress.
  if constexpr (((SchedulerOption<Options> && !std::same_as<Options, Threads>) || ...)) {
    plan.onSave = findOption<OnSave>(options...).value_or(OnSave{});
    plan.onProgress = findOption<OnProgress>(options...).value_or(OnProgress{});
    scheduling::locate(plan, root, findOption<Snapshot>(options...).value_or(Snapshot{}),
                       findOption<Shard>(options...), within);
  } else {
    plan.start.remaining.front() = std::move(within);
    plan.start.shard = Shard{};
  }
  return plan;
}

template <Splittable P, Setting... Options>
Result<std::uint64_t> scheduledCount(P model, const Options&... options) {
  using namespace scheduling;
  const auto root = std::make_shared<const P>(std::move(model));
  const auto makeWorker = [root](std::size_t /*index*/) -> Worker<NoBatch> {
    return [searcher = std::make_shared<Searcher<P>>(root)](const Task& task, Report<>& report) {
      searcher->run(task, report);
    };
  };
  Scheduler<NoBatch> scheduler(makePlan(true, root, options...), makeWorker);
  scheduler.next();
  const Stats stats = scheduler.stats();
  return {std::min(stats.solutions, scheduler.limits().solutions), scheduler.status(), stats};
}

/// Assigning one reuses its memory. Other containers may claim an assignment that does not compile.
template <class T>
concept PlainContainer = std::ranges::range<T> && std::is_copy_assignable_v<T> &&
                         std::is_trivially_copy_assignable_v<std::ranges::range_value_t<T>>;

/// Gives the scheduler's solutions one at a time.
template <Problem P>
class ScheduledSource {
 public:
  using Value = StateOf<P>;

  template <Setting... Options>
  explicit ScheduledSource(P&& model, const Options&... options)
      : root_(std::make_shared<const P>(std::move(model))),
        scheduler_(makePlan(false, root_, options...),
                   [this](std::size_t /*index*/) { return makeWorker(); }) {}

  const Value* next() {
    if (scheduler_.limits().stop.stop_requested() && unread() > 0) close(Status::interrupted);
    if (unread() == 0) delivery_ = scheduler_.next();
    return unread() == 0 ? nullptr : std::addressof(*(*delivery_.batch)[delivery_.begin++]);
  }

  void close(Status reason = Status::solutionLimit) {
    scheduler_.giveBack(unread());
    delivery_ = {};
    scheduler_.close(reason);
  }

  Status status() const { return scheduler_.status(); }

  Stats stats() const {
    Stats stats = scheduler_.stats();
    stats.solutions -= unread();
    return stats;
  }

  /// `withLast` keeps the solution that `next` has just given.
  Snapshot remaining(bool withLast) const {
    Snapshot snapshot = scheduler_.snapshot();
    const std::uint64_t undelivered = unread() + (withLast ? 1 : 0);
    snapshot.solutions -= undelivered;
    snapshot.skip -= undelivered;
    return snapshot;
  }
  static Snapshot nothingRemaining() { return {.remaining = {}}; }

 private:
  // Its length only grows, so that a reused batch keeps the memory of its states.
  using Batch = std::vector<std::optional<Value>>;

  std::uint64_t unread() const { return delivery_.end - delivery_.begin; }

  scheduling::Worker<Batch> makeWorker() const {
    return [searcher = std::make_shared<scheduling::Searcher<P>>(root_)](
               const scheduling::Task& task, scheduling::Report<Batch>& report) {
      searcher->run(task, report, [&report](const P& model) {
        const std::size_t place = report.stats.solutions;
        if (place == report.batch.size()) report.batch.emplace_back();
        if constexpr (PlainContainer<Value>) {
          report.batch[place] = model.state();
        } else {
          report.batch[place].emplace(model.state());
        }
        ++report.stats.solutions;
        return true;
      });
    };
  }

  std::shared_ptr<const P> root_;
  scheduling::Scheduler<Batch> scheduler_;
  typename scheduling::Scheduler<Batch>::Delivery delivery_;
};

}  // namespace backtrack::detail
