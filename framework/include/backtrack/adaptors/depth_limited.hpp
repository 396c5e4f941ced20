#pragma once

#include <algorithm>
#include <backtrack/detail/adaptor.hpp>
#include <cstddef>
#include <cstdint>

namespace backtrack {
namespace detail {

struct NoHeuristic {
  template <class P>
  std::size_t operator()(const P& /*model*/) const {
    return 0;
  }
};

/// A heuristic's value, of any numeric type, as a count that is safe to add a depth to.
template <Problem P, NodeFunction<P> H>
std::uint64_t stepsNeeded(const H& heuristic, const P& model) {
  const auto steps = static_cast<double>(evaluate(heuristic, model));
  return steps > 0 ? static_cast<std::uint64_t>(std::min(steps, 1e18)) : 0;
}

template <Problem P, NodeFunction<P> H>
class DepthLimited : public Adaptor<P> {
 public:
  static constexpr bool limitsDepth = true;

  DepthLimited(P&& model, std::size_t limit, H heuristic)
      : Adaptor<P>(std::move(model)), limit_(limit), heuristic_(std::move(heuristic)) {
    this->expectDepthLimit();
  }

  bool isSafe(const ChoiceOf<P>& choice) const {
    return depth_ < limit_ && this->inner_.isSafe(choice);
  }

  bool apply(const ChoiceOf<P>& choice) {
    ++depth_;
    return applyChoice(this->inner_, choice) &&
           stepsNeeded(heuristic_, this->inner_) <= limit_ - depth_;
  }

  void undo(const ChoiceOf<P>& choice) {
    this->inner_.undo(choice);
    --depth_;
  }

  Remark whyUnsafe(const ChoiceOf<P>& choice) const {
    return depth_ < limit_ ? explainRejection(this->inner_, choice) : Remark{"at the depth limit"};
  }

 private:
  std::size_t depth_ = 0;
  std::size_t limit_;
  H heuristic_;
};

}  // namespace detail

/// Keeps the solutions at most `limit` choices deep. `heuristic(model)`, a lower bound on the
/// choices still needed, cuts hopeless paths sooner.
template <Problem P, detail::NodeFunction<P> H = detail::NoHeuristic>
auto depthLimited(P model, std::size_t limit, H heuristic = {}) {
  return detail::DepthLimited<P, H>(std::move(model), limit, std::move(heuristic));
}

}  // namespace backtrack
