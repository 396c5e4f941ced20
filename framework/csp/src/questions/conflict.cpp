#include "questions/interview.hpp"

namespace backtrack::csp::detail {

void shrinkCore(Interview& interview, Solver& solver, const std::vector<Condition>& switches,
                Indices& core) {
  // Those from `doubted` on are needed. They are on for good, and those that are dropped are off.
  std::vector<bool> isSettled(switches.size());
  const auto dropAllBut = [&](const Indices& kept) {
    std::vector<bool> isKept = isSettled;
    for (const std::size_t index : kept) isKept[index] = true;
    for (std::size_t index = 0; index < switches.size(); ++index) {
      if (isKept[index]) continue;
      solver.require(!switches[index]);
      isSettled[index] = true;
    }
  };
  dropAllBut(core);
  for (std::size_t doubted = core.size(); doubted > 0;) {
    const std::size_t tried = core[--doubted];
    const Indices others(core.begin(), core.begin() + static_cast<std::ptrdiff_t>(doubted));
    const Answer answer = interview.ask(solver, Assume{pick(switches, others)});
    if (answer.value) {
      solver.require(switches[tried]);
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
  Interview interview(question);
  return interview.resultOf<std::optional<Indices>>([&](std::optional<Indices>& core) {
    Model switched = model.withoutObjective();
    const std::vector<Condition> switches = addSwitches(switched, clues);
    Solver solver(std::move(switched));
    const Answer answer = interview.ask(solver, Assume{switches});
    if (!answer.value) shrinkCore(interview, solver, switches, core.emplace(answer.core));
  });
}

}  // namespace backtrack::csp::detail
