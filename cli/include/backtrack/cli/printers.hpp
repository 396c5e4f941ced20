#pragma once

// How a model's solutions are printed when its program says nothing about it.

#include <algorithm>
#include <backtrack/detail/drawing_json.hpp>
#include <backtrack/hooks.hpp>
#include <backtrack/observers/svg.hpp>
#include <backtrack/optimize.hpp>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace backtrack::cli {

/// Appends one solution, without a final newline. It may be called on several threads at once.
template <class T>
using Printer = std::function<void(std::string& out, const T& solution)>;

namespace detail {
using namespace backtrack::detail;

template <class T>
void appendJson(std::string& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, char>) {
    out += std::isfinite(static_cast<double>(value)) ? toText(value) : "null";
  } else if constexpr (std::ranges::input_range<const T> && !Stringlike<T> && !Streamable<T>) {
    appendJsonArray(out, value, [&](const auto& element) { appendJson(out, element); });
  } else if constexpr (Tuplelike<T> && !Streamable<T>) {
    char before = '[';
    const auto part = [&](const auto& element) {
      appendJson(out += std::exchange(before, ','), element);
    };
    std::apply([&](const auto&... elements) { (part(elements), ...); }, value);
    out += before == '[' ? "[]" : "]";
  } else {
    appendJsonString(out, toText(value));
  }
}

/// A drawing as lines of text, with `.` for an empty cell.
std::string drawingText(const Drawing& drawing);

/// Empty if the value cannot be printed.
template <class T>
Printer<T> valuePrinter(const std::string& format) {
  if (!Printable<T>) return {};
  if (format == "json") return appendJson<T>;
  return [](std::string& out, const T& value) {
    const auto start = static_cast<std::ptrdiff_t>(out.size());
    appendText(out, value);
    std::replace(out.begin() + start, out.end(), '\n', ' ');
  };
}

/// For what a range or a Result gives: a state, or a state with its cost.
template <class T>
Printer<T> foundPrinter(const std::string& format) {
  if constexpr (requires {
                  requires std::same_as<T, Scored<decltype(T::solution), decltype(T::cost)>>;
                }) {
    const auto print = valuePrinter<decltype(T::solution)>(format);
    if (!print) return {};
    if (format != "json") {
      return [print](std::string& out, const T& found) {
        print(out += toText(found.cost) + ": ", found.solution);
      };
    }
    return [print](std::string& out, const T& found) {
      appendJson(out += R"({"cost":)", found.cost);
      print(out += R"(,"solution":)", found.solution);
      out += '}';
    };
  } else {
    return valuePrinter<T>(format);
  }
}

template <Problem P>
constexpr bool drawsPictures = requires(const P& model) {
  requires std::same_as<std::remove_cvref_t<decltype(model.draw())>, Picture>;
};

/// The first is the default.
template <Problem P>
std::vector<std::string> formatsOf() {
  std::vector<std::string> formats;
  if (DrawsState<P>) formats.emplace_back("text");
  formats.insert(formats.end(), {"line", "json"});
  if (drawsPictures<P>) formats.emplace_back("svg");
  return formats;
}

/// Empty if the model cannot be printed that way.
template <Problem P>
Printer<P> modelPrinter(const std::string& format) {
  if constexpr (drawsPictures<P>) {
    if (format == "svg")
      return [](std::string& out, const P& model) { out += svgPanelOf(model.draw()); };
  }
  if (DrawsState<P> && format != "svg" &&
      (!Printable<StateOf<P>> || (format != "line" && format != "json"))) {
    return [json = format == "json", line = format == "line"](std::string& out, const P& model) {
      std::string text = drawingText(drawState(model));
      if (line) std::ranges::replace(text, '\n', ' ');
      json ? appendJsonString(out, text) : void(out += text);
    };
  }
  if (!Printable<StateOf<P>> || format == "svg") return {};
  return [print = valuePrinter<StateOf<P>>(format)](std::string& out, const P& model) {
    print(out, model.state());
  };
}

}  // namespace detail
}  // namespace backtrack::cli
