#pragma once

#include "solver/policy.hpp"

namespace backtrack::csp::detail {

/// Gives solutions with an ever lower objective.
///
/// Better solutions may come in tiny steps. So while they come easily, it *probes*: it assumes a
/// step that doubles each time, up to half of the gap to the bound. A refuted probe raises the
/// bound.
class BranchAndBound final : public Policy {
 public:
  BranchAndBound(Facts assumptions, View objective)
      : assumptions_(std::move(assumptions)), given_(assumptions_.size()), objective_(objective) {}

  /// Until this is called it only assumes that a solution is better, so that the search stays fit
  /// for other questions.
  void makeBoundsPermanent() { boundsArePermanent_ = true; }

  Search::Verdict next(Search& search, Budget& budget) override {
    if (wait_ == 0 && cost_) {
      const Search::Verdict verdict = probe(search, budget);
      if (verdict != Search::Verdict::unknown || isStopped(search, budget)) return verdict;
    }
    return step(search, budget);
  }

  void setIncumbent(Search& search, const Incumbent& best) override {
    cost_ = best.cost;
    search.ordering().guideByIncumbent(best.values, objective_);
    if (search.ordering().isFree()) search.restart();
    const Atom better = objective_.atMost(best.cost - 1);
    assumptions_.resize(given_);
    if (boundsArePermanent_) return search.addAxiom(better);
    assumptions_.push_back(better);
  }

  Value bound(const Search& search) const override {
    return std::max(refutedBelow_, rootMin(search, objective_));
  }

 private:
  static constexpr std::uint64_t fewConflicts = 100;

  /// It counts the conflicts of one step or probe, across pauses.
  Search::Verdict solve(Search& search, Budget& budget, std::uint64_t mostConflicts) {
    const std::uint64_t before = budget.spent.conflicts;
    const Search::Verdict verdict =
        search.solve(assumptions_, budget, mostConflicts - std::min(conflicts_, mostConflicts));
    conflicts_ += budget.spent.conflicts - before;
    return verdict;
  }

  /// Looks for any better solution. A probe waits for some easy ones in a row.
  Search::Verdict step(Search& search, Budget& budget) {
    const Search::Verdict verdict = solve(search, budget, unlimited);
    if (verdict == Search::Verdict::unknown) return verdict;
    if (std::exchange(conflicts_, 0) < fewConflicts && cost_) {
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
      const Search::Verdict verdict = solve(search, budget, conflictLimit_);
      assumptions_.pop_back();
      if (verdict == Search::Verdict::unknown && conflicts_ < conflictLimit_) return verdict;
      conflicts_ = 0;
      if (verdict == Search::Verdict::solution) {
        const Word gain = width(search.store().min(objective_), *cost_);
        stride_ = 2 * std::min<Word>(gain, valueLimit);
      }
      if (verdict == Search::Verdict::unknown) {
        // The next gets longer, but only after enough easy steps to show that those lead nowhere.
        stride_ = std::max<Word>(stride_ / 2, 2);
        conflictLimit_ *= 2;
        wait_ = conflictLimit_ / fewConflicts;
      }
      if (verdict != Search::Verdict::refuted) return verdict;
      if (std::ranges::count(search.core(), assumptions_.size()) == 0) return verdict;
      refutedBelow_ = target + 1;
    }
    wait_ = 1;
    return Search::Verdict::unknown;
  }

  Facts assumptions_;
  std::size_t given_;  // how many of them are the user's
  View objective_;
  bool boundsArePermanent_ = false;
  std::optional<Value> cost_;
  Value refutedBelow_ = noBound;
  Word stride_ = 2;
  std::uint64_t conflicts_ = 0;
  std::uint64_t conflictLimit_ = fewConflicts;  // of one probe
  std::uint64_t wait_ = 1;                      // how many easy steps come before the next
};

}  // namespace backtrack::csp::detail
