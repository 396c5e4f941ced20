#pragma once

#include "solver/policy.hpp"

namespace backtrack::csp::detail {

/// Gives one solution for each way to give values to some variables. It keeps no clause for a
/// solution, so its memory does not grow with their number.
class Listing final : public Policy {
 public:
  Listing(Facts assumptions, std::span<const VarId> variables)
      : assumptions_(std::move(assumptions)) {
    for (const VarId x : variables) {
      if (x >= isProjected_.size()) isProjected_.resize(x + 1);
      isProjected_[x] = true;
    }
  }

  Search::Verdict next(Search& search, Budget& budget) override {
    search.prepareToList();
    if (isAtSolution_) search.leaveProjection(isProjected_, budget);
    if (budget.status != Status::unfinished) return Search::Verdict::unknown;
    const Search::Verdict verdict = search.solve(assumptions_, budget);
    isAtSolution_ = verdict == Search::Verdict::solution;
    return verdict;
  }

 private:
  Facts assumptions_;
  std::vector<bool> isProjected_;
  bool isAtSolution_ = false;
};

}  // namespace backtrack::csp::detail
