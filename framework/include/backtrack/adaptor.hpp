#pragma once

#include <backtrack/hooks.hpp>
#include <backtrack/problem.hpp>
#include <type_traits>
#include <utility>

namespace backtrack {

/// The base of every adaptor. It forwards a model's operations and hooks, so a derived class
/// writes only those that it changes. `Adaptor<P>` owns its model, and `Adaptor<P&>` borrows one.
template <class Model>
  requires HasChoices<std::remove_reference_t<Model>>
class Adaptor {
  using P = std::remove_reference_t<Model>;

 public:
  using AdaptorBase = Adaptor;

  static constexpr bool solutionsExtend = SolutionsExtend<P>;
  static constexpr bool dependsOnHistory = DependsOnHistory<P>;
  /// True where a `depthLimited` lies within.
  static constexpr bool limitsDepth = requires { requires P::limitsDepth; };
  /// True where a `checked` lies within.
  static constexpr bool isChecked = requires { requires P::isChecked; };

  Adaptor(Model model) : model_(std::forward<Model>(model)) {}

  // Two copies of an adaptor that borrows would share one model.
  Adaptor(const Adaptor&)
    requires(!std::is_reference_v<Model>)
  = default;
  Adaptor(Adaptor&&) = default;             // NOLINT(performance-noexcept-move-constructor)
  Adaptor& operator=(Adaptor&&) = default;  // NOLINT(performance-noexcept-move-constructor)
  Adaptor& operator=(const Adaptor&) = default;

  P& adapted() { return model_; }
  const P& adapted() const { return model_; }

  decltype(auto) state() const { return adapted().state(); }
  decltype(auto) choices() const { return adapted().choices(); }
  bool isSafe(const ChoiceOf<P>& choice) const { return adapted().isSafe(choice); }
  bool apply(const ChoiceOf<P>& choice) { return applyChoice(model_, choice); }
  void undo(const ChoiceOf<P>& choice)
    requires HasUndo<P>
  {
    model_.undo(choice);
  }
  bool isSolution() const { return adapted().isSolution(); }

  /// The engine leaves this alone in an adaptor that changes any operation but `state`.
  auto countBelow()
    requires CountsBelow<P>
  {
    return model_.countBelow();
  }

  std::size_t stepsIn(const ChoiceOf<P>& choice) const
    requires CountsSteps<P>
  {
    return adapted().stepsIn(choice);
  }

  bool hidSolutions() const
    requires MayHideSolutions<P>
  {
    return adapted().hidSolutions();
  }

  /// The digest of the model within. A checkpoint also samples the tree that the adaptor makes.
  std::uint64_t treeDigest() const
    requires DigestsTree<P>
  {
    return adapted().treeDigest();
  }

  void capMemory(MemoryCap cap)
    requires CapsMemory<P>
  {
    model_.capMemory(cap);
  }

  /// A limit on depth calls this once, to tell the adaptors within that it will cut paths off.
  void expectDepthLimit() {
    if constexpr (requires { model_.expectDepthLimit(); }) model_.expectDepthLimit();
  }

  /// `checked` calls this at each node. It throws if something is wrong.
  void selfCheck() const {
    if constexpr (requires { adapted().selfCheck(); }) adapted().selfCheck();
  }

  Remark describe(const ChoiceOf<P>& choice) const {
    return detail::describeChoice(adapted(), choice);
  }
  Remark whyUnsafe(const ChoiceOf<P>& choice) const {
    return detail::explainRejection(adapted(), choice);
  }
  Consequences consequences() const
    requires ExplainsConsequences<P>
  {
    return adapted().consequences();
  }
  auto draw() const
    requires DrawsState<P>
  {
    return adapted().draw();
  }

 private:
  Model model_;
};

}  // namespace backtrack
