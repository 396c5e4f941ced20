#pragma once

// What an observer can learn about a model, beyond the hooks that show it.

#include <backtrack/hooks.hpp>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace backtrack::detail {

/// This calls `choices()` while the engine holds an earlier result, which could disturb a model
/// that fills a buffer or draws random numbers there. So it asks only a model that offers to
/// explain itself, or one whose range holds no elements, such as `iota`.
template <Problem P>
std::optional<std::uint64_t> numberOfChoices(const P& model) {
  using Range = ChoicesOf<P>;
  constexpr bool holdsNoElements = std::ranges::borrowed_range<Range> &&
                                   !std::is_reference_v<Range> &&
                                   !std::ranges::contiguous_range<Range>;
  if constexpr (std::ranges::sized_range<Range> &&
                (holdsNoElements || ExplainsConsequences<Innermost<P>>)) {
    auto&& choices = model.choices();
    return static_cast<std::uint64_t>(std::ranges::size(choices));
  } else {
    return std::nullopt;
  }
}

/// A Step does not carry the answer of `countBelow`, so the model is asked again.
template <Problem P>
std::optional<std::uint64_t> countAgain(const P& model) {
  if constexpr (CountsBelow<P>) {
    return const_cast<P&>(model).countBelow();  // the search's own model is never const
  } else {
    return std::nullopt;
  }
}

/// Whether `shownText` has more to say than `?`. It does not look within a struct's members.
template <class T>
constexpr bool isShowable() {
  if constexpr (printing::Printable<T>) {
    return true;
  } else if constexpr (std::ranges::input_range<const T>) {
    return isShowable<std::ranges::range_value_t<const T>>();
  } else {
    return StructOf<T, 1> || StructOf<T, 2> || StructOf<T, 3> || StructOf<T, 4> || StructOf<T, 5> ||
           StructOf<T, 6>;
  }
}

/// How to name a value that cannot be printed, and to mend a hook that cannot be called.
template <class Model, class Choice = ChoiceOf<Model>>
std::vector<std::string> adviceOnHooks() {
  std::vector<std::string> advice;
  if (!DescribesChoices<Model> && !isShowable<Choice>()) {
    advice.emplace_back("To name the choices, give the model a describe(choice) const.");
  }
  if (!DrawsState<Model> && !isShowable<StateOf<Model>>()) {
    advice.emplace_back("To show the state, give the model a draw() const.");
  }
  const auto check = [&](bool exists, bool usable, const char* name, const char* result) {
    if (!exists || usable) return;
    advice.push_back(
        printing::concat("The model's ", name, " is ignored: it must be const, and give ", result));
  };
  check(
      requires(Model& model, Choice& choice) { model.describe(choice); }, DescribesChoices<Model>,
      "describe()", "a string or a Remark.");
  check(
      requires(Model& model, Choice& choice) { model.whyUnsafe(choice); },
      ExplainsRejections<Model>, "whyUnsafe()", "a string or a Remark.");
  check(
      requires(Model& model) { model.draw(); }, DrawsState<Model>, "draw()",
      "a string or a Picture.");
  check(
      requires(Model& model) { model.consequences(); }, ExplainsConsequences<Model>,
      "consequences()", "Consequences.");
  return advice;
}

}  // namespace backtrack::detail
