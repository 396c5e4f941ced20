#pragma once

#include <backtrack/detail/options.hpp>
#include <backtrack/detail/schedule/scheduled_source.hpp>
#include <backtrack/detail/sequential_source.hpp>
#include <backtrack/solution_view.hpp>
#include <utility>

namespace backtrack {
namespace detail {
template <Problem P, class... Options>
struct SourceFor {
  using Type = SequentialSource<P, Options...>;
};

template <Problem P, class... Options>
  requires AnyScheduled<Options...>
struct SourceFor<P, Options...> {
  using Type = ScheduledSource<P>;
};
}  // namespace detail

/// The solutions in depth-first order, each searched for only when it is asked for.
template <Problem P, SearchOption<P>... Options>
  requires detail::OptionsFit<P, Options...>
auto solutions(P model, Options&&... options) {
  using Source = typename detail::SourceFor<P, Options...>::Type;
  return SolutionView<Source>(std::in_place, std::move(model), std::forward<Options>(options)...);
}

}  // namespace backtrack
