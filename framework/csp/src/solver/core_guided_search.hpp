#pragma once

#include "solver/policy.hpp"
#include "translation/flat_model.hpp"

namespace backtrack::csp::detail {

/// Raises the bound from below. It assumes that each term of the objective is at its least. A
/// *core* is a set of terms that cannot all be, so their sum becomes a term of its own, with a
/// higher least value (Andres and others, 2012; Gange and others, 2020).
///
/// It adds variables, so it needs a search of its own. Its solutions may be no better than the
/// best.
class CoreGuidedSearch final : public Policy {
 public:
  /// The sum equals the objective.
  CoreGuidedSearch(Linear sum, View objective) : sum_(std::move(sum)), objective_(objective) {}

  Search::Verdict next(Search& search, Budget& budget) override;
  void setIncumbent(Search& search, const Incumbent& best) override;
  Value bound(const Search& search) const override;

 private:
  struct Term {
    View x;
    Wide weight;  // positive, until all of it has gone into sums
    Value least;
    Word stride = 1;  // it is assumed to be less than this above its least
  };

  /// A sum that waits for its variable, since many are added more cheaply at once.
  struct Core {
    Linear sum;
    Wide weight;
    Wide least;
  };

  std::optional<Search::Verdict> beginQuestion(Search& search, Budget& budget);
  void begin(Search& search);
  void addVariables(Search& search);
  void prepareQuestion(Search& search);
  void shrink(Search& search, Budget& budget, std::vector<std::size_t>& core) const;
  void relax(Search& search, const std::vector<std::size_t>& core);
  void askForMore();
  Atom assumptionOf(const Term& term) const;

  Linear sum_;
  View objective_;
  std::optional<FlatModel> model_;
  std::vector<Term> terms_;
  std::vector<Core> waiting_;
  Wide bound_ = noBound;
  Wide leastWeight_ = 0;  // of the terms that are assumed; the heaviest come first
  Value cost_ = valueLimit;
  bool addsVariables_ = false;
  std::optional<Facts> assumptions_;  // of the question under way
  std::uint64_t conflictsLeft_ = 0;
  std::vector<std::size_t> assumed_;  // their terms
};

}  // namespace backtrack::csp::detail
