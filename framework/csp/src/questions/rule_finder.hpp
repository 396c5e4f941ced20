#pragma once

#include <backtrack/csp/core/atom.hpp>
#include <map>

#include "questions/solver_session.hpp"

namespace backtrack::csp::detail {

/// Whether a value of the fact's variable makes it true.
inline bool allows(const Fact& fact, std::int64_t value) {
  return core::holdsThroughout({0, fact.relation(), fact.value()}, value, value);
}

/// Finds few rules from which a fact follows, given the facts that are known.
///
/// Where some rules are not enough, the solver gives a *counterexample*: values that keep to them
/// and break the fact. Any set that is enough has one of the other rules that those values break.
/// So the search for a set branches on these few, and seldom needs the solver (Reiter, 1987).
class RuleFinder {
 public:
  /// Counterexamples near a solution break few rules.
  RuleFinder(SolverSession& session, const Model& model, std::vector<Var> cells,
             const Solution& near);

  void learn(std::size_t cell, const Fact& fact);

  /// Rules that are enough, if at most so many are.
  std::optional<Indices> atMost(std::size_t size, std::size_t cell, const Fact& fact);

  /// Some of these rules, which are enough, by the solver's first proof.
  Indices coreWithin(const Indices& rules, const Fact& fact);
  /// The same, with none to spare.
  Indices minimalWithin(Indices rules, std::size_t cell, const Fact& fact);

  /// Counts the counterexamples that were of use for facts about this cell, and no longer are.
  std::size_t lossesAt(std::size_t cell) const { return losses_[cell]; }

 private:
  struct Counterexample {
    std::vector<int> cells;  // none, once it breaks a known fact
    Indices broken;
  };

  /// The core, if the rules are enough. Otherwise there is one more counterexample.
  std::optional<Indices> prove(const Indices& rules, const Fact& fact);
  /// Of those that keep to the rules, the one that breaks fewest others.
  std::optional<Indices> brokenByBest(const Indices& rules, std::size_t cell,
                                      const Fact& fact) const;
  bool extend(Indices& rules, std::size_t size, Indices barred, std::size_t cell, const Fact& fact);

  SolverSession& session_;
  std::vector<Var> cells_;
  std::vector<Condition> rules_;
  std::vector<Condition> selectors_;
  Solver solver_;
  WarmStart near_;
  std::vector<int> solution_;     // of the cells
  std::vector<Indices> rulesOf_;  // each of the model's variables
  std::vector<Counterexample> counterexamples_;
  std::vector<Indices> differingAt_;  // for each cell, those that differ from the solution there
  std::vector<std::size_t> losses_;
};

/// The model's variables, with a selector for each of its rules.
inline Solver solverWithSelectors(const Model& model, std::vector<Condition>& selectors) {
  Model withSelectors = model.withoutRules();
  selectors = addSelectors(withSelectors, model.rules());
  return Solver(std::move(withSelectors));
}

}  // namespace backtrack::csp::detail
