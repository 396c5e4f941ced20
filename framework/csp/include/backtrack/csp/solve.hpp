#pragma once

// Search that learns from its dead ends. Its order may change from release to release.

#include <backtrack/csp/answer.hpp>
#include <backtrack/csp/model.hpp>
#include <backtrack/csp/options.hpp>
#include <backtrack/optimize.hpp>
#include <backtrack/solution_view.hpp>
#include <cstdint>
#include <memory>

namespace backtrack::csp {

namespace detail {

/// The source of the range that `improving` gives.
class Improving {
 public:
  using Value = Scored<Solution, std::int64_t>;

  Improving(const Model& model, const Question& question);
  ~Improving();

  const Value* next();
  Status status() const;
  SolverStats stats() const;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

/// The source of the range that `enumerate` gives.
class Enumerating : public Improving {
 public:
  using Value = Solution;
  using Improving::Improving;

  const Solution* next() {
    const auto* found = Improving::next();
    return found ? &found->solution : nullptr;
  }
};

Answer solveOnce(const Model& model, const Question& question);
Answer visitAll(const Model& model, const Question& question,
                const std::function<bool(const Solution&)>& visit);

}  // namespace detail

/// One solution, or with an objective the best. The status `exhausted` proves that there is none,
/// or that this is the best. The nodes in `stats` and in Limits are decisions.
template <SolveOption... Options>
Answer solve(const Model& model, const Options&... options) {
  return detail::solveOnce(model, detail::Question(options...));
}

/// The same search, of which the observer is told step by step. It throws std::invalid_argument for
/// more than one thread.
template <SolverObserver O, SolveOption... Options>
Answer solve(const Model& model, O&& observer, const Options&... options) {
  detail::Question question(options...);
  question.watch(observer);
  return detail::solveOnce(model, question);
}

/// A lazy range of solutions with their costs, each better than the last. Without an objective
/// every cost is 0, so it has one at most.
template <SolveOption... Options>
SolutionView<detail::Improving> improving(const Model& model, const Options&... options) {
  return SolutionView<detail::Improving>(std::in_place, model, detail::Question(options...));
}

/// A lazy range with one solution for each way to give values to `variables`. It ignores the
/// objective.
template <SolveOption... Options>
SolutionView<detail::Enumerating> enumerate(const Model& model, const List<Var>& variables,
                                            const Options&... options) {
  static_assert(detail::timesGiven<Threads, Options...> == 0,
                "to list on threads, call csp::forEach");
  detail::Question question(options...);
  question.projection = variables.items();
  return SolutionView<detail::Enumerating>(std::in_place, model, question);
}

/// Visits the solutions that `enumerate` gives, until `visit` says false. With Threads they come in
/// no fixed order and on any thread, but one at a time. The answer's value is empty.
template <SolveOption... Options>
Answer forEach(const Model& model, const List<Var>& variables,
               const std::function<bool(const Solution&)>& visit, const Options&... options) {
  detail::Question question(options...);
  question.projection = variables.items();
  return detail::visitAll(model, question, visit);
}

/// The same with an observer, as in `solve`.
template <SolverObserver O, SolveOption... Options>
Answer forEach(const Model& model, const List<Var>& variables,
               const std::function<bool(const Solution&)>& visit, O&& observer,
               const Options&... options) {
  detail::Question question(options...);
  question.projection = variables.items();
  question.watch(observer);
  return detail::visitAll(model, question, visit);
}

}  // namespace backtrack::csp
