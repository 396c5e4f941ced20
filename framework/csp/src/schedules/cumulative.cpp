// `noOverlap` is `cumulative` with demands and a capacity of 1.

#include <backtrack/csp/schedule.hpp>
#include <backtrack/printing.hpp>
#include <map>

#include "constraints/throttled.hpp"
#include "schedules/edge_finding.hpp"
#include "schedules/precedences.hpp"
#include "schedules/timetable.hpp"

namespace backtrack::csp::core {
namespace {

void postPrecedences(Builder& builder, const std::vector<Task>& tasks, const Atom& when) {
  const std::size_t size = tasks.size();
  Facts before(size * size, never);
  for (std::size_t j = 0; j < size; ++j) {
    builder.checkLimits();
    for (std::size_t i = 0; i < j; ++i) {
      const Task& one = tasks[i];
      const Task& other = tasks[j];
      if (builder.max(one.end) <= builder.min(other.start) ||
          builder.max(other.end) <= builder.min(one.start))
        continue;
      const Atom first = before[i * size + j] = builder.addBoolean();
      const bool mustPart =
          builder.holds(when) && one.takesTime(builder) && other.takesTime(builder);
      const Atom second = before[j * size + i] = mustPart ? !first : builder.addBoolean();
      if (mustPart) continue;
      builder.addClause({!when, first, second, !one.present, !other.present, one.length.atMost(0),
                         other.length.atMost(0)});
    }
  }
  builder.add<Precedences>(tasks, std::move(before));
}

/// It says whether what it adds is enough to keep the tasks apart.
bool postDisjoint(Builder& builder, const std::vector<Task>& tasks, const Atom& when) {
  constexpr std::size_t mostPaired = 128;
  constexpr std::size_t mostForEdges = 512;
  const bool isPaired = builder.isForLearning() && tasks.size() <= mostPaired;
  if (isPaired) postPrecedences(builder, tasks, when);
  if (tasks.size() < 3 || tasks.size() > mostForEdges) return isPaired;
  if (builder.isForLearning()) {
    builder.addWhen<Throttled<EdgeFinding>>(when, EdgeFinding(tasks));
  } else {
    builder.addWhen<EdgeFinding>(when, tasks);
  }
  return isPaired;
}

/// The timetable's reasons name times, so it refutes a clash anew at each time where it could
/// happen. Where tasks have far more room than they need, the load is also limited at each task's
/// start, by atoms that only compare tasks.
void postLoadsAtStarts(Builder& builder, const std::vector<Task>& tasks, View capacity,
                       const Atom& when) {
  constexpr std::size_t mostTasks = 40;
  constexpr int ampleRoom = 16;  // times their total length
  Wide totalLength = 0;
  for (const Task& task : tasks) totalLength += std::max<Value>(builder.min(task.length), 1);
  const auto isLoose = [&](const Task& task) {
    return width(builder.min(task.start), builder.max(task.start)) > ampleRoom * totalLength;
  };
  if (tasks.size() > mostTasks || std::ranges::count_if(tasks, isLoose) < 2) return;

  const auto isAtMost = [&](View left, View right) {
    const Atom holds = builder.addBoolean();
    builder.addLinear(difference(left, right), Relation::atMost, holds);
    Linear excess = difference(left, right);
    excess.constant -= 1;
    builder.addLinear(std::move(excess), Relation::atLeast, !holds);
    return holds;
  };
  for (const Task& starting : tasks) {
    builder.checkLimits();
    Linear excess;
    excess.add(capacity, -1);
    for (const Task& other : tasks) {
      const Atom runs = builder.addBoolean();
      Facts either{!other.present, !isAtMost(other.start, starting.start),
                   isAtMost(other.end, starting.start)};
      for (const Atom& excuse : either) builder.addClause({!runs, !excuse});
      either.push_back(runs);
      builder.addClause(std::move(either));
      excess.add(Linear(runs), std::max<Value>(builder.min(other.demand), 0));
    }
    builder.addLinear(std::move(excess), Relation::atMost, when);
  }
}

/// Its operands are the activities' presences, starts, lengths and demands, and then the capacity.
class Cumulative final : public ConditionalConstraint {
 public:
  Cumulative(std::string_view name, std::size_t activities) : name_(name), size_(activities) {}

  std::string_view name() const override { return name_; }
  std::size_t conditions() const override { return size_; }
  std::optional<std::vector<Value>> parameters() const override { return std::vector<Value>(); }

  std::string fault(std::span<const Bounds> operands) const override {
    if (operands.size() == 4 * size_ + 1) return {};
    return printing::concat("cumulative needs a demand for each of its ", size_,
                            " activities, but has ", operands.size() - 3 * size_ - 1);
  }

  bool holds(std::span<const Value> operands) const override {
    std::map<Wide, Wide> changes;
    for (std::size_t index = 0; index < size_; ++index) {
      const Value start = operands[size_ + index];
      const Value length = operands[2 * size_ + index];
      const Value demand = operands[3 * size_ + index];
      if (operands[index] == 0) continue;
      if (length < 0 || demand < 0) return false;
      changes[start] += demand;
      changes[Wide{start} + length] -= demand;
    }
    Wide load = 0;
    Wide peak = 0;
    for (const auto& [time, change] : changes) peak = std::max(peak, load += change);
    return peak <= operands.back();
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    const View capacity = operands.numbers.back();
    builder.addClause({!when, capacity.atLeast(0)});
    std::vector<Task> tasks;
    for (std::size_t index = 0; index < size_; ++index) {
      Task task{operands.numbers[index],
                {},
                operands.numbers[size_ + index],
                operands.numbers[2 * size_ + index],
                operands.conditions[index]};
      for (const View x : {task.length, task.demand})
        builder.addClause({!when, !task.present, x.atLeast(0)});
      if (builder.min(task.demand) > builder.max(capacity))
        builder.addClause({!when, !task.present, task.length.atMost(0)});
      if (builder.holds(!task.present) || builder.max(task.length) <= 0 ||
          builder.max(task.demand) <= 0)
        continue;
      Linear end(task.start);
      end.add(task.length, 1);
      task.end = builder.viewOf(std::move(end));
      tasks.push_back(task);
    }

    // Two tasks that each take more than half cannot overlap.
    std::vector<Task> large;
    std::ranges::copy_if(tasks, std::back_inserter(large), [&](const Task& task) {
      return builder.min(task.demand) > builder.max(capacity) / 2;
    });
    const bool areApart = large.size() > 1 && postDisjoint(builder, large, when);
    const auto fits = [&](const Task& task) {
      return builder.max(task.demand) <= builder.min(capacity);
    };
    const bool isOrdered =
        areApart && large.size() == tasks.size() && std::ranges::all_of(tasks, fits);
    for (const Task& task : tasks) builder.noteStart(task.start, isOrdered);
    if (isOrdered) return;
    if (builder.isForLearning()) postLoadsAtStarts(builder, tasks, capacity, when);
    builder.addWhen<Timetable>(when, tasks, capacity);
  }

 private:
  std::string_view name_;
  std::size_t size_;
};

Condition resourceOf(std::string_view name, const std::vector<Activity>& activities,
                     const std::vector<Expr>& demands, const Expr& capacity) {
  std::vector<Expr> operands;
  for (const Activity& activity : activities) operands.emplace_back(activity.present);
  for (const Activity& activity : activities) operands.push_back(activity.start);
  for (const Activity& activity : activities) operands.push_back(activity.length);
  operands.insert(operands.end(), demands.begin(), demands.end());
  operands.push_back(capacity);
  return conditionOf(std::make_shared<Cumulative>(name, activities.size()), std::move(operands));
}

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition noOverlap(const List<Activity>& activities) {
  return core::resourceOf("noOverlap", activities.items(),
                          std::vector<Expr>(activities.items().size(), 1), 1);
}

Condition cumulative(const List<Activity>& activities, const List<Expr>& demands,
                     const Expr& capacity) {
  return core::resourceOf("cumulative", activities.items(), demands.items(), capacity);
}

}  // namespace backtrack::csp
