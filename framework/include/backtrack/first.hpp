#pragma once

#include <backtrack/solutions.hpp>
#include <optional>
#include <utility>

namespace backtrack {
namespace detail {

template <Source S>
Result<std::optional<typename S::Value>> firstOf(S& source) {
  if (const auto* solution = source.next()) {
    return {*solution, Status::solutionLimit, source.stats()};
  }
  return {std::nullopt, source.status(), source.stats()};
}

}  // namespace detail

/// The first solution in depth-first order: an optional state, or with options a Result of one.
template <Problem P, SearchOption<P>... Options>
  requires detail::OptionsFit<P, Options...>
auto first(P model, Options&&... options) {
  typename detail::SourceFor<P, Options...>::Type source(std::move(model),
                                                         std::forward<Options>(options)...);
  if constexpr (sizeof...(Options) == 0) {
    auto result = detail::firstOf(source);
    if (DependsOnHistory<P> && result.status == Status::memoryLimit) {
      throw MemoryLimitError("first has no answer: memory-limit");
    }
    return std::move(result.value);
  } else {
    auto result = detail::firstOf(source);
    if constexpr (detail::AnyScheduled<Options...>) source.close();
    return result;
  }
}

}  // namespace backtrack
