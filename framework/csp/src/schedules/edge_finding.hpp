#pragma once

#include <numeric>

#include "schedules/task.hpp"

namespace backtrack::csp::core {

/// Tasks that may not overlap need the sum of their lengths. If one more cannot fit within the
/// window of some others, it comes after all of them (Carlier and Pinson, 1989; Nuijten, 1994).
class EdgeFinding final : public Propagator {
 public:
  explicit EdgeFinding(const std::vector<Task>& tasks) : tasks_{tasks, mirrored(tasks)} {}

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    wakeOnTasks(installer, tasks_[0]);
    for (Index& order : orders_) {
      order = store.addScratch<Index>(size());
      std::iota(store.scratch<Index>(order), store.scratch<Index>(order) + size(), 0);
    }
    windows_ = store.addScratch<Window>(size());
    return {Priority::last, size() * size(), 1};
  }

  Outcome propagate(Store& store) const override {
    return unlessFailed(raiseStarts(store, 0) && raiseStarts(store, 1), Outcome::narrowed);
  }

 private:
  struct Window {
    Value start;  // the earliest
    Value end;    // the latest
    Value length;
    Index task;
  };

  /// The tasks from one place on in the order of their starts, of those that end by some time.
  struct Set {
    std::size_t first = 0;
    Wide end = -2 * Wide{valueLimit};  // if they are packed from the start of the first
  };

  std::size_t size() const { return tasks_[0].size(); }

  bool raiseStarts(Store& store, Index side) const {
    const std::vector<Task>& tasks = tasks_[side];
    const std::span order(store.scratch<Index>(orders_[side]), size());
    sortAgain(order, [&](Index task) { return std::pair(store.min(tasks[task].start), task); });
    auto* const all = store.scratch<Window>(windows_);
    std::size_t count = 0;
    for (const Index index : order) {
      const Task& task = tasks[index];
      if (task.takesTime(store))
        all[count++] = {store.min(task.start), store.max(task.end), store.min(task.length), index};
    }
    const std::span<const Window> windows(all, count);
    return std::ranges::all_of(
        windows, [&](const Window& last) { return checkUpTo(store, tasks, windows, last.end); });
  }

  static bool checkUpTo(Store& store, const std::vector<Task>& tasks,
                        std::span<const Window> windows, Value deadline) {
    Wide lengths = 0;
    Set latest;
    for (std::size_t place = windows.size(); place-- > 0;) {
      if (windows[place].end > deadline) continue;
      lengths += windows[place].length;
      if (windows[place].start + lengths > latest.end)
        latest = {place, windows[place].start + lengths};
      if (latest.end <= deadline) continue;
      Facts reasons;
      addSet(tasks, windows.subspan(place), deadline, latest.end - 1, reasons);
      return store.fail(store.tagFor(reasons));
    }

    Set before;  // the one that ends last, of those that start no later than the task at hand
    for (std::size_t place = 0; place < windows.size() && windows[place].start < latest.end;
         ++place) {
      const Window& window = windows[place];
      const Set own{place, window.start + lengths};
      if (window.end <= deadline) {
        if (own.end >= before.end) before = own;
        lengths -= window.length;
        continue;
      }
      const Set& full = own.end >= before.end ? own : before;
      const Task& task = tasks[window.task];
      if (full.end + window.length <= deadline || store.min(task.start) >= latest.end) continue;
      // It cannot end by this time, so it comes after all that do.
      const Wide tooSoon = full.end + window.length - 1;
      Facts reasons;
      addTask(task, windows[full.first].start, window.length, reasons);
      addSet(tasks, windows.subspan(full.first), deadline, tooSoon, reasons);
      addSet(tasks, windows.subspan(latest.first), deadline, tooSoon, reasons);
      if (!store.post(task.start.atLeast(static_cast<Value>(latest.end)), store.tagFor(reasons)))
        return false;
    }
    return true;
  }

  static void addTask(const Task& task, Value start, Value length, Facts& facts) {
    for (const Atom& fact :
         {task.present, task.start.atLeast(start), task.length.atLeast(length)}) {
      if (fact.var != zero) facts.push_back(fact);
    }
  }

  /// The tasks that end by the deadline start no sooner than the first window, and end by `end`.
  static void addSet(const std::vector<Task>& tasks, std::span<const Window> windows,
                     Value deadline, Wide end, Facts& facts) {
    for (const Window& window : windows) {
      if (window.end > deadline) continue;
      addTask(tasks[window.task], windows.front().start, window.length, facts);
      facts.push_back(tasks[window.task].end.atMost(clamped(end)));
    }
  }

  std::array<std::vector<Task>, 2> tasks_;  // and their mirror images
  std::array<Index, 2> orders_{};           // scratch
  Index windows_ = 0;
};

}  // namespace backtrack::csp::core
