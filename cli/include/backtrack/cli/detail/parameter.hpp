#pragma once

#include <algorithm>
#include <backtrack/hooks.hpp>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::cli {

/// The values that a numeric parameter accepts, within those of its type.
struct Bounds {
  long double least = -std::numeric_limits<long double>::infinity();
  long double most = std::numeric_limits<long double>::infinity();

  Bounds() = default;
  template <class Least, class Most>
    requires std::is_arithmetic_v<Least> && std::is_arithmetic_v<Most>
  Bounds(Least lowest, Most highest) : least(lowest), most(highest) {}
};

namespace detail {

struct Parameter {
  enum class Kind { argument, input, option, flag };

  Kind kind;
  std::string name;
  std::string valueName;
  std::string help;
  bool optional = false;
  bool repeats = false;
  std::function<void(const std::string&)> store{};
  std::function<std::string()> show{};  // the variable's value, for a checkpoint's identity
};

struct CommandSpec {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  std::vector<std::pair<std::string, std::string>> examples{};
  std::vector<std::string> formats{};
  int treeVersion = 1;
  bool allCores = false;  // the default of --threads
  bool searches = true;   // whether it takes the common options
};

// These throw std::invalid_argument, naming the parameter `what`, unless all of the text is such a
// number. Program_options would wrap -5 into an unsigned value, and accept "nan".
std::int64_t parseSigned(const std::string& what, const std::string& text, Bounds bounds);
std::uint64_t parseUnsigned(const std::string& what, const std::string& text, Bounds bounds);
double parseReal(const std::string& what, const std::string& text, Bounds bounds);

template <class T>
concept Scalar =
    (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::same_as<T, std::string>;

template <class T>
concept Parsable = Scalar<T> || (Scalar<typename T::value_type> &&
                                 backtrack::detail::OneOf<T, std::optional<typename T::value_type>,
                                                          std::vector<typename T::value_type>>);

template <Scalar T>
T parseValue(const std::string& what, const std::string& text, Bounds bounds) {
  if constexpr (std::same_as<T, std::string>) {
    return text;
  } else {
    bounds = {std::max<long double>(bounds.least, std::numeric_limits<T>::lowest()),
              std::min<long double>(bounds.most, std::numeric_limits<T>::max())};
    if constexpr (std::floating_point<T>) return static_cast<T>(parseReal(what, text, bounds));
    if constexpr (std::is_signed_v<T>) return static_cast<T>(parseSigned(what, text, bounds));
    return static_cast<T>(parseUnsigned(what, text, bounds));
  }
}

/// Text that differs whenever the values do.
template <class T>
std::string showValue(const T& value) {
  if constexpr (std::floating_point<T>) {
    return (std::ostringstream() << std::hexfloat << value).str();
  } else if constexpr (Scalar<T>) {
    return backtrack::detail::toText(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? showValue(*value) : "(none)";
  } else {
    std::string text;
    for (const auto& element : value) {
      text += backtrack::detail::concat(showValue(element).size(), ":", showValue(element), " ");
    }
    return text;
  }
}

template <Parsable T>
Parameter bind(Parameter::Kind kind, std::string name, std::string valueName, std::string help,
               T& target, Bounds bounds) {
  const std::string what = kind == Parameter::Kind::option ? "--" + name : name;
  Parameter parameter{kind, std::move(name), std::move(valueName), std::move(help)};
  parameter.optional = !Scalar<T>;
  parameter.show = [&target] { return showValue(target); };
  if constexpr (Scalar<T>) {
    parameter.store = [&target, what, bounds](const std::string& text) {
      target = parseValue<T>(what, text, bounds);
    };
  } else {
    using Element = typename T::value_type;
    parameter.repeats = std::same_as<T, std::vector<Element>>;
    parameter.store = [&target, what, bounds, first = true](const std::string& text) mutable {
      if (std::exchange(first, false)) target = T();
      if constexpr (std::same_as<T, std::vector<Element>>) {
        target.push_back(parseValue<Element>(what, text, bounds));
      } else {
        target = parseValue<Element>(what, text, bounds);
      }
    };
  }
  return parameter;
}

}  // namespace detail
}  // namespace backtrack::cli
