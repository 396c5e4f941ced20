#pragma once

#include <algorithm>
#include <backtrack/adaptors/depth_limited.hpp>
#include <backtrack/detail/rounds.hpp>
#include <backtrack/solutions.hpp>
#include <optional>
#include <vector>

namespace backtrack {

/// `steps(model)` is a lower bound on the choices that a solution still needs.
template <class F>
struct Heuristic {
  F steps;
};
template <class F>
Heuristic(F) -> Heuristic<F>;

namespace detail {

/// What the rounds of iterative deepening tell each other.
struct Horizon {
  std::uint64_t limit = 0;          // on depth plus heuristic
  std::uint64_t next = unlimited;   // the least that was cut off
  std::vector<std::uint64_t> peak;  // the most so far, at each node of the path
};

/// Cuts off the nodes beyond the horizon, and notes how far beyond the nearest was.
template <Problem P, NodeFunction<P> H>
class WithinHorizon : public Adaptor<P> {
 public:
  WithinHorizon(P model, const H& heuristic, Horizon& horizon)
      : Adaptor<P>(std::move(model)), heuristic_(&heuristic), horizon_(&horizon) {
    this->expectDepthLimit();
  }

  bool apply(const ChoiceOf<P>& choice) {
    auto& peak = horizon_->peak;
    peak.push_back(peak.back());
    if (!applyChoice(this->inner_, choice)) return false;
    const std::uint64_t total = peak.size() - 1 + stepsNeeded(*heuristic_, this->inner_);
    peak.back() = std::max(peak.back(), total);
    if (total > horizon_->limit) horizon_->next = std::min(horizon_->next, total);
    return total <= horizon_->limit;
  }

  void undo(const ChoiceOf<P>& choice) {
    this->inner_.undo(choice);
    horizon_->peak.pop_back();
  }

 private:
  const H* heuristic_;
  Horizon* horizon_;
};

template <Problem P, NodeFunction<P> H, class... Options>
class DeepeningSource {
 public:
  using Value = StateOf<P>;

  DeepeningSource(P&& model, H heuristic, Options&&... options)
      : root_(std::move(model)),
        heuristic_(std::move(heuristic)),
        rounds_(limitsOf(options...)),
        observers_(std::forward<Options>(options)...) {}

  const Value* next() {
    if (rounds_.left().solutions == 0) status_ = Status::solutionLimit;
    if (!round_) startRound(0);
    while (status_ == Status::unfinished) {
      if (const Value* solution = round_->next()) {
        if (horizon_.peak.back() < horizon_.limit) continue;  // an earlier round gave it
        rounds_.spend({.solutions = 1});
        return solution;
      }
      if (round_->status() != Status::exhausted || horizon_.next == unlimited) {
        status_ = round_->status();
      } else {
        rounds_.spend({round_->stats().nodes, round_->stats().tests, 0});
        startRound(horizon_.next);
      }
    }
    return nullptr;
  }

  Status status() const { return status_; }

  Stats stats() const {
    Stats stats = rounds_.spent();
    if (round_) stats += {round_->stats().nodes, round_->stats().tests, 0};
    return stats;
  }

 private:
  using Model = WithinHorizon<P, H>;

  void startRound(std::uint64_t limit) {
    horizon_ = {limit, unlimited, {0}};
    Limits limits = rounds_.left();
    limits.solutions = unlimited;
    round_.emplace(Model(root_, heuristic_, horizon_), std::move(limits), observers_);
  }

  P root_;
  H heuristic_;
  Rounds rounds_;
  Observers<Options...> observers_;
  Horizon horizon_;
  std::optional<SequentialSource<Model, Limits, Observers<Options...>&>> round_;
  Status status_ = Status::unfinished;
};

}  // namespace detail

/// Iterative deepening (with a heuristic, Korf's IDA*): a lazy range that gives each solution
/// once, the shallowest first, even in an endless tree.
template <Problem P, detail::NodeFunction<P> H,
          detail::SequentialOption<detail::WithinHorizon<P, H>>... Options>
  requires std::copy_constructible<P>
auto deepening(P model, Heuristic<H> heuristic, Options&&... options) {
  return SolutionView<detail::DeepeningSource<P, H, Options...>>(std::in_place, std::move(model),
                                                                 std::move(heuristic.steps),
                                                                 std::forward<Options>(options)...);
}

template <Problem P,
          detail::SequentialOption<detail::WithinHorizon<P, detail::NoHeuristic>>... Options>
  requires std::copy_constructible<P>
auto deepening(P model, Options&&... options) {
  return deepening(std::move(model), Heuristic<detail::NoHeuristic>{},
                   std::forward<Options>(options)...);
}

/// The first solution that `deepening` gives with these arguments, in a Result.
template <Problem P, class... Arguments>
  requires requires(P model, Arguments&&... arguments) {
    deepening(std::move(model), std::forward<Arguments>(arguments)...);
  }
Result<std::optional<StateOf<P>>> shallowest(P model, Arguments&&... arguments) {
  auto range = deepening(std::move(model), std::forward<Arguments>(arguments)...);
  for (const auto& solution : range) return {solution, Status::solutionLimit, range.stats()};
  return {std::nullopt, range.status(), range.stats()};
}

}  // namespace backtrack
