#include <backtrack/random.hpp>
#include <numeric>

#include "questions/solver_session.hpp"

namespace backtrack::csp::detail {

// Clues leave one way just if they conflict with there being another.
Result<std::optional<Indices>> findMinimalClues(const Model& model, const std::vector<Var>& cells,
                                                const std::vector<Condition>& clues,
                                                const Question& question) {
  SolverSession session(question);
  auto result = session.resultOf<std::optional<Indices>>([&](std::optional<Indices>& kept) {
    for (const Var& cell : cells) model.nameOf(cell);  // which checks it
    Indices order(clues.size());
    std::iota(order.begin(), order.end(), 0);
    Random(question.seed).shuffle(order);
    Model withSelectors = model.withoutObjective();
    const std::vector<Condition> selectors = addSelectors(withSelectors, clues);
    const Assume all{pick(selectors, order)};
    Solver solver(std::move(withSelectors));
    const std::optional<Solution> only = session.ask(solver, all).value;
    if (!only) return;

    std::vector<Condition> differences;
    for (const Var& cell : cells) differences.push_back(cell != (*only)[Expr(cell)]);
    solver.require(anyOf(differences));
    const Answer other = session.ask(solver, all);
    if (other.value) return;
    kept.emplace();
    for (const std::size_t place : other.core) kept->push_back(order[place]);
    shrinkCore(session, solver, selectors, *kept);
  });
  if (result.value) std::ranges::sort(*result.value);
  return result;
}

}  // namespace backtrack::csp::detail
