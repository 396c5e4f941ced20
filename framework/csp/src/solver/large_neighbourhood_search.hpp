#pragma once

#include "solver/neighbourhood_chooser.hpp"

namespace backtrack::csp::detail {

/// Large neighbourhood search (Shaw, 1998). It assumes most of the best solution, and searches the
/// rest briefly for a better one. A neighbourhood that was searched to its end makes the next of
/// its kind larger, and one that was not makes it smaller. The kinds that have paid come up more
/// often.
class LargeNeighbourhoodSearch final : public Policy {
 public:
  LargeNeighbourhoodSearch(std::vector<VarId> variables, double keptShare, View objective,
                           std::uint64_t seed)
      : variables_(std::move(variables)),
        firstShare_(std::clamp(1 - keptShare, 0.01, 0.99)),
        objective_(objective),
        random_(seed) {}

  Search::Verdict next(Search& search, Budget& budget) override {
    while (!isStopped(search, budget)) {
      if (!assumptions_) open(search, budget);
      const std::uint64_t before = budget.spent.conflicts;
      const Search::Verdict verdict = search.solve(*assumptions_, budget, conflictsLeft_);
      conflictsLeft_ -= budget.spent.conflicts - before;
      if (verdict == Search::Verdict::unknown && conflictsLeft_ > 0) continue;
      if (search.isRefuted()) return verdict;
      close(verdict);
      if (verdict == Search::Verdict::solution) return verdict;
    }
    return Search::Verdict::unknown;
  }

  void setIncumbent(Search& search, const Incumbent& best) override {
    best_ = best;
    assumptions_.reset();
    search.ordering().guideByIncumbent(best.values, objective_);
    search.addAxiom(objective_.atMost(best.cost - 1));
  }

  Value bound(const Search& search) const override { return rootMin(search, objective_); }

 private:
  struct Kind {
    NeighbourhoodChooser::Choice choice;
    bool keepsOrders;
    double freeShare;
    double merit = 1;  // how often it has paid of late
  };

  static constexpr double fewestConflicts = 100;
  static constexpr double mostConflicts = 3000;

  void begin(Search& search, Budget& budget) {
    using enum NeighbourhoodChooser::Choice;
    search.assumeWherePossible({}, budget);
    search.grow([&](Propagation& propagation) {
      chooser_.emplace(propagation, variables_);
      return Propagation::Result::fixpoint;
    });
    for (const auto choice : {scattered, consecutive, connected, byValue}) {
      kinds_.push_back({choice, false, firstShare_});
      if (chooser_ && chooser_->hasOrders()) kinds_.push_back({choice, true, firstShare_});
    }
  }

  void open(Search& search, Budget& budget) {
    if (kinds_.empty()) begin(search, budget);
    const auto draw = [&](const Kind& kind) {
      constexpr double leastMerit = 0.05;
      return (kind.merit + leastMerit) * static_cast<double>(random_.below(1000));
    };
    std::vector<double> draws;
    std::ranges::transform(kinds_, std::back_inserter(draws), draw);
    kind_ = std::ranges::max_element(draws) - draws.begin();
    const Kind& kind = kinds_[kind_];
    Facts kept;
    if (chooser_) {
      const std::vector<bool> isFree =
          chooser_->choose(kind.choice, kind.freeShare, *best_, random_);
      kept = kind.keepsOrders ? chooser_->ordersKept(isFree, *best_)
                              : chooser_->valuesKept(isFree, *best_);
    }
    random_.shuffle(kept);
    assumptions_ = search.assumeWherePossible(kept, budget);
    search.addWork(best_->values.size());
    conflictsLeft_ = static_cast<std::uint64_t>(conflictLimit_);
  }

  void close(Search::Verdict verdict) {
    constexpr double growth = 1.15;
    constexpr double memory = 0.9;
    assumptions_.reset();
    Kind& kind = kinds_[kind_];
    const bool hasPaid = verdict == Search::Verdict::solution;
    kind.merit = memory * kind.merit + (hasPaid ? 1 - memory : 0);
    conflictLimit_ = hasPaid ? std::max(conflictLimit_ / 2, fewestConflicts)
                             : std::min(conflictLimit_ * 1.02, mostConflicts);
    if (hasPaid) return;
    // It changes the odds of being free, so that a share near 1 can be tuned as finely as one near
    // 0.
    const double odds = kind.freeShare / (1 - kind.freeShare) *
                        (verdict == Search::Verdict::refuted ? growth : 1 / growth);
    kind.freeShare = std::clamp(odds / (1 + odds), 0.001, 0.99);
  }

  std::vector<VarId> variables_;
  double firstShare_;
  View objective_;
  Random random_;
  std::optional<NeighbourhoodChooser> chooser_;  // unless there is no solution left
  std::optional<Incumbent> best_;
  std::vector<Kind> kinds_;
  std::size_t kind_ = 0;
  double conflictLimit_ = fewestConflicts;  // conflicts for one neighbourhood
  std::optional<Facts> assumptions_;        // of the one under way
  std::uint64_t conflictsLeft_ = 0;
};

}  // namespace backtrack::csp::detail
