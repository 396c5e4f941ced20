#pragma once

#include <backtrack/hooks.hpp>
#include <backtrack/problem.hpp>
#include <functional>
#include <utility>

namespace backtrack::detail {

/// Forwards a Problem and its hooks; an adaptor overrides what it changes. `countBelow` is left
/// out, because it would count the inner tree.
template <Problem P>
class Adaptor {
 public:
  static constexpr bool solutionsExtend = SolutionsExtend<P>;
  static constexpr bool dependsOnHistory = DependsOnHistory<P>;
  static constexpr bool limitsDepth = requires { requires P::limitsDepth; };

  explicit Adaptor(P&& model) : inner_(std::move(model)) {}

  decltype(auto) state() const { return inner_.state(); }
  decltype(auto) choices() const { return inner_.choices(); }
  bool isSafe(const ChoiceOf<P>& choice) const { return inner_.isSafe(choice); }
  bool apply(const ChoiceOf<P>& choice) { return applyChoice(inner_, choice); }
  void undo(const ChoiceOf<P>& choice) { inner_.undo(choice); }
  bool isSolution() const { return inner_.isSolution(); }

  Remark describe(const ChoiceOf<P>& choice) const { return describeChoice(inner_, choice); }
  Remark whyUnsafe(const ChoiceOf<P>& choice) const { return explainRejection(inner_, choice); }
  auto draw() const
    requires DrawsState<P>
  {
    return inner_.draw();
  }

  /// Tells the adaptors within that paths will be cut off at some depth.
  void expectDepthLimit() {
    if constexpr (requires { inner_.expectDepthLimit(); }) inner_.expectDepthLimit();
  }

  const P& adapted() const { return inner_; }

 protected:
  P inner_;
};

/// A function of the user's own model, or else of its state.
template <class F, class P>
concept NodeFunction = std::invocable<const F&, const Innermost<P>&> ||
                       std::invocable<const F&, const StateOf<Innermost<P>>&>;

template <Problem P, NodeFunction<P> F>
auto evaluate(const F& function, const P& model) {
  if constexpr (std::invocable<const F&, const Innermost<P>&>) {
    return std::invoke(function, innermost(model));
  } else {
    return std::invoke(function, innermost(model).state());
  }
}

template <class F, class P>
using ValueOf = decltype(evaluate(std::declval<const F&>(), std::declval<const P&>()));

}  // namespace backtrack::detail
