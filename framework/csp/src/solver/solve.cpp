#include <backtrack/csp/solve.hpp>

#include "solver/solve_call.hpp"

namespace backtrack::csp::detail {

struct Improving::Run {
  Run(const Model& model, const Question& question)
      : call(statementOf(model), question, learner, true) {}

  std::optional<Learner> learner;
  SolveCall call;
};

Improving::Improving(const Model& model, const Question& question)
    : run_(std::make_unique<Run>(model, question)) {}

Improving::~Improving() = default;

const Improving::Value* Improving::next() { return run_->call.next(); }
Status Improving::status() const { return run_->call.status(); }
SolverStats Improving::stats() const { return run_->call.stats(); }

Answer solveOnce(const Model& model, const Question& question) {
  std::optional<Learner> learner;
  return SolveCall(statementOf(model), question, learner, true).answer();
}

}  // namespace backtrack::csp::detail
