#pragma once

#include <algorithm>
#include <backtrack/detail/options.hpp>
#include <utility>

namespace backtrack::detail {

/// One set of limits, spent over several runs of the engine.
class Rounds {
 public:
  explicit Rounds(Limits limits) : limits_(std::move(limits)) {}

  /// What the finished rounds have left.
  Limits left() {
    if (!std::exchange(started_, true)) start_ = Clock::now();
    Limits left = limits_;
    if (left.solutions != unlimited) left.solutions -= spent_.solutions;
    if (left.nodes != unlimited) left.nodes -= spent_.nodes;
    if (left.time != Seconds::max()) left.time -= Clock::now() - start_;
    return left;
  }

  void spend(const Stats& stats) { spent_ += stats; }
  const Stats& spent() const { return spent_; }

 private:
  Limits limits_;
  bool started_ = false;
  Clock::time_point start_;
  Stats spent_;
};

template <class T, class P>
concept SequentialOption = CapFits<P, T> && (LimitOption<T> || HasOption<MemoryCap, T> ||
                                             Observer<std::remove_reference_t<T>, P>);

}  // namespace backtrack::detail
