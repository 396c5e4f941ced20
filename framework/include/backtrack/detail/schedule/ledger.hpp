#pragma once

#include <algorithm>
#include <backtrack/detail/schedule/split.hpp>
#include <backtrack/scheduling.hpp>
#include <backtrack/scheduling/task.hpp>
#include <list>
#include <optional>

namespace backtrack::detail {

/// The part of a tree whose results have not reached the caller, as segments in search order.
/// A segment that is being searched counts as untouched, so the ledger is a snapshot at any moment.
template <class Batch>
class Ledger {
 public:
  struct Segment {
    enum class State { waiting, running, ready };

    Interval interval;
    State state = State::waiting;
    scheduling::Report<Batch> report{};
  };
  using Handle = typename std::list<Segment>::iterator;
  using State = typename Segment::State;

  explicit Ledger(const std::vector<Interval>& intervals) {
    for (const auto& interval : intervals) {
      if (!interval.empty()) segments_.push_back({interval});
    }
  }

  bool empty() const { return segments_.empty(); }

  /// The earliest waiting segment, unless `lead` others are taken. The front is always on offer.
  std::optional<Handle> take(std::size_t lead) {
    auto found = segments_.begin();
    while (found != segments_.end() && found->state != State::waiting) ++found;
    if (found == segments_.end() || (taken_ >= lead && found != segments_.begin())) return {};
    found->state = State::running;
    ++taken_;
    return found;
  }

  /// Puts back what a task left, in pieces if others are to share it. The searched part stays
  /// if its report is to be delivered.
  void settle(Handle segment, bool share, bool deliver) {
    Interval& interval = segment->interval;
    const Path& position = segment->report.position;
    if (!segment->report.error && position < interval.to) {
      const auto next = std::next(segment);
      for (auto& piece :
           share ? split(interval, position) : std::vector<Interval>{{position, interval.to}}) {
        segments_.insert(next, {std::move(piece)});
      }
      interval.to = position;
    }
    segment->state = State::ready;
    if (!deliver) remove(segment);
  }

  /// The next report in search order, if it is in.
  scheduling::Report<Batch>* readyFront() {
    return !empty() && segments_.front().state == State::ready ? &segments_.front().report
                                                               : nullptr;
  }
  void removeFront() { remove(segments_.begin()); }

  std::vector<Interval> remaining() const {
    std::vector<Interval> intervals;
    for (const auto& segment : segments_) {
      if (!intervals.empty() && intervals.back().to == segment.interval.from) {
        intervals.back().to = segment.interval.to;
      } else {
        intervals.push_back(segment.interval);
      }
    }
    return intervals;
  }

 private:
  void remove(Handle segment) {
    segments_.erase(segment);
    --taken_;
  }

  std::list<Segment> segments_;
  std::size_t taken_ = 0;  // running or ready
};

}  // namespace backtrack::detail
