#include "questions/solver_session.hpp"

namespace backtrack::csp::detail {

std::optional<Solution> narrowToCandidates(SolverSession& session, const Model& model,
                                           const std::vector<Var>& cells,
                                           std::vector<Domain>& left) {
  for (const Var& cell : cells) left.push_back(model.domainOf(cell));
  Solver solver(model.withoutObjective());
  std::optional<Solution> first = session.ask(solver).value;
  if (!first) {
    std::ranges::fill(left, Domain());
    return first;
  }

  // Each solution vouches for one value of every cell. The others are asked about, a run at a time.
  std::vector<Domain> doubted = left;
  const auto vouch = [&](const Solution& solution) {
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const int value = solution[cells[place]];
      if (doubted[place].contains(value)) doubted[place] = doubted[place].without(value, value);
    }
  };
  vouch(*first);
  for (std::size_t place = 0; place < cells.size(); ++place) {
    while (!doubted[place].empty()) {
      const Var& cell = cells[place];
      const auto [low, high] = doubted[place].runs().front();
      const Answer answer = session.ask(solver, Assume{{cell >= low, cell <= high}});
      if (answer.value) {
        vouch(*answer.value);
        continue;
      }
      doubted[place] = doubted[place].without(low, high);
      left[place] = left[place].without(low, high);
      // A hole would take a clause, and that costs more than it saves.
      solver.require(cell >= left[place].min() && cell <= left[place].max());
    }
  }
  return first;
}

Result<std::vector<Domain>> findCandidates(const Model& model, const std::vector<Var>& cells,
                                           const Question& question) {
  SolverSession session(question);
  return session.resultOf<std::vector<Domain>>(
      [&](std::vector<Domain>& left) { narrowToCandidates(session, model, cells, left); });
}

}  // namespace backtrack::csp::detail
