#pragma once

#include <backtrack/csp/core.hpp>
#include <vector>

namespace backtrack::csp::core {

/// An activity, as the store has it. Where it is present, `end` is `start + length`.
struct Task {
  View start;
  View end;
  View length;
  View demand;
  Atom present;

  /// The same with time running backwards. A rule for earliest starts then gives latest ends.
  Task mirrored() const { return {-end, -start, length, demand, present}; }

  /// Whether it is known to take some time.
  template <ReadsDomains Domains>
  bool takesTime(const Domains& domains) const {
    return domains.holds(present) && domains.min(length) > 0;
  }
};

inline std::vector<Task> mirrored(std::vector<Task> tasks) {
  for (Task& task : tasks) task = task.mirrored();
  return tasks;
}

inline void wakeOnTasks(Installer& installer, const std::vector<Task>& tasks) {
  for (const Task& task : tasks) {
    installer.wakeOnBounds(task.start);
    if (task.end.var != task.start.var) installer.wakeOnBounds(task.end);
    installer.wakeOn(task.length, Change::min);
    installer.wakeOn(task.demand, Change::min);
    installer.wakeOn(task.present);
  }
}

/// Sorts places by a key. They are mostly in order from the last run, so insertion is quickest.
template <std::invocable<Index> Key>
void sortAgain(std::span<Index> places, Key key) {
  constexpr std::size_t longestInserted = 64;
  if (places.size() > longestInserted) return static_cast<void>(std::ranges::sort(places, {}, key));
  for (std::size_t next = 1; next < places.size(); ++next) {
    const Index moved = places[next];
    const auto own = key(moved);
    std::size_t place = next;
    for (; place > 0 && own < key(places[place - 1]); --place) places[place] = places[place - 1];
    places[place] = moved;
  }
}

}  // namespace backtrack::csp::core
