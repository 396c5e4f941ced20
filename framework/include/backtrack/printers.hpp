#pragma once

// A solution in a named format: `text`, `line`, `json` or `svg`.

#include <algorithm>
#include <backtrack/observers/svg.hpp>
#include <backtrack/optimize.hpp>
#include <backtrack/printing.hpp>
#include <functional>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {
template <class P>
concept DrawsPictures = requires(const P& model) {
  requires std::same_as<std::remove_cvref_t<decltype(model.draw())>, Picture>;
};
}  // namespace detail

namespace printing {

/// Appends one solution, without a final newline. It may be called on several threads at once.
template <class T>
using Printer = std::function<void(std::string& out, const T& solution)>;

/// Prints a value as JSON, or under any other format on one line. Empty if it cannot be printed.
template <class T>
Printer<T> defaultPrinter(const std::string& format) {
  if constexpr (requires {
                  requires std::same_as<T, Scored<decltype(T::solution), decltype(T::cost)>>;
                }) {
    const auto print = defaultPrinter<decltype(T::solution)>(format);
    if (!print) return {};
    return [print, json = format == "json"](std::string& out, const T& found) {
      json ? printing::appendJson(out += R"({"cost":)", found.cost)
           : printing::appendText(out, found.cost);
      print(out += json ? R"(,"solution":)" : ": ", found.solution);
      if (json) out += '}';
    };
  } else {
    if (!Printable<T>) return {};
    if (format == "json") return appendJson<T>;
    return [](std::string& out, const T& value) {
      const auto start = std::ssize(out);
      printing::appendText(out, value);
      std::replace(out.begin() + start, out.end(), '\n', ' ');
    };
  }
}

/// The formats that suit a model, the most telling first.
template <Problem P>
std::vector<std::string> formatsOf() {
  std::vector<std::string> formats{"line", "json"};
  if (DrawsState<P>) formats.insert(formats.begin(), "text");
  if (detail::DrawsPictures<P>) formats.emplace_back("svg");
  return formats;
}

/// Prints a model's drawing, or under `line` and `json` its state. Empty if it cannot be printed.
template <Problem P>
Printer<P> modelPrinter(const std::string& format) {
  if (format == "svg") {
    if constexpr (detail::DrawsPictures<P>) {
      return [](std::string& out, const P& model) { out += printing::svgPanel(model.draw()); };
    }
    return {};
  }
  const auto print = defaultPrinter<StateOf<P>>(format);
  if constexpr (DrawsState<P>) {
    const bool asValue = format == "line" || format == "json";
    if (!print || !asValue) {
      return [asValue, printText = defaultPrinter<std::string>(format)](std::string& out,
                                                                        const P& model) {
        using Drawn = std::conditional_t<detail::DrawsPictures<P>, Picture, std::string>;
        const std::string text = printing::drawingText(Drawn(model.draw()));
        asValue ? printText(out, text) : printing::appendText(out, text);
      };
    }
  }
  if (!print) return {};
  return [print](std::string& out, const P& model) { print(out, model.state()); };
}

}  // namespace printing
}  // namespace backtrack
