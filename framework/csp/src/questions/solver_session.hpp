#pragma once

#include <backtrack/csp/questions.hpp>
#include <backtrack/csp/solver.hpp>
#include <backtrack/limit_checker.hpp>
#include <chrono>

namespace backtrack::csp::detail {

/// Many calls of solvers that share one set of limits. Only the time within it counts, since a lazy
/// range may wait for its reader.
class SolverSession {
 public:
  /// What `ask` throws at a limit.
  struct Stopped {};

  explicit SolverSession(const Question& question)
      : limits_(question.limits), seed_{question.seed} {}

  template <SolveOption... Options>
  Answer ask(Solver& solver, const Options&... options) {
    Limits rest{.nodes = limits_.nodes - stats_.nodes, .time = limits_.time, .stop = limits_.stop};
    if (rest.time != Seconds::max()) rest.time -= std::chrono::steady_clock::now() - start_;
    status_ = LimitChecker(rest).check();
    if (status_ != Status::unfinished) throw Stopped{};
    Answer answer = solver.solve(rest, seed_, options...);
    stats_ += answer.stats;
    ++calls_;
    if (answer.value || answer.status == Status::exhausted) return answer;
    status_ = answer.status;
    throw Stopped{};
  }

  /// Does some work that asks. It gives `exhausted`, or the limit that ended the work.
  template <std::invocable Work>
  Status run(Work work) {
    start_ = std::chrono::steady_clock::now() - spent_;
    try {
      work();
    } catch (const Stopped&) {
      return status_;
    }
    spent_ = std::chrono::steady_clock::now() - start_;
    return Status::exhausted;
  }

  /// The result that `work(value)` has left, at its end or at a limit.
  template <std::default_initializable T, std::invocable<T&> Work>
  Result<T> resultOf(Work work) {
    Result<T> result;
    result.status = run([&] { work(result.value); });
    result.stats = stats_;
    return result;
  }

  const Stats& stats() const { return stats_; }
  std::uint64_t calls() const { return calls_; }

 private:
  Limits limits_;
  Seed seed_;
  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::duration spent_{};
  Status status_ = Status::unfinished;
  Stats stats_;
  std::uint64_t calls_ = 0;
};

/// For each condition, a *selector*: a new Boolean that implies it, and so turns it on.
inline std::vector<Condition> addSelectors(Model& model, const std::vector<Condition>& conditions) {
  for (const Condition& condition : conditions) model.variablesOf(condition);  // which checks it
  std::vector<Condition> selectors;
  for (const Condition& condition : conditions)
    model.require(implies(selectors.emplace_back(model.boolean()), condition));
  return selectors;
}

inline std::vector<Condition> pick(const std::vector<Condition>& conditions,
                                   const Indices& places) {
  std::vector<Condition> picked;
  for (const std::size_t place : places) picked.push_back(conditions[place]);
  return picked;
}

/// Narrows `left` to the values that some solution has, and gives one of those solutions.
std::optional<Solution> narrowToCandidates(SolverSession& session, const Model& model,
                                           const std::vector<Var>& cells,
                                           std::vector<Domain>& left);

/// `core` is a list of selectors that cannot all be on. This takes out each that can be spared,
/// trying them from the last, so that it is true whenever a limit comes. It leaves the solver fit
/// for nothing else.
void shrinkCore(SolverSession& session, Solver& solver, const std::vector<Condition>& selectors,
                Indices& core);

}  // namespace backtrack::csp::detail
