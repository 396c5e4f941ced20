#pragma once

// The lines and shapes of a pencil puzzle, as SVG path data. A cell is 100 units square. The page
// draws the same figures, in puzzle_paths.js.

#include <backtrack/detail/picture/layout.hpp>
#include <string>

namespace backtrack::detail {

inline constexpr long halfCell = 50;

/// One path for each kind of line, so that a large board has few elements.
struct SidePaths {
  std::string grid{};
  std::string rules{};  ///< The frame, the boxes, and the borders of regions that are not cages.
  std::string open{};
  std::string crosses{};
  std::string on{};
};

/// A line as long as a cell, with its middle at a spot, and moved sideways by `shift`.
inline std::string svgSegment(long x, long y, bool isHorizontal, long shift = 0) {
  return isHorizontal ? concat("M", (x - 1) * halfCell, " ", y * halfCell + shift, "h100")
                      : concat("M", x * halfCell + shift, " ", (y - 1) * halfCell, "v100");
}

inline std::string svgSquare(long x, long y) {
  return concat("M", (x - 1) * halfCell, " ", (y - 1) * halfCell, "h100v100h-100z");
}

inline std::string svgCircle(long x, long y, long radius) {
  const std::string arc = concat("a", radius, " ", radius, " 0 0 0 ");
  return concat("M", x * halfCell - radius, " ", y * halfCell, arc, 2 * radius, " 0", arc,
                -2 * radius, " 0z");
}

inline std::string svgStar(long x, long y) {
  return concat("M", x * halfCell, " ", y * halfCell - 36,
                "l9 27h28l-23 17 9 27-23-17-23 17 9-27-23-17h28z");
}

inline void addLine(SidePaths& paths, const PuzzleLayout& layout, long x, long y) {
  const bool isHorizontal = (y % 2 == 0) == (layout.picture.points == Picture::Points::corners);
  const auto strand = [&](long shift) { return svgSegment(x, y, isHorizontal, shift); };
  switch (strokeAt(layout, x, y)) {
    case Stroke::none: break;
    case Stroke::off:
      paths.crosses += concat("M", x * halfCell - 7, " ", y * halfCell - 7, "l14 14m0-14l-14 14");
      break;
    case Stroke::open: paths.open += strand(0); break;
    case Stroke::one: paths.on += strand(0); break;
    case Stroke::atLeastOne:
      paths.on += strand(-11);
      paths.open += strand(11);
      break;
    case Stroke::two: paths.on += strand(-11) + strand(11); break;
  }
}

inline SidePaths sidePaths(const PuzzleLayout& layout) {
  SidePaths paths;
  for (long y = 0; y <= layout.height; ++y) {
    for (long x = 1 - y % 2; x <= layout.width; x += 2) {
      const bool isRule = (layout.hasGrid && (isOnFrame(layout, x, y) || isOnBox(layout, x, y))) ||
                          (!layout.hasBoxes && isBorder(layout, x, y));
      if (isRule) paths.rules += svgSegment(x, y, y % 2 == 0);
      addLine(paths, layout, x, y);
    }
  }
  for (long y = 2; layout.hasGrid && y < layout.height; y += 2) {
    paths.grid += concat("M0 ", y * halfCell, "h", layout.width * halfCell);
  }
  for (long x = 2; layout.hasGrid && x < layout.width; x += 2) {
    paths.grid += concat("M", x * halfCell, " 0v", layout.height * halfCell);
  }
  return paths;
}

/// A cell's part of the outline of its cage, which runs just inside the cage's border.
inline std::string svgCage(const PuzzleLayout& layout, long x, long y) {
  constexpr long inset = 8;
  const auto isInCage = [&](long across, long down) {
    return regionAt(layout, x + 2 * across, y + 2 * down) == regionAt(layout, x, y);
  };
  std::string path;
  const auto outline = [&](long across, long down) {
    if (isInCage(across, down)) return;
    // The outline stops short at an outer corner, and runs on to meet itself at an inner one.
    const auto end = [&](long dx, long dy) {
      long reach = isInCage(across + dx, down + dy) ? halfCell + inset : halfCell;
      if (!isInCage(dx, dy)) reach = halfCell - inset;
      return concat(x * halfCell + across * (halfCell - inset) + dx * reach, " ",
                    y * halfCell + down * (halfCell - inset) + dy * reach);
    };
    path += concat("M", end(down, across), "L", end(-down, -across));
  };
  for (const long sign : {-1, 1}) {
    outline(sign, 0);
    outline(0, sign);
  }
  return path;
}

}  // namespace backtrack::detail
