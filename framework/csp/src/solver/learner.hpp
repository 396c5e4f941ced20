#pragma once

#include <backtrack/csp/options.hpp>

#include "solver/policy.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// A model as the search that learns has it: it puts questions in the store's terms, and reads
/// the solutions in the user's. At a limit, what translates throws Interruption.
class Learner {
 public:
  Learner(const Statement& statement, Strength strength, Budget& budget);

  /// Takes the statement's new rules, and prepares the search. After the last question the model
  /// can no longer grow, which saves memory.
  std::unique_ptr<Policy> pose(const Statement& statement, const Question& question, Budget& budget,
                               bool isLast);

  Strength strength() const { return strength_; }
  Search& search() { return search_; }
  const Search& search() const { return search_; }

  /// These two are for a search that is at a solution.
  void read(Solution& solution) const;
  /// The least is the best.
  Value cost() const { return search_.store().min(objective_.value_or(View{})); }

 private:
  VarId variableFor(const Statement& statement, const Var& x);
  void chooseOrdering(const Statement& statement, const Question& question);

  Strength strength_;
  std::optional<Translator> translator_;
  Images images_;
  std::optional<View> objective_;
  Search search_;
};

}  // namespace backtrack::csp::detail
