#pragma once

#include <backtrack/csp/questions.hpp>
#include <backtrack/scene.hpp>
#include <memory>

namespace backtrack::csp {

/// Turns the steps of `deductions` into scenes for a TreeRecorder, each with the picture as it then
/// stands. The model must outlive it, and a scene lasts until the next is made.
class Walkthrough {
 public:
  explicit Walkthrough(const Model& model);
  ~Walkthrough();

  Scene start() const;
  Scene next(const Deduction& step);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace backtrack::csp
