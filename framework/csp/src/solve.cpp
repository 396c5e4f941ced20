#include <backtrack/csp/solve.hpp>
#include <backtrack/solutions.hpp>

#include "search/solver.hpp"

namespace backtrack::csp::detail {

/// The learning search as a model for the engine's loop.
///
/// A node stands for one of the solver's levels, and offers "take another step" until the solver
/// has jumped back below it. A step that ends in such a jump is a dead end. The solver undoes its
/// own work, so `undo` only counts depth.
class Descent {
 public:
  explicit Descent(Solver& solver) : solver_(&solver) {}

  Value state() const { return solver_->cost(); }

  auto choices() const {
    return std::views::iota(std::uint64_t{0}) |
           std::views::take_while([solver = solver_, depth = depth_](std::uint64_t /*step*/) {
             return solver->status() == Status::unfinished && solver->level() >= depth;
           });
  }

  bool isSafe(std::uint64_t /*step*/) const { return true; }

  bool apply(std::uint64_t /*step*/) {
    ++depth_;
    solver_->step();
    return solver_->isAtSolution() || solver_->level() >= depth_;
  }

  void undo(std::uint64_t /*step*/) { --depth_; }
  bool isSolution() const { return solver_->isAtSolution(); }

 private:
  Solver* solver_;
  Index depth_ = 0;
};

struct Improving::Run {
  Run(const Statement& statement, const Settings& settings)
      : solver(statement, settings),
        found{SolutionWriter::blank(statement), 0},
        sign(statement.maximizes ? -1 : 1),
        mostSolutions(settings.limits.solutions) {}

  Solver solver;
  decltype(solutions(std::declval<Descent>())) costs = solutions(Descent(solver));
  Value found;
  std::int64_t sign;
  std::uint64_t mostSolutions;
  std::uint64_t count = 0;
  bool isCut = false;
};

Improving::Improving(const Model& model, const Settings& settings)
    : run_(std::make_unique<Run>(statementOf(model), settings)) {}

Improving::~Improving() = default;

const Improving::Value* Improving::next() {
  Run& run = *run_;
  run.isCut = run.count == run.mostSolutions;
  auto cost = run.costs.begin();
  if (run.isCut || cost == run.costs.end()) return nullptr;
  run.found.cost = run.sign * *cost;
  SolutionWriter::fill(run.found.solution, [&](Index place) {
    return std::as_const(run.solver).store().minOf(place + 1);
  });
  ++cost;
  ++run.count;
  return &run.found;
}

Status Improving::status() const {
  return run_->isCut ? Status::solutionLimit : run_->solver.status();
}

Stats Improving::stats() const {
  return {run_->solver.decisions(), run_->solver.decisions(), run_->count};
}

Result<std::optional<Solution>> solveWith(const Model& model, Settings settings) {
  if (!statementOf(model).objective)
    settings.limits.solutions = std::min<std::uint64_t>(settings.limits.solutions, 1);
  Improving source(model, settings);
  std::optional<Solution> best;
  while (const auto* found = source.next()) best = found->solution;
  return {std::move(best), source.status(), source.stats()};
}

}  // namespace backtrack::csp::detail
