#pragma once

#include <algorithm>
#include <backtrack/node_function.hpp>
#include <cstdint>

namespace backtrack {
namespace detail {
struct NoHeuristic {
  template <class P>
  std::size_t operator()(const P& /*model*/) const {
    return 0;
  }
};
}  // namespace detail

/// `steps(model)` is a lower bound on the choices, or the cost, that a solution still needs.
template <class F = detail::NoHeuristic>
struct Heuristic {
  F steps;

  /// Its value, of any numeric type, as a count that is safe to add a depth to.
  template <HasState P>
    requires NodeFunction<F, P>
  std::uint64_t wholeStepsAt(const P& model) const {
    const auto value = refuseNan(static_cast<double>(valueAt(steps, model)), "the heuristic");
    return static_cast<std::uint64_t>(std::clamp(value, 0.0, 1e18));
  }
};
template <class F>
Heuristic(F) -> Heuristic<F>;

}  // namespace backtrack
