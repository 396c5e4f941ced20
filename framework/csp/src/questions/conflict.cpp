#include "questions/solver_session.hpp"

namespace backtrack::csp::detail {

void shrinkCore(SolverSession& session, Solver& solver, const std::vector<Condition>& selectors,
                Indices& core) {
  // Those from `doubted` on are needed. They are on for good, and those that are dropped are off.
  std::vector<bool> isSettled(selectors.size());
  const auto dropAllBut = [&](const Indices& kept) {
    std::vector<bool> isKept = isSettled;
    for (const std::size_t index : kept) isKept[index] = true;
    for (std::size_t index = 0; index < selectors.size(); ++index) {
      if (isKept[index]) continue;
      solver.require(!selectors[index]);
      isSettled[index] = true;
    }
  };
  dropAllBut(core);
  for (std::size_t doubted = core.size(); doubted > 0;) {
    const std::size_t tried = core[--doubted];
    const Indices others(core.begin(), core.begin() + static_cast<std::ptrdiff_t>(doubted));
    const Answer answer = session.ask(solver, Assume{pick(selectors, others)});
    if (answer.value) {
      solver.require(selectors[tried]);
      isSettled[tried] = true;
      continue;
    }
    // The solver's own core often spares many more.
    Indices smaller;
    for (const std::size_t place : answer.core) smaller.push_back(others[place]);
    dropAllBut(smaller);
    smaller.insert(smaller.end(), core.begin() + static_cast<std::ptrdiff_t>(doubted) + 1,
                   core.end());
    core = std::move(smaller);
    doubted = answer.core.size();
  }
}

Result<std::optional<Indices>> findConflict(const Model& model, const std::vector<Condition>& clues,
                                            const Question& question) {
  SolverSession session(question);
  return session.resultOf<std::optional<Indices>>([&](std::optional<Indices>& core) {
    Model withSelectors = model.withoutObjective();
    const std::vector<Condition> selectors = addSelectors(withSelectors, clues);
    Solver solver(std::move(withSelectors));
    const Answer answer = session.ask(solver, Assume{selectors});
    if (!answer.value) shrinkCore(session, solver, selectors, core.emplace(answer.core));
  });
}

}  // namespace backtrack::csp::detail
