#pragma once

// The optional hooks that let a model be shown, and what stands in where a model has none.

#include <algorithm>
#include <backtrack/detail/picture/text.hpp>
#include <backtrack/detail/shown_text.hpp>
#include <backtrack/picture.hpp>
#include <backtrack/printing.hpp>
#include <backtrack/problem.hpp>
#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>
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

/// `consequences()` says what the choice just applied forced, and why it failed if it did.
template <class P>
concept ExplainsConsequences = requires(const P& model) {
  { model.consequences() } -> std::same_as<Consequences>;
};

/// `draw()` shows the state, as a string or a Picture.
template <class P>
concept DrawsState = requires(const P& model) {
  { model.draw() } -> detail::TextOr<Picture>;
};

/// The user's own model, or choice, inside any adaptors.
template <class T>
const auto& innermost(const T& value) {
  if constexpr (requires { value.adapted(); }) {
    return backtrack::innermost(value.adapted());
  } else {
    return value;
  }
}

template <class T>
using Innermost = std::remove_cvref_t<decltype(backtrack::innermost(std::declval<const T&>()))>;

namespace detail {

/// As the results print it, where they can.
template <class T>
std::string valueText(const T& value) {
  if constexpr (printing::Printable<T>) {
    return printing::concat(value);
  } else {
    return detail::shownText(value);
  }
}

inline Remark toRemark(Remark remark) { return remark; }
inline Remark toRemark(std::string_view text) { return {std::string(text)}; }

template <HasChoices P>
Remark describeChoice(const P& model, const ChoiceOf<P>& choice) {
  if constexpr (DescribesChoices<P>) {
    return toRemark(model.describe(choice));
  } else {
    return {detail::valueText(choice)};
  }
}

template <HasChoices P>
Remark explainRejection(const P& model, const ChoiceOf<P>& choice) {
  if constexpr (ExplainsRejections<P>) {
    return toRemark(model.whyUnsafe(choice));
  } else {
    return {};
  }
}

template <class P>
Consequences consequencesOf(const P& model) {
  if constexpr (ExplainsConsequences<P>) {
    return model.consequences();
  } else {
    return {};
  }
}

using Drawing = std::variant<std::string, Picture>;

template <Problem P>
Drawing drawState(const P& model) {
  if constexpr (!DrawsState<P>) {
    return detail::shownText(innermost(model).state());
  } else if constexpr (OneOf<std::remove_cvref_t<decltype(model.draw())>, Picture>) {
    return model.draw();
  } else {
    return std::string(model.draw());
  }
}

}  // namespace detail

namespace printing {

/// What `draw()` gave, as lines of text without a final newline.
inline std::string drawingText(std::string_view text) {
  return std::string(text.substr(0, text.find_last_not_of('\n') + 1));
}

/// An empty cell is a `.`. A pencil puzzle is drawn with Unicode's lines and shapes.
inline std::string drawingText(const Picture& picture) {
  if (detail::isPuzzle(picture)) return detail::puzzleText(picture);
  const auto widthOf = [](const Picture::Cell& cell) {
    return std::max<std::size_t>(detail::characterCount(cell.text), 1);
  };
  std::size_t width = 1;
  for (const auto& cell : picture.cells) width = std::max(width, widthOf(cell));
  std::string text;
  for (std::size_t index = 0; index < picture.rows() * picture.columns; ++index) {
    const auto& cell = picture.cells[index];
    if (index > 0) text += index % picture.columns == 0 ? '\n' : ' ';
    text.append(width - widthOf(cell), ' ').append(cell.text.empty() ? "." : cell.text);
  }
  return text;
}

}  // namespace printing
}  // namespace backtrack
