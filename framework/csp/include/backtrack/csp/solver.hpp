#pragma once

#include <backtrack/csp/answer.hpp>
#include <backtrack/csp/model.hpp>
#include <backtrack/csp/options.hpp>
#include <memory>
#include <string>

namespace backtrack::csp {

/// Answers one question after another about a model, and keeps what it learns from each. A copy
/// knows all that the original did, and goes its own way.
class Solver {
 public:
  explicit Solver(Model model);
  Solver(const Solver& other);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver other) noexcept;
  ~Solver();

  /// Adds a rule on the model's variables, for all later calls. It throws as Model::require does.
  void require(const Condition& condition, std::string name = {});

  /// As `csp::solve`. The statistics are those of this call.
  template <SolveOption... Options>
  Answer solve(const Options&... options) {
    return answer(detail::Question(options...));
  }

 private:
  Answer answer(const detail::Question& question);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace backtrack::csp
