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
    if (cost_) demandBetter(search);
    Search::Verdict verdict = wait_ == 0 ? probe(search, budget) : Search::Verdict::unknown;
    if (verdict == Search::Verdict::unknown && budget.status == Status::unfinished)
      verdict = step(search, budget);
    if (verdict == Search::Verdict::solution) cost_ = search.store().min(objective_);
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

  /// Looks for any better solution. A probe waits for some easy ones in a row.
  Search::Verdict step(Search& search, Budget& budget) {
    const std::uint64_t conflictsBefore = budget.spent.conflicts;
    const Search::Verdict verdict = search.solve(assumptions_, budget);
    if (cost_ && budget.spent.conflicts - conflictsBefore < fewConflicts) {
      wait_ -= wait_ > 0 ? 1 : 0;
    } else {
      // A search in a fixed order loses its place when it probes, so it is slower to begin.
      wait_ = std::max<std::uint64_t>(wait_, search.ordering().isFree() ? 1 : 32);
      stride_ = 2;
    }
    return verdict;
  }

  /// It is `unknown` where there is no room for it, or where it proves hard.
  Search::Verdict probe(Search& search, Budget& budget) {
    while (bound(search) < *cost_ - 2) {
      stride_ = std::min(stride_, width(bound(search), *cost_) / 2 + 1);
      const Value target = *cost_ - static_cast<Value>(stride_);
      assumptions_.push_back(objective_.atMost(target));
      const Search::Verdict verdict = search.solve(assumptions_, budget, patience_);
      assumptions_.pop_back();
      if (verdict == Search::Verdict::solution) {
        const Word gain = width(search.store().min(objective_), *cost_);
        stride_ = 2 * std::min<Word>(gain, valueLimit);
      }
      if (verdict == Search::Verdict::unknown) {
        // The next gets longer, but only after enough easy steps to show that those lead nowhere.
        stride_ = std::max<Word>(stride_ / 2, 2);
        patience_ *= 2;
        wait_ = patience_ / fewConflicts;
      }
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
  Word stride_ = 2;
  std::uint64_t patience_ = fewConflicts;  // of one probe
  std::uint64_t wait_ = 1;                 // how many easy steps come before the next
};

}  // namespace backtrack::csp::detail
