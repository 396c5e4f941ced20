#pragma once

#include <backtrack/csp/options.hpp>

#include "solver/portfolio.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

/// A model as the search that learns has it: it puts questions in the store's terms, and reads
/// the solutions in the user's. At a limit, what translates throws Interruption.
class Learner {
 public:
  Learner(const Statement& statement, Strength strength, Budget& budget,
          Glossary* glossary = nullptr);

  /// Takes the statement's new rules, and prepares the search. After the last question the model
  /// can no longer grow, which saves memory. For a listing, the task's variables are those of
  /// the projection.
  SearchTask prepareTask(const Statement& statement, const Question& question, Budget& budget,
                         bool isLast);

  Strength strength() const { return strength_; }
  Search& search() { return search_; }
  const Images& images() const { return images_; }

  /// Reads the solution that the search is at, or one that was kept.
  void read(Solution& solution) const;
  void read(const Incumbent& best, Solution& solution) const;

 private:
  std::vector<VarId> variablesFor(const Statement& statement, const std::vector<Var>& variables);
  VarId variableFor(const Statement& statement, const Var& x);
  Facts warmStartFacts(const Statement& statement, const WarmStart& start) const;
  void chooseOrdering(const Statement& statement, const Question& question,
                      const std::vector<VarId>& variables);

  Strength strength_;
  std::optional<Translator> translator_;
  Images images_;
  std::optional<View> objective_;
  Search search_;
};

}  // namespace backtrack::csp::detail
