#pragma once

#include <backtrack/adaptor.hpp>
#include <backtrack/heuristic.hpp>
#include <backtrack/random.hpp>
#include <cstddef>

namespace backtrack {
namespace detail {

template <Problem P, NodeFunction<P> H>
class DepthLimited : public Adaptor<P> {
 public:
  static constexpr bool limitsDepth = true;

  DepthLimited(P&& model, std::size_t limit, H heuristic)
      : Adaptor<P>(std::move(model)), stepsLeft_(limit), heuristic_{std::move(heuristic)} {
    this->expectDepthLimit();
  }

  bool isSafe(const ChoiceOf<P>& choice) const {
    if (fits(choice)) return Adaptor<P>::isSafe(choice);
    cut_ = cut_ || Adaptor<P>::isSafe(choice);
    return false;
  }

  bool apply(const ChoiceOf<P>& choice) {
    stepsLeft_ -= stepsOfChoice(this->adapted(), choice);
    if (!Adaptor<P>::apply(choice)) {
      heuristicFailedLast_ = false;
      return false;
    }
    if (heuristic_.wholeStepsAt(this->adapted()) <= stepsLeft_) return true;
    cut_ = heuristicFailedLast_ = true;
    return false;
  }

  void undo(const ChoiceOf<P>& choice) {
    Adaptor<P>::undo(choice);
    stepsLeft_ += stepsOfChoice(this->adapted(), choice);
  }

  bool hidSolutions() const {
    if constexpr (MayHideSolutions<P>) return cut_ || Adaptor<P>::hidSolutions();
    return cut_;
  }

  /// The limit may lie deeper than any sample of the tree goes.
  std::uint64_t treeDigest() const {
    return Random::derive(treeDigestOf(this->adapted()), stepsLeft_);
  }

  Remark whyUnsafe(const ChoiceOf<P>& choice) const {
    return fits(choice) ? Adaptor<P>::whyUnsafe(choice) : Remark{"at the depth limit"};
  }

  Consequences consequences() const {
    Consequences all = consequencesOf(this->adapted());
    // A state that the model itself refused may have no heuristic.
    const std::uint64_t needed =
        heuristicFailedLast_ ? heuristic_.wholeStepsAt(this->adapted()) : 0;
    if (needed <= stepsLeft_) return all;
    all.failure.push_back(
        {printing::concat("the steps still needed, at least ", needed,
                          ", are more than the depth limit leaves (", stepsLeft_, ")")});
    return all;
  }

 private:
  bool fits(const ChoiceOf<P>& choice) const {
    return stepsOfChoice(this->adapted(), choice) <= stepsLeft_;
  }

  std::size_t stepsLeft_;
  Heuristic<H> heuristic_;
  mutable bool cut_ = false;
  bool heuristicFailedLast_ = false;
};

}  // namespace detail

/// Keeps the solutions at most `limit` steps deep. `heuristic(model)`, a lower bound on the steps
/// still needed, cuts hopeless paths sooner.
template <Problem P, NodeFunction<P> H = decltype(Heuristic<>::steps)>
auto depthLimited(P model, std::size_t limit, H heuristic = {}) {
  return detail::DepthLimited<P, H>(std::move(model), limit, std::move(heuristic));
}

template <Problem P, NodeFunction<P> H>
auto depthLimited(P model, std::size_t limit, Heuristic<H> heuristic) {
  return detail::DepthLimited<P, H>(std::move(model), limit, std::move(heuristic.steps));
}

}  // namespace backtrack
