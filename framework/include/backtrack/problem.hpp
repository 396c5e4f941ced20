#pragma once

// The Problem concept, one small concept for each operation so that an error names what is missing.

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <range/v3/range/concepts.hpp>
#include <ranges>
#include <type_traits>
#include <utility>

namespace backtrack {

template <class P>
using StateOf = std::remove_cvref_t<decltype(std::declval<const P&>().state())>;
template <class P>
using ChoicesOf = decltype(std::declval<const P&>().choices());
template <class P>
using ChoiceOf = std::ranges::range_value_t<ChoicesOf<P>>;

namespace detail {
template <class T, class... Candidates>
concept OneOf = (std::same_as<T, Candidates> || ...);

template <class T>
concept RefersElsewhere =
    std::is_pointer_v<T> || std::ranges::borrowed_range<T> || std::ranges::view<T> ||
    ranges::enable_view<T> || !std::same_as<T, std::unwrap_reference_t<T>>;
}  // namespace detail

template <class P>
concept HasState = requires(const P& model) { model.state(); };

/// A copy of a solution must outlive the search, which a span or a string view would not.
template <class P>
concept StateOwnsItsData = !detail::RefersElsewhere<StateOf<P>>;

/// A built-in array cannot be copied out as a solution; a std::array can.
template <class P>
concept StateIsNoBuiltInArray = !std::is_array_v<StateOf<P>>;

template <class P>
concept HasChoices = requires(const P& model) {
  { model.choices() } -> std::ranges::input_range;
};

template <class P>
concept HasIsSafe = requires(const P& model, const ChoiceOf<P>& choice) {
  { model.isSafe(choice) } -> std::convertible_to<bool>;
};

template <class P>
concept HasApply = requires(P& model, const ChoiceOf<P>& choice) {
  { model.apply(choice) } -> detail::OneOf<void, bool>;
};

template <class P>
concept HasUndo = requires(P& model, const ChoiceOf<P>& choice) { model.undo(choice); };

template <class P>
concept HasIsSolution = requires(const P& model) {
  { model.isSolution() } -> std::convertible_to<bool>;
};

/// A puzzle, told as a tree of partial solutions.
template <class P>
concept Problem =
    HasState<P> && StateOwnsItsData<P> && StateIsNoBuiltInArray<P> && HasChoices<P> &&
    HasIsSafe<P> && HasApply<P> && HasUndo<P> && HasIsSolution<P> && std::move_constructible<P>;

/// With `static constexpr bool solutionsExtend = true;` the search goes on below a solution.
template <class P>
concept SolutionsExtend = requires { requires P::solutionsExtend; };

/// The model can count the solutions below some nodes by itself, in about 10 ms.
template <class P>
concept CountsBelow = requires(P& model) {
  { model.countBelow() } -> std::same_as<std::optional<std::uint64_t>>;
};

/// With `static constexpr bool dependsOnHistory = true;` the tree depends on what was visited.
template <class P>
concept DependsOnHistory = requires { requires P::dependsOnHistory; };

/// A path names the same node in every copy, as threads, checkpoints and shards need.
template <class P>
concept Splittable = Problem<P> && std::copy_constructible<P> && !DependsOnHistory<P>;

/// Calls `apply`, whichever it returns; false at a dead end.
template <HasApply P>
inline bool applyChoice(P& model, const ChoiceOf<P>& choice) {
  if constexpr (std::is_void_v<decltype(model.apply(choice))>) {
    model.apply(choice);
    return true;
  } else {
    return model.apply(choice);
  }
}

}  // namespace backtrack
