#include "solver/learner.hpp"

#include "presolve/wide_bounds.hpp"
#include "solver/improvement.hpp"
#include "solver/listing.hpp"

namespace backtrack::csp::detail {

Learner::Learner(const Statement& statement, Strength strength, Budget& budget)
    : strength_(strength),
      translator_(std::in_place, statement, TranslationOptions{strength, true}, &budget.checker,
                  boundedDomains(statement, budget.checker)),
      images_(translator_->images()) {}

std::unique_ptr<Policy> Learner::pose(const Statement& statement, const Question& question,
                                      Budget& budget, bool isLast) {
  search_.restart();
  translator_->builder().watchLimits(&budget.checker);
  translator_->addRules(statement);
  Facts assumptions;
  for (const Condition& condition : question.assumptions)
    assumptions.push_back(translator_->addAssumption(*nodeOf(condition)));
  if (statement.objective && !question.projection && !objective_)
    objective_ = translator_->addObjective(*statement.objective, statement.maximizes);
  std::vector<VarId> projection;
  for (const Var& x : question.projection.value_or(std::vector<Var>()))
    projection.push_back(variableFor(statement, x));
  chooseOrdering(statement, question);

  search_.grow([&](Propagation& propagation) {
    propagation.store().watchLimits(&budget.checker);
    return translator_->builder().moveInto(propagation, isLast);
  });
  if (isLast) translator_.reset();
  if (question.projection) return std::make_unique<Listing>(std::move(assumptions), projection);
  return std::make_unique<Improvement>(std::move(assumptions), objective_.value_or(View{}), isLast);
}

/// One whose values are those of x, but for an offset.
VarId Learner::variableFor(const Statement& statement, const Var& x) {
  const Index place = statement.idOf(x) - 1;
  const auto [view, atom] = images_[place];
  return atom == never && !view.negated ? view.var : translator_->variableFor(place);
}

void Learner::chooseOrdering(const Statement& statement, const Question& question) {
  const std::vector<VarId> variables = images_.ownVariables();
  std::optional<Brancher> given;
  if (question.strategy) {
    Strategy strategy = *question.strategy;
    strategy.seed += question.seed;
    if (question.projection)
      strategy.phases.push_back({*question.projection, strategy.order, strategy.values});
    const auto idOf = [&](const Var& x, VariableOrder order) {
      const bool comparesValues =
          order == VariableOrder::smallest || order == VariableOrder::largest;
      return comparesValues ? translator_->variableFor(statement.idOf(x) - 1)
                            : variableFor(statement, x);
    };
    given.emplace(strategy, idOf, variables);
  }
  if (question.isFree)
    return search_.ordering().searchFreely(variables, std::move(given), question.seed);
  search_.ordering().follow(std::move(*given));
}

void Learner::read(Solution& solution) const {
  SolutionWriter::fill(solution,
                       [&](Index place) { return images_.valueIn(search_.store(), place); });
}

}  // namespace backtrack::csp::detail
