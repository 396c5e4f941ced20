#include <backtrack/csp/solver.hpp>

#include "solver/solve_call.hpp"

namespace backtrack::csp {

struct Solver::State {
  /// Whether the last answer is one to this question too, so that there is no search to do.
  bool lastStillAnswers(const detail::Question& question) {
    if (!last || question.strategy || !question.warmStart.variables.items().empty() ||
        question.onProgress.callback || question.seed != lastSeed || question.limits.solutions == 0)
      return false;
    const auto holds = [&](const Condition& condition) { return (*last->value)[condition]; };
    for (const Condition& assumption : question.assumptions)
      statementOf(model).checkNested(*nodeOf(assumption));
    if (!std::ranges::all_of(rulesSinceLast, holds)) last.reset();
    rulesSinceLast.clear();
    return last && std::ranges::all_of(question.assumptions, holds);
  }

  Model model;
  std::optional<detail::Learner> learner{};  // made by the first question, within its limits
  /// A solution. With an objective it is the best, whatever is assumed.
  std::optional<Answer> last{};
  std::uint64_t lastSeed = 0;
  std::vector<Condition> rulesSinceLast{};
};

Solver::Solver(Model model) : state_(std::make_unique<State>(State{std::move(model)})) {}
Solver::Solver(const Solver& other) : state_(std::make_unique<State>(*other.state_)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solver& Solver::operator=(Solver other) noexcept {
  state_.swap(other.state_);
  return *this;
}

void Solver::require(const Condition& condition, std::string name) {
  state_->model.require(condition, std::move(name));
  if (state_->last) state_->rulesSinceLast.push_back(condition);
}

Answer Solver::answer(const detail::Question& question) {
  State& state = *state_;
  if (state.lastStillAnswers(question)) return *state.last;

  const detail::Statement& statement = statementOf(state.model);
  Answer answer = detail::SolveCall(statement, question, state.learner, false).answer();
  const bool isBest = answer.status == Status::exhausted && question.assumptions.empty();
  if (answer.value && (!statement.objective || isBest)) {
    state.last = {
        {answer.value, answer.status, {.solutions = 1}}, {.bound = answer.bound}, answer.cost};
    state.lastSeed = question.seed;
    state.rulesSinceLast.clear();
  }
  return answer;
}

}  // namespace backtrack::csp
