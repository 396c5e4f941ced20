#pragma once

#include <algorithm>
#include <backtrack/detail/shown_step.hpp>
#include <backtrack/scene.hpp>
#include <ostream>
#include <string>
#include <vector>

namespace backtrack {

/// An observer that writes an indented log of try, reject, apply, solution and undo, with the
/// consequences of each choice.
class Trace {
 public:
  explicit Trace(std::ostream& out) : out_(&out) {}

  template <Problem P>
  void operator()(const Step<P>& step) {
    write(detail::ShownStepOf<P>(step));
  }

  /// A line for each scene, indented by its level.
  void operator()(const Scene& scene) {
    const Remark& remark = scene.remark;
    line(scene.level - (scene.kind == Scene::Kind::decide ? 1 : 0),
         printing::concat(toString(scene.kind), ": ", remark.text, remark.detail));
  }

 private:
  BACKTRACK_NEVER_INLINE void write(const detail::ShownStep& step) {
    switch (step.event) {
      case Event::reject: reject(step.depth, step.choice().text, step.whyUnsafe().text); break;
      case Event::accept:
        applied_.resize(step.depth, "a replayed choice");
        applied_.push_back(step.choice().text);
        line(step.depth, "try " + applied_.back());
        line(step.depth, "apply " + applied_.back());
        break;
      case Event::solution: solution(step.depth, step.stateText()); break;
      case Event::fail:
        if (!explained_) line(step.depth, "dead end: apply returned false");
        break;
      case Event::counted: line(step.depth, "counted below"); break;
      case Event::leave:
        if (step.depth == 0) break;
        applied_.resize(step.depth, "a replayed choice");
        line(step.depth - 1, "undo " + applied_.back());
        break;
      case Event::enter: explain(step.depth, step.consequences()); break;
    }
  }

  void explain(std::size_t depth, const Consequences& consequences) {
    const auto figure = [&](const char* name, const std::string& value) {
      if (!value.empty()) line(depth, printing::concat("=> ", name, ": ", value));
    };
    for (const Remark& remark : consequences.forced) line(depth, "=> " + remark.text);
    if (consequences.subproblem != 0) figure("subproblem", std::to_string(consequences.subproblem));
    figure("solutions below", consequences.solutionsBelow);
    figure("cost", consequences.cost);
    figure("bound", consequences.bound);
    const std::vector<Remark>& failure = consequences.failure;
    for (const Remark& remark : failure) {
      line(depth, (&remark == &failure.back() ? "dead end: " : "reason: ") + remark.text);
    }
    explained_ = !failure.empty();
  }

  void solution(std::size_t depth, const std::string& state) {
    line(depth, state.empty() || state == "?" ? "solution" : "solution " + state);
  }

  void reject(std::size_t depth, const std::string& choice, const std::string& reason) {
    line(depth, "try " + choice);
    line(depth, "reject " + choice + (reason.empty() ? "" : ": " + reason));
  }

  void line(std::size_t depth, std::string text) {
    std::replace(text.begin(), text.end(), '\n', ' ');
    *out_ << std::string(2 * depth, ' ').append(text).append("\n");
  }

  std::ostream* out_;
  std::vector<std::string> applied_;
  bool explained_ = false;  // the model has said why the current node fails
};

}  // namespace backtrack
