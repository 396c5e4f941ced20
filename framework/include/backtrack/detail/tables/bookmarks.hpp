#pragma once

// `tabulate` without a key. It searches the whole tree once, and keeps the path of a solution
// every few hundred nodes. Any other solution is a short search away from one of those.

#include <algorithm>
#include <backtrack/detail/search.hpp>
#include <backtrack/detail/tables/counting.hpp>
#include <backtrack/detail/tables/node_keys.hpp>
#include <backtrack/memory_cap.hpp>
#include <deque>
#include <optional>

namespace backtrack::detail {

template <MergeableProblem P, Count Number>
class Bookmarks {
 public:
  explicit Bookmarks(P&& model) : search_(std::move(model)) {}

  /// The value is empty if the count does not fit in a Number.
  Result<std::optional<Number>> fill(const Limits& limits, MemoryCap cap) {
    const auto bytes = [this] { return bytes_; };
    MemoryBrake<P, decltype(bytes)> brake(limits, cap, bytes);
    Number total(0);
    bool exact = true;
    auto markSolutions = [&, nextMark = std::uint64_t{0}](const Step<P>& step) mutable {
      if (step.event != Event::solution) return;
      if (search_.stats().nodes >= nextMark) {
        marks_.push_back({total, search_.indices()});
        bytes_ += sizeof(Mark) + (step.depth + 2) * sizeof(std::uint64_t);
        nextMark = search_.stats().nodes + 256 + 16 * step.depth;  // a long path costs more to keep
      }
      exact &= addExactly(total, Number(1));
    };
    if (brake.mayStart(search_.stats())) search_.advance(brake, markSolutions);
    return {exact ? std::optional(total) : std::nullopt,
            search_.exhausted() ? Status::exhausted : brake.status(), search_.stats()};
  }

  StateOf<P> at(Number index) {
    const auto isPast = [](const Number& wanted, const Mark& mark) { return wanted < mark.index; };
    const Mark& mark = *std::prev(std::upper_bound(marks_.begin(), marks_.end(), index, isPast));
    AtEachSolution<NoBrake> brake;
    NoObserver observer;
    search_.seek(mark.path);
    search_.advance(brake, observer);
    for (; mark.index < index; index -= Number(1)) search_.advance(brake, observer);
    return std::as_const(search_).model().state();
  }

 private:
  struct Mark {
    Number index;
    Path path;
  };

  Search<P> search_;
  std::deque<Mark> marks_;
  std::size_t bytes_ = 0;
};

}  // namespace backtrack::detail
