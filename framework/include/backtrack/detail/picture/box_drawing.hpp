#pragma once

// Unicode's characters for lines, and for the places where they meet.

#include <string_view>

namespace backtrack::detail {

struct LineStyle {
  enum Weight { none, light, heavy, doubled };

  std::string_view horizontal = " ";
  std::string_view vertical = " ";
  Weight weight = none;  ///< How it enters a junction.
};

inline constexpr LineStyle noLine{};
inline constexpr LineStyle faintLine{"┄", "┆"};
inline constexpr LineStyle lightLine{"─", "│", LineStyle::light};
inline constexpr LineStyle heavyLine{"━", "┃", LineStyle::heavy};
inline constexpr LineStyle brokenLine{"╍", "╏", LineStyle::heavy};
inline constexpr LineStyle doubleLine{"═", "║", LineStyle::doubled};

/// The character where four lines meet, or `otherwise` if none of them has weight.
inline std::string_view junction(const LineStyle& up, const LineStyle& down, const LineStyle& left,
                                 const LineStyle& right, std::string_view otherwise) {
  const bool isVertical = up.weight != LineStyle::none || down.weight != LineStyle::none;
  const bool isHorizontal = left.weight != LineStyle::none || right.weight != LineStyle::none;
  if (!isVertical && !isHorizontal) return otherwise;
  if (!isHorizontal && up.vertical == down.vertical) return up.vertical;
  if (!isVertical && left.horizontal == right.horizontal) return left.horizontal;

  // The four weights are the digits of an index: in base 3, or in base 2 beside a double line,
  // for which Unicode has few mixed forms. Each character has three bytes.
  constexpr std::string_view singles =
      "╳╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳"
      "╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈"
      "╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";
  constexpr std::string_view doubles = "╳═══║╔╗╦║╚╝╩║╠╣╬";
  std::size_t ternary = 0;
  std::size_t binary = 0;
  bool isDouble = false;
  for (const LineStyle::Weight weight : {up.weight, down.weight, left.weight, right.weight}) {
    ternary = 3 * ternary + weight;
    binary = 2 * binary + (weight == LineStyle::none ? 0 : 1);
    isDouble = isDouble || weight == LineStyle::doubled;
  }
  return isDouble ? doubles.substr(3 * binary, 3) : singles.substr(3 * ternary, 3);
}

}  // namespace backtrack::detail
