#pragma once

#include <algorithm>
#include <backtrack/detail/governor.hpp>
#include <backtrack/detail/options.hpp>
#include <backtrack/detail/schedule/scheduled_source.hpp>
#include <backtrack/detail/search.hpp>
#include <cstdint>
#include <utility>

namespace backtrack {

/// The number of solutions: a std::uint64_t, or with options a Result of one.
template <Problem P, SearchOption<P>... Options>
  requires detail::SoundlyScheduled<P, Options...>
auto count(P model, Options&&... options) {
  if constexpr (sizeof...(Options) == 0) {
    detail::Search<P> search(std::move(model));
    detail::NoBrake brake;
    detail::NoObserver observer;
    search.advance(brake, observer);
    return search.stats().solutions;
  } else if constexpr (detail::AnyScheduled<Options...>) {
    return detail::scheduledCount(std::move(model), options...);
  } else {
    static const Interval wholeTree;
    const auto part = detail::findOption<Interval>(options...);
    const Limits limits = detail::limitsOf(options...);
    detail::Governor governor(limits, part ? *part : wholeTree);
    detail::Observers<Options...> observers(std::forward<Options>(options)...);
    detail::Search<P> search(std::move(model));
    if (governor.mayStart(search.stats())) {
      if (part) search.seek(part->from);
      search.advance(governor, observers);
    }
    return Result<std::uint64_t>{std::min(search.stats().solutions, limits.solutions),
                                 search.exhausted() ? Status::exhausted : governor.status(),
                                 search.stats()};
  }
}

}  // namespace backtrack
