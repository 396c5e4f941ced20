#include "solver/learner.hpp"

#include "presolve/wide_bounds.hpp"

namespace backtrack::csp::detail {

Learner::Learner(const Statement& statement, Strength strength, Budget& budget, Glossary* glossary)
    : strength_(strength),
      translator_(std::in_place, statement, TranslationOptions{strength, true, glossary},
                  &budget.checker, boundedDomains(statement, budget.checker)),
      images_(translator_->images()) {}

SearchTask Learner::prepareTask(const Statement& statement, const Question& question,
                                Budget& budget, bool isLast) {
  search_.restart();
  FlatModel& model = translator_->builder();
  model.watchLimits(&budget.checker);
  translator_->addRules(statement);
  SearchTask task{.isLastQuestion = isLast,
                  .threads = question.threads,
                  .seed = question.seed,
                  .variables = images_.ownVariables(),
                  .keptShare = question.neighbourhood.keptShare};
  for (const Condition& condition : question.assumptions)
    task.assumptions.push_back(translator_->addAssumption(*nodeOf(condition)));
  if (statement.objective && !question.projection && !objective_)
    objective_ = translator_->addObjective(*statement.objective, statement.maximizes);
  task.objective = objective_.value_or(View{});
  task.relaxed = variablesFor(statement, question.neighbourhood.variables.items());
  if (task.relaxed.empty() && objective_ && (question.isFree || question.threads > 1))
    task.relaxed = task.variables;
  std::erase(task.relaxed, task.objective.var);
  std::vector<VarId> projection;
  if (question.projection) projection = variablesFor(statement, *question.projection);
  chooseOrdering(statement, question, task.variables);
  if (question.projection) task.variables = std::move(projection);

  search_.grow([&](Propagation& propagation) {
    propagation.store().watchLimits(&budget.checker);
    return model.moveInto(propagation, isLast);
  });
  task.terms = model.objectiveTerms();
  if (isLast) translator_.reset();
  return task;
}

std::vector<VarId> Learner::variablesFor(const Statement& statement,
                                         const std::vector<Var>& variables) {
  std::vector<VarId> ids;
  for (const Var& x : variables) ids.push_back(variableFor(statement, x));
  return ids;
}

Facts Learner::warmStartFacts(const Statement& statement, const WarmStart& start) const {
  const std::vector<Var>& variables = start.variables.items();
  if (variables.size() != start.values.items().size())
    throw std::invalid_argument("a warm start needs one value for each variable");
  Facts wishes;
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const VarId x = statement.idOf(variables[index]);
    const Value value = start.values.items()[index];
    const auto [view, atom] = images_[x - 1];
    if (!statement.domains[x - 1].contains(value)) continue;
    wishes.push_back(atom == never ? view.equals(value) : value > view.offset ? atom : !atom);
  }
  return wishes;
}

/// One whose values are those of x, but for an offset.
VarId Learner::variableFor(const Statement& statement, const Var& x) {
  const Index place = statement.idOf(x) - 1;
  const auto [view, atom] = images_[place];
  return atom == never && !view.negated ? view.var : translator_->variableFor(place);
}

void Learner::chooseOrdering(const Statement& statement, const Question& question,
                             const std::vector<VarId>& variables) {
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
  // Activities are best placed from the left, as far as a first schedule goes.
  if (const std::vector<VarId>& starts = translator_->builder().starts();
      !given && !starts.empty()) {
    given.emplace(Brancher::earliestFirst(starts, variables));
  }
  Ordering& ordering = search_.ordering();
  if (question.isFree) {
    ordering.searchFreely(variables, std::move(given), question.seed);
  } else {
    ordering.follow(std::move(*given));
  }
  std::vector<bool> isOrdered(
      translator_->builder().starts().empty() ? 0 : translator_->builder().variables());
  for (const VarId x : translator_->builder().starts()) isOrdered[x] = true;
  for (const VarId x : translator_->builder().unorderedStarts()) isOrdered[x] = false;
  ordering.excludeFromVsids(std::move(isOrdered));
  ordering.restartAfter(question.restarts.conflictsOf);
  ordering.setWarmStart(warmStartFacts(statement, question.warmStart));
}

void Learner::read(Solution& solution) const {
  const auto valueOf = [&](VarId x) { return search_.store().minOf(x); };
  SolutionWriter::fill(solution, [&](Index place) { return images_.valueAt(place, valueOf); });
}

void Learner::read(const Incumbent& best, Solution& solution) const {
  const auto valueOf = [&](VarId x) { return best.values[x]; };
  SolutionWriter::fill(solution, [&](Index place) { return images_.valueAt(place, valueOf); });
}

}  // namespace backtrack::csp::detail
