#include "solver/solve_call.hpp"

namespace backtrack::csp::detail {

SolveCall::SolveCall(const Statement& statement, const Question& question,
                     std::optional<Learner>& learner, bool isLast)
    : learner_(learner),
      onProgress_(question.onProgress),
      budget_(question.limits),
      mostSolutions_(question.limits.solutions),
      hasObjective_(statement.objective && !question.projection),
      sign_(statement.maximizes ? -1 : 1),
      found_{SolutionWriter::blank(statement), 0} {
  for (const Condition& assumption : question.assumptions)
    statement.checkNested(*nodeOf(assumption));
  if (hasObjective_)
    bound_ = statement.maximizes ? -statement.objective->max : statement.objective->min;
  const Deadline deadline(question.limits);
  if (question.observer) glossary_ = std::make_unique<Glossary>(Glossary{statement});
  try {
    if (!learner || learner->strength() < question.strength)
      learner.emplace(statement, question.strength, budget_, glossary_.get());
    if (question.observer)
      commentator_ = std::make_unique<Commentator>(*glossary_, question.observer, *learner);
    SearchTask task = learner->prepareTask(statement, question, budget_, isLast);
    if (question.projection) {
      listing_.emplace(std::move(task.assumptions), task.variables);
    } else {
      portfolio_.emplace(learner->search(), std::move(task));
    }
  } catch (const Interruption& interruption) {
    learner.reset();
    status_ = interruption.status;
  } catch (...) {
    learner.reset();
    throw;
  }
  // A lazy range may wait for its reader, and that does not count.
  limits_ = deadline.left();
  budget_.checker = LimitChecker(limits_);
}

const Scored<Solution, std::int64_t>* SolveCall::next() {
  if (status_ != Status::unfinished) return nullptr;
  if (!deadline_) deadline_.emplace(limits_);
  Search::Verdict verdict = Search::Verdict::unknown;
  while (verdict == Search::Verdict::unknown && status_ == Status::unfinished) {
    status_ = budget_.spent.solutions == mostSolutions_ ? Status::solutionLimit : budget_.status;
    if (status_ == Status::unfinished) verdict = advance();
    if (verdict == Search::Verdict::refuted) status_ = Status::exhausted;
    const Value cost = sign_ * found_.cost;
    if (budget_.spent.solutions > 0 && (status_ == Status::exhausted || bound_ > cost))
      bound_ = cost;
    if (commentator_) {
      if (verdict == Search::Verdict::solution)
        commentator_->noteSolution(found_.solution, hasObjective_ ? &found_.cost : nullptr);
      if (status_ != Status::unfinished)
        commentator_->noteEnd(status_, budget_.spent, hasObjective_);
    }
    if (onProgress_.callback) report(status_ != Status::unfinished);
  }
  return verdict == Search::Verdict::solution ? &found_ : nullptr;
}

/// Searches until there is a solution, or for a while.
Search::Verdict SolveCall::advance() try {
  constexpr std::uint64_t workBetweenReports = 3'000'000;
  budget_.pauseAt = learner_->search().store().work() + workBetweenReports;
  const Search::Verdict verdict = portfolio_ ? portfolio_->next(budget_, *deadline_)
                                             : listing_->next(learner_->search(), budget_);
  if (hasObjective_) bound_ = std::max(bound_, portfolio_->bound());
  if (verdict != Search::Verdict::solution) return verdict;
  ++budget_.spent.solutions;
  portfolio_ ? learner_->read(portfolio_->best(), found_.solution)
             : learner_->read(found_.solution);
  if (hasObjective_) found_.cost = sign_ * portfolio_->best().cost;
  return verdict;
} catch (...) {
  learner_.reset();
  throw;
}

void SolveCall::report(bool isLast) {
  const Seconds elapsed = std::chrono::steady_clock::now() - begun_;
  if (!isLast && elapsed - reportedAt_ < onProgress_.interval) return;
  reportedAt_ = elapsed;
  const std::uint64_t solutions = budget_.spent.solutions;
  Progress progress{.solutions = solutions,
                    .solutionsPerSecond = static_cast<double>(solutions) / elapsed.count(),
                    .elapsed = elapsed,
                    .conflicts = budget_.spent.conflicts};
  if (hasObjective_) progress.bound = sign_ * bound_;
  if (hasObjective_ && solutions > 0) progress.cost = found_.cost;
  onProgress_.callback(progress);
}

Answer SolveCall::answer() {
  if (!hasObjective_) mostSolutions_ = std::min<std::uint64_t>(mostSolutions_, 1);
  while (next() != nullptr) continue;
  Answer answer{{std::nullopt, status_, stats()}, stats()};
  if (budget_.spent.solutions > 0) {
    answer.value = std::move(found_.solution);
    answer.cost = found_.cost;
  } else if (status_ == Status::exhausted) {
    answer.core = portfolio_->core();
  }
  return answer;
}

SolverStats SolveCall::stats() const {
  SolverStats stats = budget_.spent;
  stats.bound = sign_ * bound_;
  return stats;
}

}  // namespace backtrack::csp::detail
