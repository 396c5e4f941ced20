#pragma once

// What a model may return from its optional hooks, to be shown in traces, pages and SVG.

#include <backtrack/portability.hpp>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace backtrack {

/// A state drawn as a grid.
struct Picture {
  enum class Mark : char { none = '.', given = 'g', placed = 'p', attacked = 'a', blocked = 'b' };

  /// What is drawn in a cell, behind its text. A dot says that the cell is known to stay empty.
  enum class Shape : char {
    none = '.',
    dot = 'd',
    shaded = 's',
    star = '*',
    whiteCircle = 'w',
    blackCircle = 'b',
  };

  struct Cell {
    std::string text{};
    Mark mark = Mark::none;
    std::size_t region = 0;  ///< SVG colours and outlines the cells that share one; 0 for none.
    Shape shape = Shape::none;
    std::string note{};  ///< Small text in the top left corner, such as a cage's sum.
    /// SVG and the page pencil these in, in place of the text.
    std::vector<std::string> candidates{};

    /// Its text, for the terminal, lists them in braces.
    static Cell ofCandidates(std::vector<std::string> words) {
      std::string list;
      for (const std::string& word : words) list.append(list.empty() ? "" : " ").append(word);
      return {.text = "{" + list + "}", .candidates = std::move(words)};
    }
    bool operator==(const Cell&) const = default;
  };

  /// The points that lines join. Both kinds are numbered row by row, so the corners of a grid of
  /// 2 by 3 cells go from 0 to 11.
  enum class Points { centres, corners };

  /// A line between two neighbouring points.
  struct Line {
    std::size_t from = 0;
    std::size_t to = 0;
    int strands = 1;      ///< With 0 it is off; with 2 it is a double bridge.
    bool isOpen = false;  ///< It may yet have more strands.

    bool operator==(const Line&) const = default;
  };

  /// A labelled row of flags, numbered from `first`, shown under the grid. Without flags it is a
  /// line of text.
  struct Tracker {
    enum class Style { bits, array, set };

    std::string name{};
    int first = 0;
    std::vector<bool> taken{};
    Style style = Style::bits;
    int offset = 0;  ///< Is added to the number of a Remark's flag.

    bool operator==(const Tracker&) const = default;
  };

  std::size_t columns = 0;
  std::vector<Cell> cells{};  ///< Row by row.
  bool checkered = false;
  std::size_t boxRows = 0;  ///< A heavy rule after this many rows; 0 for none.
  std::size_t boxColumns = 0;
  std::vector<Tracker> trackers{};
  Points points = Points::centres;
  std::vector<Line> lines{};
  /// Clues in the margins: none, or a list of words for each row, and likewise for each column.
  std::vector<std::vector<std::string>> rowClues{};
  std::vector<std::vector<std::string>> columnClues{};
  /// Draws it as a pencil puzzle even while it has no shape, note, line or clue to say so.
  bool asPuzzle = false;

  std::size_t rows() const { return columns == 0 ? 0 : cells.size() / columns; }
  bool operator==(const Picture&) const = default;
};

/// Some cells and lines of a Picture. Of a line only its two points matter.
struct Location {
  std::vector<std::size_t> cells{};
  std::vector<Picture::Line> lines{};
};

/// Words about a choice, and the parts of the Picture that they refer to.
struct Remark {
  /// One of the Picture's trackers, by its place, and a number in it.
  struct Flag {
    std::size_t tracker = 0;
    int number = 0;
  };

  std::string text{};
  std::vector<std::size_t> cells{};
  std::vector<Picture::Line> lines{};
  std::optional<Flag> flag{};  ///< The one that rejects the choice.
  Location rule{};             ///< What the rule behind a deduction covers.
  Location causes{};           ///< Where the facts that it rests on are.
  std::string detail{};        ///< The page puts it right after the text, and a trace does not.
  /// The state just after a deduction, which makes that a step of the page. It is called before
  /// the model changes again.
  std::function<Picture()> draw{};
};

/// What followed from the choice just applied, or at the root from the puzzle alone. A text that
/// is empty says nothing.
struct Consequences {
  std::vector<Remark> forced{};   ///< What the model deduced, in order.
  std::vector<Remark> failure{};  ///< At a dead end, the chain of reasons, the contradiction last.
  std::string cost{};             ///< Of a complete state.
  std::string bound{};
  std::size_t subproblem = 0;    ///< Equal nodes share a number, from 1.
  std::string solutionsBelow{};  ///< Of a subproblem that is met again, in digits.
  std::string solution{};        ///< Names a complete state.
  /// The state before the first deduction, where those have drawings.
  std::function<Picture()> drawBefore{};
};

/// Both unpack as their first two members, as in `auto [forced, failure] = model.consequences()`.
template <std::size_t Place, class T>
  requires std::same_as<std::remove_cvref_t<T>, Remark> ||
           std::same_as<std::remove_cvref_t<T>, Consequences>
auto&& get(T&& whole) {
  if constexpr (std::same_as<std::remove_cvref_t<T>, Remark>) {
    return std::get<Place>(
        std::forward_as_tuple(std::forward<T>(whole).text, std::forward<T>(whole).cells));
  } else {
    return std::get<Place>(
        std::forward_as_tuple(std::forward<T>(whole).forced, std::forward<T>(whole).failure));
  }
}

}  // namespace backtrack

template <>
struct std::tuple_size<backtrack::Remark> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Place>
struct std::tuple_element<Place, backtrack::Remark>
    : std::tuple_element<Place, std::pair<std::string, std::vector<std::size_t>>> {};
template <>
struct std::tuple_size<backtrack::Consequences> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Place>
struct std::tuple_element<Place, backtrack::Consequences> {
  using type = std::vector<backtrack::Remark>;
};
