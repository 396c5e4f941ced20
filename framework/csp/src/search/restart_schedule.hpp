#pragma once

// When to restart, which order takes its turn, and whether learning pays. All of it goes by counts
// and never by the clock, so that a run repeats.

#include <array>
#include <backtrack/csp/core/atom.hpp>
#include <backtrack/restarts.hpp>
#include <cstdint>

namespace backtrack::csp::detail {

/// A free search restarts often, and each run goes to the order that has had least of its share of
/// the work. VSIDS is best at proofs, but loses its way on large, loose models. First-fail
/// solves those at once or not at all, so its share fades.
class RestartSchedule {
 public:
  enum Order : Index { vsids, given, firstFail };

  explicit RestartSchedule(bool hasHint)
      : shares_{vsidsShare, hasHint ? hintShare : 0, 1}, order_(hasHint ? given : firstFail) {}

  Order order() const { return order_; }
  std::uint64_t runs() const { return runs_[order_]; }

  void noteConflict() { ++conflicts_; }
  bool isRestartDue() const { return conflicts_ >= lubyUnits[order_] * luby(runs() + 1); }

  void startNext(std::uint64_t work) {
    spent_[order_] += static_cast<double>(work - std::exchange(workBefore_, work));
    ++runs_[order_];
    if (order_ == firstFail) shares_[firstFail] = 1 / (1 + fading * static_cast<double>(runs()));
    conflicts_ = 0;
    order_ = vsids;
    for (const Order other : {given, firstFail}) {
      if (spent_[other] * shares_[order_] < spent_[order_] * shares_[other]) order_ = other;
    }
  }

 private:
  static constexpr double vsidsShare = 8;
  static constexpr double fading = 0.1;
  static constexpr double hintShare = 2;
  static constexpr std::array<std::uint64_t, 3> lubyUnits{30, 100, 100};

  std::array<double, 3> shares_;
  std::array<double, 3> spent_{};
  std::array<std::uint64_t, 3> runs_{};
  Order order_;
  std::uint64_t conflicts_ = 0;
  std::uint64_t workBefore_ = 0;
};

/// Judges whether a search in a fixed order gains from learning. A clause that rests on most of the
/// decisions says little more than that this branch failed. After a trial of such clauses the
/// search goes without learning for a while, and each such pause is longer than the last.
class LearningSwitch {
 public:
  bool isLearning() const { return pauseLeft_ == 0; }

  /// Says whether learning has just been given up.
  bool noteLearnt(Index level, Index glue, std::uint64_t work) {
    depth_ += level;
    glue_ += glue + 1;
    work_ += work;
    if (++conflicts_ < trial && work_ < trialWork) return false;
    const bool pays = glue_ < mostGlue * depth_;
    depth_ = glue_ = 0;
    work_ = conflicts_ = 0;
    if (!pays) pauseLeft_ = std::exchange(nextPauseLength_, nextPauseLength_ * 4);
    return !pays;
  }

  void noteUnlearnt() { pauseLeft_ -= pauseLeft_ > 0 ? 1 : 0; }

 private:
  static constexpr Index trial = 500;
  static constexpr std::uint64_t trialWork = 5'000'000;
  static constexpr double mostGlue = 0.5;

  double depth_ = 0;
  double glue_ = 0;
  Index conflicts_ = 0;
  std::uint64_t work_ = 0;  // of the analysis
  std::uint64_t pauseLeft_ = 0;
  std::uint64_t nextPauseLength_ = 20'000;
};

}  // namespace backtrack::csp::detail
