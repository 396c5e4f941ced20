#pragma once

#include <algorithm>
#include <backtrack/cli/options.hpp>
#include <backtrack/printing.hpp>
#include <concepts>
#include <functional>
#include <map>
#include <vector>

namespace backtrack::cli::detail {

/// A row of the table that drives parsing, --help and refusal.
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
  std::optional<Uses> honouredBy{};     // of a common option
};

struct CommandSpec {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters{};
  std::multimap<std::string, std::vector<std::string>> exclusions{};
  std::vector<std::pair<std::string, std::string>> examples{};
  std::vector<std::string> formats{};
  std::optional<Uses> uses{};
  int treeVersion = 1;
  bool allCores = false;
};

template <class T>
concept Scalar =
    (std::is_arithmetic_v<T> && !std::same_as<T, bool>) || std::same_as<T, std::string>;

template <class T>
concept Repeated = std::same_as<T, std::vector<typename T::value_type>>;

template <class T>
concept Parsable =
    Scalar<T> || (Scalar<typename T::value_type> &&
                  (Repeated<T> || std::same_as<T, std::optional<typename T::value_type>>));

template <Scalar T>
T parseValue(const std::string& what, const std::string& text, Bounds bounds) {
  if constexpr (std::same_as<T, std::string>) {
    return text;
  } else {
    using Whole = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    const Bounds ofType(std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
    return static_cast<T>(parseNumber<std::conditional_t<std::integral<T>, Whole, double>>(
        what, text, {std::max(bounds.least, ofType.least), std::min(bounds.most, ofType.most)}));
  }
}

/// Text that differs whenever the values do.
template <class T>
std::string showValue(const T& value) {
  if constexpr (std::floating_point<T>) {
    return (std::ostringstream() << std::hexfloat << value).str();
  } else if constexpr (Scalar<T>) {
    return printing::concat(value);
  } else if constexpr (!Repeated<T>) {
    return value ? showValue(*value) : "(none)";
  } else {
    std::string text;
    for (const auto& element : value) {
      text += printing::concat(showValue(element).size(), ":", showValue(element), " ");
    }
    return text;
  }
}

template <Parsable T>
Parameter bind(Parameter::Kind kind, std::string name, std::string valueName, std::string help,
               T& target, Bounds bounds) {
  const std::string what = kind == Parameter::Kind::option ? "--" + name : name;
  const auto store = [&target, what, bounds, stored = 0](const std::string& text) mutable {
    if (stored++ == 0) target = T();
    if constexpr (Scalar<T>) {
      target = parseValue<T>(what, text, bounds);
    } else if constexpr (Repeated<T>) {
      target.push_back(parseValue<typename T::value_type>(what, text, bounds));
    } else {
      target = parseValue<typename T::value_type>(what, text, bounds);
    }
  };
  return {kind,
          std::move(name),
          std::move(valueName),
          std::move(help),
          !Scalar<T>,
          Repeated<T>,
          store,
          [&target] { return showValue(target); }};
}

Parameter makeFlag(std::string name, bool& target, std::string help);

}  // namespace backtrack::cli::detail
