#pragma once

// Values as text and as JSON.

#include <array>
#include <backtrack/detail/escape.hpp>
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

namespace backtrack {
namespace detail {

template <class T>
concept Stringlike = std::convertible_to<const T&, std::string_view>;
template <class T>
concept Tuplelike = requires { std::tuple_size<T>::value; } &&
                    (std::tuple_size_v<T> == 0 || requires(const T& value) { std::get<0>(value); });
template <class T>
concept Streamable = requires(std::ostream& out, const T& value) { out << value; };

/// A range or a tuple that is printed part by part.
template <class T>
concept Compound =
    !Stringlike<T> && !Streamable<T> && (std::ranges::input_range<const T> || Tuplelike<T>);

template <class T>
constexpr bool isPrintable() {
  if constexpr (!Compound<T>) {
    return Stringlike<T> || Streamable<T> || std::is_enum_v<T>;
  } else if constexpr (std::ranges::input_range<const T>) {
    return isPrintable<std::ranges::range_value_t<const T>>();
  } else {
    return []<std::size_t... Places>(std::index_sequence<Places...>) {
      return (isPrintable<std::remove_cvref_t<std::tuple_element_t<Places, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  }
}

template <class T, class Append>
void appendParts(std::string& out, const T& value, char separator, Append append) {
  bool first = true;
  const auto appendPart = [&](const auto& part) {
    if (!std::exchange(first, false)) out += separator;
    append(part);
  };
  if constexpr (std::ranges::input_range<const T>) {
    for (const auto& part : value) appendPart(part);
  } else {
    std::apply([&](const auto&... parts) { (appendPart(parts), ...); }, value);
  }
}

}  // namespace detail

namespace printing {

/// Numbers, strings, what has `<<`, and ranges and tuples of those.
template <class T>
concept Printable = detail::isPrintable<T>();

/// The parts of a range or a tuple are joined by spaces. What is not Printable becomes `?`.
template <class T>
void appendText(std::string& out, const T& value) {
  if constexpr (detail::Stringlike<T>) {
    out += std::string_view(value);
  } else if constexpr (std::same_as<T, char>) {
    out += value;
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 48> digits;
    const char* const end = std::to_chars(digits.data(), &digits.back(), +value).ptr;
    // Most numbers are short, and to append a range takes two calls.
    for (const char digit : std::string_view(digits.data(), end)) out += digit;
  } else if constexpr (detail::Compound<T>) {
    detail::appendParts(out, value, ' ',
                        [&](const auto& part) { printing::appendText(out, part); });
  } else if constexpr (detail::Streamable<T>) {
    std::ostringstream stream;
    stream << value;
    out += stream.str();
  } else if constexpr (std::is_enum_v<T>) {
    printing::appendText(out, static_cast<long long>(value));
  } else {
    out += '?';
  }
}

/// The text of each value, with nothing between them.
template <class... Values>
std::string concat(const Values&... values) {
  std::string text;
  (printing::appendText(text, values), ...);
  return text;
}

/// Ranges and tuples become arrays, and all else but numbers becomes a string.
template <class T>
void appendJson(std::string& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, char>) {
    const bool finite = value * 0 == 0;
    finite ? printing::appendText(out, value) : printing::appendText(out, "null");
  } else if constexpr (detail::Compound<T>) {
    out += '[';
    detail::appendParts(out, value, ',',
                        [&](const auto& part) { printing::appendJson(out, part); });
    out += ']';
  } else {
    detail::appendJsonString(out, printing::concat(value));
  }
}

/// Text that is safe to show on one line of a terminal: a control character becomes `?`.
inline std::string oneLine(std::string_view text) {
  std::string line;
  detail::appendEscaped(
      line, text, [&](char symbol) { line += symbol < ' ' || symbol == '\x7F' ? '?' : symbol; });
  return line;
}

}  // namespace printing
}  // namespace backtrack
