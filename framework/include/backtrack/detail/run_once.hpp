#pragma once

#include <algorithm>
#include <backtrack/detail/limit_brake.hpp>
#include <backtrack/detail/options.hpp>
#include <backtrack/detail/search.hpp>
#include <utility>

namespace backtrack::detail {

template <class... Options>
LimitBrake limitBrakeOf(const Options&... options) {
  if constexpr (HasOption<Interval, Options...>) {
    return {limitsOf(options...), *findOption<Interval>(options...)};
  } else {
    return LimitBrake(limitsOf(options...));
  }
}

/// Searches from the start of the options' Interval until the brake stops it.
template <Problem P, Brake B, class... Options>
Result<std::uint64_t> runOnce(Search<P>& search, B& brake, Options&&... options) {
  passMemoryCap(search.model(), options...);
  if (brake.mayStart(search.stats())) {
    if constexpr (HasOption<Interval, Options...>) {
      search.seek(findOption<Interval>(options...)->from);
    }
    Observers<Options...> observers(std::forward<Options>(options)...);
    advanceWithinMemory(search, brake, observers);
  }
  return {std::min(search.stats().solutions, brake.mostSolutions()),
          search.exhausted() ? Status::exhausted : brake.status(), search.stats()};
}

}  // namespace backtrack::detail
