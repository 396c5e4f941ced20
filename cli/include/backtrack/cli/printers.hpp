#pragma once

// How solutions are printed when a program says nothing about it.

#include <algorithm>
#include <backtrack/observers/svg.hpp>
#include <backtrack/optimize.hpp>
#include <backtrack/printing.hpp>
#include <functional>
#include <string>
#include <vector>

namespace backtrack::cli {

/// Appends one solution, without a final newline. It may be called on several threads at once.
template <class T>
using Printer = std::function<void(std::string& out, const T& solution)>;

/// Gives a last entry for the results of a search that has an answer, or "" for none. It takes the
/// place of the number that --count prints.
using SummaryLine = std::function<std::string(const Result<std::uint64_t>& count)>;

/// Prints a value as JSON, or under any other format on one line. Empty if it cannot be printed.
template <class T>
Printer<T> defaultPrinter(const std::string& format) {
  using printing::appendJson;
  if constexpr (requires {
                  requires std::same_as<T, Scored<decltype(T::solution), decltype(T::cost)>>;
                }) {
    const auto print = defaultPrinter<decltype(T::solution)>(format);
    if (!print) return {};
    return [print, json = format == "json"](std::string& out, const T& found) {
      json ? appendJson(out += R"({"cost":)", found.cost) : printing::appendText(out, found.cost);
      print(out += json ? R"(,"solution":)" : ": ", found.solution);
      if (json) out += '}';
    };
  } else {
    if (!printing::Printable<T>) return {};
    if (format == "json") return appendJson<T>;
    return [](std::string& out, const T& value) {
      const auto start = std::ssize(out);
      printing::appendText(out, value);
      std::replace(out.begin() + start, out.end(), '\n', ' ');
    };
  }
}

namespace detail {

template <class P>
concept DrawsPictures = requires(const P& model) {
  requires std::same_as<std::remove_cvref_t<decltype(model.draw())>, Picture>;
};

/// The first is the default.
template <Problem P>
std::vector<std::string> formatsOf() {
  std::vector<std::string> formats{"line", "json"};
  if (DrawsState<P>) formats.insert(formats.begin(), "text");
  if (DrawsPictures<P>) formats.emplace_back("svg");
  return formats;
}

/// Empty if the model cannot be printed that way.
template <Problem P>
Printer<P> modelPrinter(const std::string& format) {
  if (format == "svg") {
    if constexpr (DrawsPictures<P>) {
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
        using Drawn = std::conditional_t<DrawsPictures<P>, Picture, std::string>;
        const std::string text = printing::drawingText(Drawn(model.draw()));
        asValue ? printText(out, text) : printing::appendText(out, text);
      };
    }
  }
  if (!print) return {};
  return [print](std::string& out, const P& model) { print(out, model.state()); };
}

/// What stands around each entry of the results.
struct Framing {
  explicit Framing(const std::string& format = "line");

  std::string separator;  // before each; the writer drops the very first
  std::string terminator;
};

/// Entries as the workers print them, one after another, so that writing them costs little.
struct TextBatch {
  template <std::invocable<std::string&> Append>
  void add(const Framing& framing, Append append) {
    append(text += framing.separator);
    ends.push_back((text += framing.terminator).size());
  }
  void clear() {
    text.clear();
    ends.clear();
  }
  bool isFull() const { return text.size() >= 1 << 18; }

  std::string text;
  std::vector<std::size_t> ends;
};

}  // namespace detail
}  // namespace backtrack::cli
