#pragma once

// The Problem concept, one small concept for each operation so that an error names what is missing.

#include <backtrack/limits.hpp>
#include <backtrack/portability.hpp>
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

// single.hpp knows range-v3 only where the program has included that first.
#ifdef RANGES_V3_RANGE_CONCEPTS_HPP
template <class T>
concept View = std::ranges::view<T> || ::ranges::enable_view<T>;
#else
template <class T>
concept View = std::ranges::view<T>;
#endif

template <class T>
concept RefersElsewhere = std::is_pointer_v<T> || std::ranges::borrowed_range<T> || View<T> ||
                          !std::same_as<T, std::unwrap_reference_t<T>>;

// The address of an inherited member has the type of the base's, which tells it from an override.
template <class P, class Base = typename P::AdaptorBase>
constexpr bool adaptorKeepsTheTree = requires {
  requires P::solutionsExtend == Base::solutionsExtend;
  requires std::same_as<decltype(&P::choices), decltype(&Base::choices)>;
  requires std::same_as<decltype(&P::isSafe), decltype(&Base::isSafe)>;
  requires std::same_as<decltype(&P::apply), decltype(&Base::apply)>;
  requires std::same_as<decltype(&P::undo), decltype(&Base::undo)>;
  requires std::same_as<decltype(&P::isSolution), decltype(&Base::isSolution)>;
};

/// An adaptor that changes the tree, but whose inherited `countBelow` would count the old one.
template <class P>
concept CountsAnotherTree =
    std::same_as<decltype(&P::countBelow), decltype(&P::AdaptorBase::countBelow)> &&
    !adaptorKeepsTheTree<P>;

// Whether the search goes below a solution, or may be shared, is settled when it is compiled.
template <class P>
constexpr bool expectStaticFlags() {
  static_assert(
      !requires { requires std::is_member_pointer_v<decltype(&P::solutionsExtend)>; },
      "solutionsExtend must be a static constexpr bool");
  static_assert(
      !requires { requires std::is_member_pointer_v<decltype(&P::dependsOnHistory)>; },
      "dependsOnHistory must be a static constexpr bool");
  return true;
}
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
concept SolutionsExtend =
    detail::expectStaticFlags<P>() && requires { requires P::solutionsExtend; };

/// The model can count the solutions below some nodes by itself, in about 10 ms.
template <class P>
concept CountsBelow = requires(P& model) {
  { model.countBelow() } -> std::same_as<std::optional<std::uint64_t>>;
} && !detail::CountsAnotherTree<P>;

/// With `static constexpr bool dependsOnHistory = true;` the tree depends on what was visited.
template <class P>
concept DependsOnHistory =
    detail::expectStaticFlags<P>() && requires { requires P::dependsOnHistory; };

/// `stepsIn(choice)` says how many steps of the puzzle one choice takes, for limits on depth.
template <class P>
concept CountsSteps = requires(const P& model, const ChoiceOf<P>& choice) {
  { model.stepsIn(choice) } -> std::convertible_to<std::size_t>;
};

/// `hidSolutions()` says whether the model has cut a branch that might have held a solution.
template <class P>
concept MayHideSolutions = requires(const P& model) {
  { model.hidSolutions() } -> std::same_as<bool>;
};

/// `capMemory(cap)` tells a model that depends on history how much it may remember.
template <class P>
concept CapsMemory = DependsOnHistory<P> && requires(P& model) { model.capMemory(MemoryCap{}); };

/// `treeDigest()`, asked at the root, digests all that decides the tree. Checkpoints store it.
template <class P>
concept DigestsTree = requires(const P& model) {
  { model.treeDigest() } -> std::unsigned_integral;
};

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

/// Calls `stepsIn`; without that hook a choice is one step.
template <HasChoices P>
std::size_t stepsOfChoice(const P& model, const ChoiceOf<P>& choice) {
  if constexpr (CountsSteps<P>) {
    return model.stepsIn(choice);
  } else {
    return 1;
  }
}

/// Calls `treeDigest`; without that hook it is 0.
template <class P>
std::uint64_t treeDigestOf([[maybe_unused]] const P& model) {
  if constexpr (DigestsTree<P>) {
    return model.treeDigest();
  } else {
    return 0;
  }
}

}  // namespace backtrack
