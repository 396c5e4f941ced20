#pragma once

// The functions that a user passes beside a model: keys, costs, bounds and heuristics.

#include <backtrack/hooks.hpp>
#include <compare>
#include <concepts>
#include <functional>
#include <stdexcept>
#include <type_traits>

namespace backtrack {
namespace detail {
template <class F, class P, class... Context>
concept TakesChoiceAfter =
    std::invocable<const F&, const Context&..., const Innermost<ChoiceOf<P>>&>;

template <class F, class P>
concept TakesOwnModel = std::invocable<const F&, const Innermost<P>&>;
template <class F, class P>
concept TakesOwnState = std::invocable<const F&, const StateOf<Innermost<P>>&>;

template <class F, class P>
constexpr bool takesAnAdaptor() {
  if constexpr (std::invocable<const F&, const P&> || std::same_as<P, Innermost<P>>) {
    return std::invocable<const F&, const P&>;
  } else {
    return takesAnAdaptor<F, std::remove_cvref_t<decltype(std::declval<const P&>().adapted())>>();
  }
}

/// What a node function takes: the user's own model, or else its state, or else an adaptor.
template <class F, class P>
decltype(auto) argumentFor(const P& model) {
  if constexpr (TakesOwnModel<F, P>) {
    return innermost(model);
  } else if constexpr (TakesOwnState<F, P>) {
    return innermost(model).state();
  } else if constexpr (std::invocable<const F&, const P&>) {
    return model;
  } else {
    return detail::argumentFor<F>(model.adapted());
  }
}
}  // namespace detail

/// A function of the user's own model, or else of its state, or else of an adaptor around it.
template <class F, class P>
concept NodeFunction =
    detail::TakesOwnModel<F, P> || detail::TakesOwnState<F, P> || detail::takesAnAdaptor<F, P>();

/// A function of the model and a choice, of the state and a choice, or of a choice alone.
template <class F, class P>
concept ChoiceFunction =
    detail::TakesChoiceAfter<F, P, Innermost<P>> ||
    detail::TakesChoiceAfter<F, P, StateOf<Innermost<P>>> || detail::TakesChoiceAfter<F, P>;

/// Calls the function with what it takes, however deeply the model is wrapped.
template <HasState P, NodeFunction<P> F>
auto valueAt(const F& function, const P& model) {
  return std::invoke(function, detail::argumentFor<F>(model));
}

template <HasChoices P, ChoiceFunction<P> F>
auto valueAt(const F& function, const P& model, const ChoiceOf<P>& choice) {
  if constexpr (detail::TakesChoiceAfter<F, P, Innermost<P>>) {
    return std::invoke(function, innermost(model), innermost(choice));
  } else if constexpr (detail::TakesChoiceAfter<F, P, StateOf<Innermost<P>>>) {
    return std::invoke(function, innermost(model).state(), innermost(choice));
  } else {
    return std::invoke(function, innermost(choice));
  }
}

/// Gives the value back, unless it is or holds a NaN. Every comparison with a NaN is false, so a
/// search would go wrong in silence. `what` names the value in the std::domain_error.
template <class T>
T refuseNan(T value, const char* what) {
  if constexpr (requires {
                  { value <=> value } -> std::same_as<std::partial_ordering>;
                }) {
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN is unordered with itself
    if (!std::is_eq(value <=> value)) throw std::domain_error(printing::concat(what, " is NaN"));
  }
  return value;
}

}  // namespace backtrack
