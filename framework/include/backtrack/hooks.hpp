#pragma once

// The optional hooks that let a model be shown, and what stands in where a model has none.

#include <array>
#include <backtrack/detail/concat.hpp>
#include <backtrack/picture.hpp>
#include <backtrack/problem.hpp>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <ostream>
#include <ranges>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace backtrack {
namespace detail {
template <class T, class Rich>
concept TextOr =
    std::same_as<std::remove_cvref_t<T>, Rich> || std::constructible_from<std::string, T>;
}

/// `describe(choice)` names a choice before it is applied, as a string or a Remark.
template <class P>
concept DescribesChoices = requires(const P& model, const ChoiceOf<P>& choice) {
  { model.describe(choice) } -> detail::TextOr<Remark>;
};

/// `whyUnsafe(choice)` says why `isSafe` refused a choice, as a string or a Remark.
template <class P>
concept ExplainsRejections = requires(const P& model, const ChoiceOf<P>& choice) {
  { model.whyUnsafe(choice) } -> detail::TextOr<Remark>;
};

/// `draw()` shows the state, as a string or a Picture.
template <class P>
concept DrawsState = requires(const P& model) {
  { model.draw() } -> detail::TextOr<Picture>;
};

namespace detail {

/// The user's own model, or choice, inside any adaptors.
template <class T>
const auto& innermost(const T& value) {
  if constexpr (requires { value.adapted(); }) {
    return innermost(value.adapted());
  } else {
    return value;
  }
}

template <class T>
using Innermost = std::remove_cvref_t<decltype(innermost(std::declval<const T&>()))>;

template <class T>
concept Stringlike = std::convertible_to<const T&, std::string_view>;
template <class T>
concept Tuplelike = requires { std::tuple_size<T>::value; };
template <class T>
concept Streamable = requires(std::ostream& out, const T& value) { out << value; };

template <class T>
constexpr bool isPrintable() {
  if constexpr (Stringlike<T> || Streamable<T> || std::is_enum_v<T>) {
    return true;
  } else if constexpr (std::ranges::input_range<const T>) {
    return isPrintable<std::ranges::range_value_t<const T>>();
  } else if constexpr (Tuplelike<T>) {
    return []<std::size_t... Places>(std::index_sequence<Places...>) {
      return (isPrintable<std::remove_cvref_t<std::tuple_element_t<Places, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return false;
  }
}

template <class T>
concept Printable = isPrintable<T>();

/// Numbers, strings and what has `<<`; ranges and tuples of those are joined by spaces.
template <class T>
void appendText(std::string& out, const T& value) {
  [[maybe_unused]] bool first = true;
  [[maybe_unused]] const auto appendPart = [&](const auto& part) {
    if (!std::exchange(first, false)) out += ' ';
    appendText(out, part);
  };
  if constexpr (Stringlike<T>) {
    out += std::string_view(value);
  } else if constexpr (std::same_as<T, char>) {
    out += value;
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 48> digits;
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), +value).ptr);
  } else if constexpr (std::ranges::input_range<const T> && !Streamable<T>) {
    for (const auto& part : value) appendPart(part);
  } else if constexpr (Streamable<T>) {
    out += (std::ostringstream() << value).str();
  } else if constexpr (std::is_enum_v<T>) {
    appendText(out, static_cast<long long>(value));
  } else if constexpr (Tuplelike<T>) {
    std::apply([&](const auto&... parts) { (appendPart(parts), ...); }, value);
  } else {
    out += '?';
  }
}

template <class T>
std::string toText(const T& value) {
  std::string text;
  appendText(text, value);
  return text;
}

/// Empty if the state cannot be printed.
template <Problem P>
std::string stateText(const P& model) {
  return Printable<StateOf<Innermost<P>>> ? toText(innermost(model).state()) : std::string();
}

inline Remark toRemark(Remark remark) { return remark; }
inline Remark toRemark(std::string_view text) { return {std::string(text)}; }

template <Problem P>
Remark describeChoice(const P& model, const ChoiceOf<P>& choice) {
  if constexpr (DescribesChoices<P>) {
    return toRemark(model.describe(choice));
  } else {
    return {toText(choice)};
  }
}

template <Problem P>
Remark explainRejection(const P& model, const ChoiceOf<P>& choice) {
  if constexpr (ExplainsRejections<P>) {
    return toRemark(model.whyUnsafe(choice));
  } else {
    return {};
  }
}

using Drawing = std::variant<std::string, Picture>;

template <Problem P>
Drawing drawState(const P& model) {
  if constexpr (!DrawsState<P>) {
    return stateText(model);
  } else if constexpr (OneOf<std::remove_cvref_t<decltype(model.draw())>, Picture>) {
    return model.draw();
  } else {
    return std::string(model.draw());
  }
}

}  // namespace detail
}  // namespace backtrack
