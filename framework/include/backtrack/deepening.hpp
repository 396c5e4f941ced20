#pragma once

#include <algorithm>
#include <backtrack/adaptors/depth_limited.hpp>
#include <backtrack/adaptors/within_horizon.hpp>
#include <backtrack/detail/rounds.hpp>
#include <backtrack/solutions.hpp>
#include <optional>
#include <vector>

namespace backtrack {
namespace detail {

template <Problem P, NodeFunction<P> H, class... Options>
class DeepeningSource {
 public:
  using Value = StateOf<P>;

  DeepeningSource(P&& model, Heuristic<H> heuristic, Options&&... options)
      : root_(std::move(model)),
        heuristic_(std::move(heuristic)),
        rounds_(limitsOf(options...)),
        observers_(std::forward<Options>(options)...) {
    passMemoryCap(root_, options...);
  }

  const Value* next() {
    if (rounds_.left().solutions == 0) status_ = Status::solutionLimit;
    if (!round_) startRound(0);
    while (status_ == Status::unfinished) {
      if (const Value* solution = round_->next()) {
        // A path that lies wholly within an earlier horizon gave its solution then.
        if (horizon_.path.back().greatestTotal < horizon_.limit) continue;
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
    horizon_ = {limit, unlimited, {Horizon::Node{}}};
    Limits limits = rounds_.left();
    limits.solutions = unlimited;
    round_.emplace(Model(root_, heuristic_, horizon_), std::move(limits), observers_);
  }

  P root_;
  Heuristic<H> heuristic_;
  Rounds rounds_;
  Observers<Options...> observers_;
  Horizon horizon_;
  std::optional<SequentialSource<Model, Limits, Observers<Options...>&>> round_;
  Status status_ = Status::unfinished;
};

}  // namespace detail

/// Iterative deepening (with a heuristic, Korf's IDA*): a lazy range that gives each solution
/// once, the shallowest first, even in an endless tree.
template <Problem P, NodeFunction<P> H,
          detail::SequentialOption<detail::WithinHorizon<P, H>>... Options>
  requires std::copy_constructible<P>
auto deepening(P model, Heuristic<H> heuristic, Options&&... options) {
  return SolutionView<detail::DeepeningSource<P, H, Options...>>(
      std::in_place, std::move(model), std::move(heuristic), std::forward<Options>(options)...);
}

template <Problem P,
          detail::SequentialOption<detail::WithinHorizon<P, detail::NoHeuristic>>... Options>
  requires std::copy_constructible<P>
auto deepening(P model, Options&&... options) {
  return deepening(std::move(model), Heuristic<>{}, std::forward<Options>(options)...);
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
