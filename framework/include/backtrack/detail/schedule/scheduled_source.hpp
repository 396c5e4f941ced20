#pragma once

// Joins a model to the scheduler, for `count` and for the lazy range.

#include <algorithm>
#include <backtrack/detail/schedule/scheduler.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace backtrack::detail {

template <Splittable P, Setting... Options>
Result<std::uint64_t> scheduledCount(P model, const Options&... options) {
  const auto root = std::make_shared<const P>(std::move(model));
  const auto makeWorker = [root](std::size_t /*index*/) -> Worker<NoBatch> {
    return [search = std::make_shared<Search<P>>(P(*root))](const Task& task,
                                                            Report<NoBatch>& report) {
      NoObserver observer;
      runTask(*search, task, report, true, CollectNothing{}, observer);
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

  Snapshot remaining() const {
    Snapshot snapshot = scheduler_.snapshot();
    snapshot.solutions -= unread();
    snapshot.skip -= unread();
    return snapshot;
  }

 private:
  // Its length only grows, so that a reused batch keeps the memory of its states.
  using Batch = std::vector<std::optional<Value>>;

  std::uint64_t unread() const { return delivery_.end - delivery_.begin; }

  Worker<Batch> makeWorker() const {
    return
        [search = std::make_shared<Search<P>>(P(*root_))](const Task& task, Report<Batch>& report) {
          std::size_t size = 0;
          const auto collect = [&] {
            if (size == report.batch.size()) report.batch.emplace_back();
            if constexpr (PlainContainer<Value>) {
              report.batch[size] = search->model().state();
            } else {
              report.batch[size].emplace(search->model().state());
            }
            report.stats.solutions = ++size;
            return true;
          };
          NoObserver observer;
          runTask(*search, task, report, false, collect, observer);
        };
  }

  std::shared_ptr<const P> root_;
  Scheduler<Batch> scheduler_;
  typename Scheduler<Batch>::Delivery delivery_;
};

}  // namespace backtrack::detail
