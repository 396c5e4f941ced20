#pragma once

#include <backtrack/detail/run_once.hpp>
#include <backtrack/solutions.hpp>
#include <concepts>
#include <functional>
#include <utility>

namespace backtrack {
namespace detail {

/// Calls `visit`, whichever it returns; false if it asks to stop.
template <class Visit, class State>
bool visitSolution(Visit& visit, const State& state) {
  if constexpr (std::same_as<std::remove_cvref_t<decltype(std::invoke(visit, state))>, bool>) {
    return std::invoke(visit, state);
  } else {
    std::invoke(visit, state);
    return true;
  }
}

/// Hands each solution to `visit` without leaving the loop.
template <Brake B, Problem P, class Visit>
struct VisitingBrake : B {
  bool mayPassSolution(const Stats& stats) {
    return visitSolution(visit, model.state()) ? B::mayPassSolution(stats)
                                               : B::stop(Status::solutionLimit);
  }
  static bool mayCountBelow(std::size_t /*depth*/) { return false; }

  const P& model;
  Visit& visit;
};

}  // namespace detail

/// Calls `visit(state)` for each solution; one that returns false stops the search. It gives the
/// number of calls: a std::uint64_t, or with options a Result of one.
template <Problem P, std::invocable<const StateOf<P>&> Visit, SearchOption<P>... Options>
  requires detail::OptionsFit<P, Options...>
auto forEach(P model, Visit&& visit, Options&&... options) {
  using namespace detail;
  if constexpr (sizeof...(Options) == 0) {
    P local = std::move(model);  // a parameter may live in the caller's memory
    Search<P, P&> search(local);
    VisitingBrake<NoBrake, P, Visit> brake{{}, search.model(), visit};
    NoObserver observer;
    search.advance(brake, observer);
    return search.stats().solutions;
  } else if constexpr (AnyScheduled<Options...>) {
    ScheduledSource<P> source(std::move(model), options...);
    std::uint64_t calls = 0;
    while (const auto* state = source.next()) {
      ++calls;
      if (!visitSolution(visit, *state)) source.close();
    }
    return Result<std::uint64_t>{calls, source.status(), source.stats()};
  } else {
    Search<P> search(std::move(model));
    VisitingBrake<LimitBrake, P, Visit> brake{limitBrakeOf(options...), search.model(), visit};
    return runOnce(search, brake, std::forward<Options>(options)...);
  }
}

}  // namespace backtrack
