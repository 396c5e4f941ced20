#include <backtrack/csp/solve.hpp>

#include "solver/inquiry.hpp"

namespace backtrack::csp::detail {

struct Improving::Run {
  Run(const Model& model, const Question& question)
      : inquiry(statementOf(model), question, learner, true) {}

  std::optional<Learner> learner;
  Inquiry inquiry;
};

Improving::Improving(const Model& model, const Question& question)
    : run_(std::make_unique<Run>(model, question)) {}

Improving::~Improving() = default;

const Improving::Value* Improving::next() { return run_->inquiry.next(); }
Status Improving::status() const { return run_->inquiry.status(); }
SolverStats Improving::stats() const { return run_->inquiry.stats(); }

Answer solveOnce(const Model& model, const Question& question) {
  std::optional<Learner> learner;
  return Inquiry(statementOf(model), question, learner, true).answer();
}

}  // namespace backtrack::csp::detail
