#pragma once

#include <algorithm>
#include <backtrack/scheduling/plan.hpp>
#include <optional>

namespace backtrack::detail {

/// Calls a plan's save and progress callbacks when they are due.
class Reporter {
 public:
  explicit Reporter(const scheduling::Plan& plan)
      : plan_(plan), nextSave_(plan.onSave.interval), nextProgress_(plan.onProgress.interval) {}

  Seconds nextDue() const {
    return std::min(plan_.onSave.callback ? nextSave_ : Seconds::max(),
                    plan_.onProgress.callback ? nextProgress_ : Seconds::max());
  }

  void report(const Snapshot& snapshot, Seconds elapsed, bool last) {
    const auto began = Clock::now();
    // However short the interval and slow the callback, the search keeps half of the time.
    const auto after = [&](Seconds interval) {
      const Seconds spent = Clock::now() - began;
      return elapsed + spent + std::max(interval, spent);
    };
    if (plan_.onSave.callback && (last || elapsed >= nextSave_)) {
      plan_.onSave.callback(snapshot);
      nextSave_ = after(plan_.onSave.interval);
    }
    if (plan_.onProgress.callback && (last || elapsed >= nextProgress_)) {
      plan_.onProgress.callback(progress(snapshot, elapsed));
      nextProgress_ = after(plan_.onProgress.interval);
    }
  }

 private:
  Progress progress(const Snapshot& snapshot, Seconds elapsed) {
    const auto found = static_cast<double>(snapshot.solutions - plan_.start.solutions);
    Progress progress{.solutions = snapshot.solutions,
                      .solutionsPerSecond = found / std::max(elapsed.count(), 1e-9),
                      .elapsed = elapsed};
    if (!plan_.shareOf) return progress;
    if (!leftAtStart_) leftAtStart_ = plan_.shareOf(plan_.start.remaining);
    const auto left = plan_.shareOf(snapshot.remaining);
    if (!leftAtStart_ || !left) return progress;
    left_ = std::min(left_, *left);
    progress.share = 1 - left_;
    if (left_ < *leftAtStart_) progress.timeLeft = elapsed * left_ / (*leftAtStart_ - left_);
    return progress;
  }

  const scheduling::Plan& plan_;
  Seconds nextSave_;
  Seconds nextProgress_;
  std::optional<double> leftAtStart_;
  double left_ = 1;
};

}  // namespace backtrack::detail
