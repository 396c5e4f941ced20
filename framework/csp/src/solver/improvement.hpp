#pragma once

#include "solver/policy.hpp"

namespace backtrack::csp::detail {

/// Gives solutions with an ever lower objective.
///
/// Better solutions may come in tiny steps. So while they come easily, it *probes*: it assumes a
/// step that doubles each time, up to half of the gap to the bound. A refuted probe raises the
/// bound.
class Improvement final : public Policy {
 public:
  /// Unless this is the search's last question, nothing may be ruled out for good.
  Improvement(Facts assumptions, View objective, bool isLastQuestion)
      : assumptions_(std::move(assumptions)),
        given_(assumptions_.size()),
        objective_(objective),
        isLastQuestion_(isLastQuestion) {}

  Search::Verdict next(Search& search, Budget& budget) override {
    const std::uint64_t conflictsBefore = budget.spent.conflicts;
    if (cost_) demandBetter(search);
    Search::Verdict verdict = probe(search, budget);
    if (verdict == Search::Verdict::unknown && budget.status == Status::unfinished)
      verdict = search.solve(assumptions_, budget);
    if (verdict != Search::Verdict::solution) return verdict;

    cost_ = search.store().min(objective_);
    easyInARow_ = budget.spent.conflicts - conflictsBefore < fewConflicts ? easyInARow_ + 1 : 0;
    // A search in a fixed order loses its place when it probes, so it is slower to begin.
    const bool probes = easyInARow_ > (search.ordering().isFree() ? 1 : 32);
    stride_ = probes ? std::min<Word>(2 * stride_ + 2, valueLimit) : 0;
    return verdict;
  }

  Value bound(const Search& search) const override {
    const TrailedStore& store = search.store();
    const Index rootEnd = store.level() > 0 ? store.firstEventOf(1) : store.events().size();
    return std::max(refutedBelow_, Past(store, static_cast<Time>(rootEnd)).min(objective_));
  }

 private:
  static constexpr std::uint64_t fewConflicts = 100;

  void demandBetter(Search& search) {
    search.ordering().aimNear(search.store(), objective_);
    if (search.ordering().isFree()) search.restart();
    const Atom better = objective_.atMost(*cost_ - 1);
    if (isLastQuestion_) return search.addAxiom(better);
    assumptions_.resize(given_);
    assumptions_.push_back(better);
  }

  /// It is `unknown` once it is no longer worth it.
  Search::Verdict probe(Search& search, Budget& budget) {
    while (stride_ > 0 && bound(search) < *cost_ - 2) {
      const Word step = std::min(stride_, width(bound(search), *cost_) / 2 + 1);
      const Value target = *cost_ - static_cast<Value>(step);
      assumptions_.push_back(objective_.atMost(target));
      const Search::Verdict verdict = search.solve(assumptions_, budget, fewConflicts);
      assumptions_.pop_back();
      if (verdict != Search::Verdict::refuted) return verdict;
      if (std::ranges::count(search.core(), assumptions_.size()) == 0) return verdict;
      refutedBelow_ = target + 1;
    }
    return Search::Verdict::unknown;
  }

  Facts assumptions_;
  std::size_t given_;  // how many of them are the user's
  View objective_;
  bool isLastQuestion_;
  std::optional<Value> cost_;
  Value refutedBelow_ = -valueLimit - offsetLimit;
  Word stride_ = 0;
  int easyInARow_ = 0;
};

}  // namespace backtrack::csp::detail
