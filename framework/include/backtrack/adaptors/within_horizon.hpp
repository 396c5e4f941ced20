#pragma once

// The adaptor behind iterative deepening.

#include <algorithm>
#include <backtrack/adaptor.hpp>
#include <backtrack/heuristic.hpp>
#include <backtrack/limits.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::detail {

/// What the rounds tell each other. A node's total is its depth plus its heuristic.
struct Horizon {
  struct Node {
    std::uint64_t depth = 0;
    std::uint64_t greatestTotal = 0;  // from the root down to here
  };

  std::uint64_t limit = 0;         // on the total
  std::uint64_t next = unlimited;  // the least total that was cut off
  std::vector<Node> path{};
};

/// Cuts off the nodes beyond the horizon, and notes how far beyond the nearest was.
template <Problem P, NodeFunction<P> H>
class WithinHorizon : public Adaptor<P> {
 public:
  WithinHorizon(P model, const Heuristic<H>& heuristic, Horizon& horizon)
      : Adaptor<P>(std::move(model)), heuristic_(&heuristic), horizon_(&horizon) {
    this->expectDepthLimit();
  }

  bool apply(const ChoiceOf<P>& choice) {
    Horizon::Node& node = horizon_->path.emplace_back(horizon_->path.back());
    node.depth += stepsOfChoice(this->adapted(), choice);
    if (!Adaptor<P>::apply(choice)) return false;
    const std::uint64_t total = node.depth + heuristic_->wholeStepsAt(this->adapted());
    node.greatestTotal = std::max(node.greatestTotal, total);
    if (total > horizon_->limit) horizon_->next = std::min(horizon_->next, total);
    return total <= horizon_->limit;
  }

  void undo(const ChoiceOf<P>& choice) {
    Adaptor<P>::undo(choice);
    horizon_->path.pop_back();
  }

  bool hidSolutions() const {
    const bool cut = horizon_->next != unlimited;
    if constexpr (MayHideSolutions<P>) return cut || Adaptor<P>::hidSolutions();
    return cut;
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    const auto [depth, total] = horizon_->path.back();
    if (total <= horizon_->limit) return all;
    all.failure.push_back(
        {printing::concat("a solution from here takes at least ", total,
                          " steps in all, and this round allows ", horizon_->limit)});
    return all;
  }

 private:
  const Heuristic<H>* heuristic_;
  Horizon* horizon_;
};

}  // namespace backtrack::detail
