#pragma once

#include <backtrack/detail/run_once.hpp>
#include <backtrack/detail/schedule/scheduled_source.hpp>
#include <cstdint>
#include <utility>

namespace backtrack {

/// The number of solutions: a std::uint64_t, or with options a Result of one.
template <Problem P, SearchOption<P>... Options>
  requires detail::OptionsFit<P, Options...>
auto count(P model, Options&&... options) {
  if constexpr (sizeof...(Options) == 0) {
    P local = std::move(model);  // a parameter may live in the caller's memory
    detail::Search<P, P&> search(local);
    detail::NoBrake brake;
    detail::NoObserver observer;
    search.advance(brake, observer);
    return search.stats().solutions;
  } else if constexpr (detail::AnyScheduled<Options...>) {
    return detail::scheduledCount(std::move(model), options...);
  } else {
    detail::Search<P> search(std::move(model));
    detail::LimitBrake brake = detail::limitBrakeOf(options...);
    return detail::runOnce(search, brake, std::forward<Options>(options)...);
  }
}

}  // namespace backtrack
