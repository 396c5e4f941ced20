#pragma once

#include <backtrack/csp/fact.hpp>
#include <backtrack/scene.hpp>
#include <concepts>
#include <vector>

namespace backtrack::csp {

/// What the search that learns tells an observer. Trace and TreeRecorder take it as a Scene.
struct SolverStep : Scene {
  /// What is decided or deduced, or the alternatives of a learnt clause. It is empty if one of them
  /// is about a variable that the solver has added.
  std::vector<Fact> facts{};
};

template <class O>
concept SolverObserver = std::invocable<O&, const SolverStep&>;

}  // namespace backtrack::csp
