#pragma once

#include <numeric>

#include "schedules/task.hpp"

namespace backtrack::csp::core {

/// A task runs from its latest start to its earliest end, wherever it is put. Those *compulsory
/// parts* add up to a profile, and no task may lie where that leaves it no room (Schutt and others,
/// 2011). It works on the profile's steps, so the horizon does not matter.
class Timetable final : public Propagator {
 public:
  Timetable(const std::vector<Task>& tasks, View capacity)
      : tasks_{tasks, mirrored(tasks)}, capacity_(capacity) {}

  Schedule install(Installer& installer) override {
    wakeOnTasks(installer, tasks_[0]);
    installer.wakeOn(capacity_, Change::max);
    steps_ = installer.store().addScratch<Step>(2 * size() + 1);
    parts_ = installer.store().addScratch<Part>(size());
    return {Priority::second, 4 * size(), size()};
  }

  Outcome propagate(Store& store) const override {
    const std::span<const Step> profile = buildProfile(store);
    if (profile.empty()) return Outcome::fixpoint;
    const Step& peak = *std::ranges::max_element(profile, {}, &Step::load);
    if (peak.load > store.min(capacity_)) {
      const Value time = std::midpoint(peak.time, (&peak)[1].time - 1);
      const Wide load = std::min(peak.load, store.max(capacity_) + 1);
      Facts reasons;
      addCover(store, tasks_[0], noTask, time, time + 1, load, reasons);
      if (!store.post(capacity_.atLeast(clamped(load)), store.tagFor(reasons)))
        return Outcome::failed;
    }
    for (Index index = 0; index < size(); ++index) {
      const Task& task = tasks_[0][index];
      if (Wide{store.max(task.demand)} + peak.load <= store.max(capacity_) ||
          store.holds(!task.present))
        continue;
      if (!limitOwnPart(store, profile, index)) return Outcome::failed;
      if (task.takesTime(store) && !store.isFixed(task.start) && !push(store, profile, index))
        return Outcome::failed;
      if (task.takesTime(store) && !store.isFixed(task.end) && !pull(store, profile, index))
        return Outcome::failed;
    }
    return Outcome::narrowed;
  }

  /// The tag is twice the task whose bound moved, and one more for its end.
  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    if (past.addStated(inference.tag, facts)) return;
    const std::vector<Task>& tasks = tasks_[inference.tag % 2];
    const Task& task = tasks[inference.tag / 2];
    const Value until = task.start.fromVar(inference.fact.value);
    const Value from = std::min(past.min(task.end), until) - 1;
    facts.insert(facts.end(), {task.present, task.length.atLeast(1), task.end.atLeast(from + 1),
                               task.demand.atLeast(past.min(task.demand)),
                               capacity_.atMost(past.max(capacity_))});
    addCover(past, tasks, inference.tag / 2, from, until,
             Wide{past.max(capacity_)} - past.min(task.demand) + 1, facts);
  }

 private:
  static constexpr Index noTask = ~Index{0};

  /// The load from this time up to the next step's.
  struct Step {
    Value time;
    Value load;
  };

  /// What a task has added to the profile.
  struct Part {
    Value from;
    Value until;
    Value demand;

    bool covers(const Step& step) const { return from <= step.time && step.time < until; }
  };

  std::size_t size() const { return tasks_[0].size(); }

  /// Its last step has no load.
  std::span<const Step> buildProfile(Store& store) const {
    auto* const steps = store.scratch<Step>(steps_);
    std::size_t changes = 0;
    for (Index index = 0; index < size(); ++index) {
      const Task& task = tasks_[0][index];
      Part& part = store.scratch<Part>(parts_)[index];
      part = {store.max(task.start), store.min(task.end), store.min(task.demand)};
      if (part.from >= part.until || part.demand <= 0 || !store.holds(task.present)) {
        part = {};
        continue;
      }
      steps[changes++] = {part.from, part.demand};
      steps[changes++] = {part.until, -part.demand};
    }
    std::sort(steps, steps + changes, [](const Step& a, const Step& b) { return a.time < b.time; });
    std::size_t count = 0;
    Wide load = 0;
    for (const Step change : std::span(steps, changes)) {
      load += change.load;
      if (count == 0 || steps[count - 1].time < change.time) ++count;
      steps[count - 1] = {change.time, clamped(load)};
    }
    return {steps, count};
  }

  /// What the other tasks leave for this one at a step.
  Wide roomAt(Store& store, const Step& step, Index index) const {
    const Part& part = store.scratch<Part>(parts_)[index];
    return Wide{store.max(capacity_)} - step.load + (part.covers(step) ? part.demand : 0);
  }

  /// The step that a time lies in, or the first.
  static const Step* stepAt(std::span<const Step> profile, Value time) {
    return std::max(std::ranges::upper_bound(profile, time, {}, &Step::time) - profile.begin() - 1,
                    std::ptrdiff_t{0}) +
           profile.data();
  }

  bool push(Store& store, std::span<const Step> profile, Index index) const {
    const Task& task = tasks_[0][index];
    for (const Step* step = stepAt(profile, store.min(task.start));
         step != &profile.back() && step->time < store.min(task.end); ++step) {
      if (store.min(task.demand) > roomAt(store, *step, index) &&
          !store.post(task.start.atLeast(step[1].time), 2 * index)) {
        return false;
      }
    }
    return true;
  }

  bool pull(Store& store, std::span<const Step> profile, Index index) const {
    const Task& task = tasks_[0][index];
    for (const Step* next = std::min(stepAt(profile, store.max(task.end) - 1) + 1, &profile.back());
         next != profile.data() && next->time > store.max(task.start); --next) {
      if (store.min(task.demand) > roomAt(store, next[-1], index) &&
          !store.post(task.end.atMost(next[-1].time), 2 * index + 1)) {
        return false;
      }
    }
    return true;
  }

  /// Where a task would have to run, the profile limits its demand, or makes it absent.
  bool limitOwnPart(Store& store, std::span<const Step> profile, Index index) const {
    const Task& task = tasks_[0][index];
    const bool isPresent = store.holds(task.present);
    if (isPresent && store.isFixed(task.demand)) return true;
    const Value from = store.max(task.start);
    const Value until = store.min(task.end);
    for (const Step* step = stepAt(profile, from);
         from < until && step != &profile.back() && step->time < until; ++step) {
      const Wide room = roomAt(store, *step, index);
      if ((isPresent ? store.max(task.demand) : store.min(task.demand)) <= room) continue;
      const Value time = std::max(step->time, from);
      Facts reasons{task.start.atMost(time), task.end.atLeast(time + 1),
                    capacity_.atMost(store.max(capacity_)),
                    isPresent ? task.present : task.demand.atLeast(clamped(room + 1))};
      addCover(store, tasks_[0], index, time, time + 1, store.max(capacity_) - room, reasons);
      std::erase(reasons, always);
      const Index tag = store.tagFor(reasons);
      if (!isPresent) return store.post(!task.present, tag);
      if (!store.post(task.demand.atMost(clamped(room)), tag)) return false;
    }
    return true;
  }

  /// Adds tasks that are known to run from one time up to another, until they make that load.
  template <ReadsDomains Domains>
  static void addCover(const Domains& domains, const std::vector<Task>& tasks, Index spared,
                       Value from, Value until, Wide load, Facts& facts) {
    std::vector<const Task*> running;
    for (Index index = 0; index < tasks.size(); ++index) {
      const Task& task = tasks[index];
      if (index != spared && domains.max(task.start) <= from && domains.min(task.end) >= until &&
          domains.holds(task.present)) {
        running.push_back(&task);
      }
    }
    std::ranges::stable_sort(running, std::greater{},
                             [&](const Task* task) { return domains.min(task->demand); });
    for (const Task* task : running) {
      if (load <= 0) return;
      load -= domains.min(task->demand);
      for (const Atom& fact : {task->present, task->start.atMost(from), task->end.atLeast(until),
                               task->demand.atLeast(domains.min(task->demand))}) {
        if (fact.var != zero) facts.push_back(fact);
      }
    }
  }

  std::array<std::vector<Task>, 2> tasks_;  // and their mirror images
  View capacity_;
  Index steps_ = 0;  // scratch
  Index parts_ = 0;
};

}  // namespace backtrack::csp::core
