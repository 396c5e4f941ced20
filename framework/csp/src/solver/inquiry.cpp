#include "solver/inquiry.hpp"

namespace backtrack::csp::detail {

Inquiry::Inquiry(const Statement& statement, const Question& question,
                 std::optional<Learner>& learner, bool isLast)
    : learner_(learner),
      budget_(question.limits),
      mostSolutions_(question.limits.solutions),
      hasObjective_(statement.objective && !question.projection),
      sign_(statement.maximizes ? -1 : 1),
      found_{SolutionWriter::blank(statement), 0} {
  for (const Condition& assumption : question.assumptions)
    statement.checkNested(*nodeOf(assumption));
  if (hasObjective_)
    bound_ = statement.maximizes ? -statement.objective->max : statement.objective->min;
  const auto begun = std::chrono::steady_clock::now();
  try {
    if (!learner || learner->strength() < question.strength)
      learner.emplace(statement, question.strength, budget_);
    policy_ = learner->pose(statement, question, budget_, isLast);
  } catch (const Interruption& interruption) {
    learner.reset();
    status_ = interruption.status;
  } catch (...) {
    learner.reset();
    throw;
  }
  // A lazy range may wait for its reader, and that does not count.
  Limits rest = question.limits;
  if (rest.time != Seconds::max()) rest.time -= std::chrono::steady_clock::now() - begun;
  budget_.checker = LimitChecker(rest);
}

const Scored<Solution, std::int64_t>* Inquiry::next() {
  if (status_ == Status::unfinished && budget_.spent.solutions == mostSolutions_)
    status_ = Status::solutionLimit;
  if (status_ != Status::unfinished) return nullptr;

  Search::Verdict verdict{};
  try {
    verdict = policy_->next(learner_->search(), budget_);
  } catch (...) {
    learner_.reset();
    throw;
  }
  if (hasObjective_) bound_ = std::max(bound_, policy_->bound(learner_->search()));
  if (verdict == Search::Verdict::solution) {
    learner_->read(found_.solution);
    found_.cost = hasObjective_ ? sign_ * learner_->cost() : 0;
    ++budget_.spent.solutions;
  } else {
    status_ = verdict == Search::Verdict::refuted ? Status::exhausted : budget_.status;
  }
  const Value cost = sign_ * found_.cost;
  if (budget_.spent.solutions > 0 && (status_ == Status::exhausted || bound_ > cost)) bound_ = cost;
  return verdict == Search::Verdict::solution ? &found_ : nullptr;
}

Answer Inquiry::answer() {
  if (!hasObjective_) mostSolutions_ = std::min<std::uint64_t>(mostSolutions_, 1);
  while (next() != nullptr) continue;
  Answer answer{{std::nullopt, status_, stats()}, stats()};
  if (budget_.spent.solutions > 0) {
    answer.value = std::move(found_.solution);
    answer.cost = found_.cost;
  } else if (status_ == Status::exhausted) {
    answer.core = learner_->search().core();
  }
  return answer;
}

SolverStats Inquiry::stats() const {
  SolverStats stats = budget_.spent;
  stats.bound = sign_ * bound_;
  return stats;
}

}  // namespace backtrack::csp::detail
