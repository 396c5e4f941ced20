#pragma once

#include <backtrack/detail/probes.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/observer.hpp>

namespace backtrack::detail {

/// A Step with the model's type erased, so that the observers that show it are compiled once.
class ShownStep {
 public:
  ShownStep(Event happened, std::size_t atDepth) : event(happened), depth(atDepth) {}
  virtual ~ShownStep() = default;

  // Of the choice that is tested.
  virtual Remark choice() const = 0;
  virtual Remark whyUnsafe() const = 0;
  virtual std::size_t stepsInChoice() const = 0;

  // Of the node.
  virtual std::string stateText() const = 0;
  virtual Drawing drawing() const = 0;
  virtual Consequences consequences() const = 0;
  virtual std::optional<std::uint64_t> choices() const = 0;
  virtual std::optional<std::uint64_t> counted() const = 0;

  // Of the model.
  virtual bool solutionsExtend() const = 0;
  virtual bool hidSolutions() const = 0;
  virtual std::vector<std::string> advice() const = 0;

  Event event;
  std::size_t depth;
};

template <Problem P>
class ShownStepOf final : public ShownStep {
 public:
  explicit ShownStepOf(const Step<P>& step)
      : ShownStep(step.event, step.depth), model_(step.model), choice_(step.choice) {}

  Remark choice() const override { return describeChoice(model_, *choice_); }
  Remark whyUnsafe() const override { return explainRejection(model_, *choice_); }
  std::size_t stepsInChoice() const override { return stepsOfChoice(model_, *choice_); }

  std::string stateText() const override { return valueText(innermost(model_).state()); }
  Drawing drawing() const override { return drawState(model_); }
  Consequences consequences() const override { return detail::consequencesOf(model_); }
  std::optional<std::uint64_t> choices() const override { return numberOfChoices(model_); }
  std::optional<std::uint64_t> counted() const override { return countAgain(model_); }

  bool solutionsExtend() const override { return SolutionsExtend<P>; }
  bool hidSolutions() const override {
    if constexpr (MayHideSolutions<P>) {
      return model_.hidSolutions();
    } else {
      return false;
    }
  }
  std::vector<std::string> advice() const override { return adviceOnHooks<Innermost<P>>(); }

 private:
  const P& model_;
  const ChoiceOf<P>* choice_;
};

}  // namespace backtrack::detail
