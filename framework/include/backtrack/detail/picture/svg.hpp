#pragma once

// A pencil puzzle as one panel of an SVG sheet.

#include <algorithm>
#include <array>
#include <backtrack/detail/picture/colors.hpp>
#include <backtrack/detail/picture/svg_paths.hpp>
#include <backtrack/detail/picture/svg_text.hpp>
#include <string>
#include <string_view>

namespace backtrack::detail {

inline constexpr std::size_t svgPanelSize = 400;

/// How a puzzle's panel starts. Its width and height follow, and the sheet makes room for them.
inline constexpr std::string_view puzzlePanelStart = "<svg class='puzzle' width='";

struct CellPaths {
  std::array<std::string, regionPalette.size()> regions{};
  std::string checkers{};
  std::string shaded{};
  std::string cages{};
  std::string stars{};
  std::string dots{};
  std::string rings{};
  std::string whitePearls{};  ///< A line is seen to run through a pearl, and ends at an island.
  std::string blackPearls{};
  std::string whiteIslands{};
  std::string blackIslands{};
  std::string texts{};
};

inline void addShape(CellPaths& paths, const Picture::Cell& cell, long x, long y) {
  const bool isBare = cell.text.empty();
  switch (cell.shape) {
    case Picture::Shape::none: break;
    case Picture::Shape::dot:
      (isBare ? paths.dots : paths.rings) += svgCircle(x, y, isBare ? 8 : 41);
      break;
    case Picture::Shape::shaded: paths.shaded += svgSquare(x, y); break;
    case Picture::Shape::star: paths.stars += svgStar(x, y); break;
    case Picture::Shape::whiteCircle:
      (isBare ? paths.whitePearls : paths.whiteIslands) += svgCircle(x, y, isBare ? 33 : 38);
      break;
    case Picture::Shape::blackCircle:
      (isBare ? paths.blackPearls : paths.blackIslands) += svgCircle(x, y, isBare ? 33 : 38);
      break;
  }
}

inline CellPaths cellPaths(const PuzzleLayout& layout) {
  CellPaths paths;
  const std::vector<std::size_t> colors = regionColors(layout.picture);
  for (long y = 1; y < layout.height; y += 2) {
    for (long x = 1; x < layout.width; x += 2) {
      const Picture::Cell& cell = layout.picture.cells[cellAt(layout, x, y)];
      if (cell.region != 0) paths.regions[colors[cellAt(layout, x, y)]] += svgSquare(x, y);
      if (cell.region != 0 && layout.hasBoxes) paths.cages += svgCage(layout, x, y);
      if (layout.picture.checkered && (x + y) % 4 == 0) paths.checkers += svgSquare(x, y);
      if (cell.mark == Picture::Mark::blocked) paths.shaded += svgSquare(x, y);
      addShape(paths, cell, x, y);
      paths.texts += svgCellText(layout, cell, x * halfCell, y * halfCell);
    }
  }
  return paths;
}

inline std::string svgCorners(const PuzzleLayout& layout) {
  if (layout.picture.points != Picture::Points::corners) return "";
  std::string path;
  for (long y = 0; y <= layout.height; y += 2) {
    for (long x = 0; x <= layout.width; x += 2) path += svgCircle(x, y, 7);
  }
  return path;
}

/// The opening tag and the paper. A large board gets a larger panel, with 20 pixels for a cell.
inline std::string svgPaper(const PuzzleLayout& layout) {
  constexpr long margin = 25;
  const long left = margin + cluePitch * static_cast<long>(mostWords(layout.picture.rowClues));
  const long top = margin + cluePitch * static_cast<long>(mostWords(layout.picture.columnClues));
  const long width = left + layout.width * halfCell + margin;
  const long height = top + layout.height * halfCell + margin;
  const long longest = std::max(width, height);
  const long pixels = std::max<long>(svgPanelSize, longest / 5);
  const auto scaled = [&](long length) {
    return std::max(1LL, static_cast<long long>(length) * pixels / longest);
  };
  return concat(puzzlePanelStart, scaled(width), "' height='", scaled(height), "' viewBox='", -left,
                " ", -top, " ", width, " ", height, "'>\n<rect x='", -left, "' y='", -top,
                "' width='", width, "' height='", height, "' fill='#fff'/>\n");
}

inline std::string puzzlePanel(const Picture& picture) {
  const PuzzleLayout layout = layOut(picture);
  const CellPaths cells = cellPaths(layout);
  const SidePaths sides = sidePaths(layout);
  std::string svg = svgPaper(layout);
  const auto add = [&](const char* name, const std::string& path, const std::string& look) {
    if (!path.empty()) svg += concat("<path class='", name, "' ", look, " d='", path, "'/>\n");
  };
  const auto stroked = [](const char* color, int width, const char* more, const char* fill) {
    return concat("fill='", fill, "' stroke='", color, "' stroke-width='", width, "'", more);
  };

  add("checkers", cells.checkers, "fill='#c9d3de'");
  for (std::size_t color = 0; color < regionPalette.size(); ++color) {
    add("region", cells.regions[color], concat("fill='", regionPalette[color], "'"));
  }
  add("shaded", cells.shaded, "fill='#2b2b2b'");
  add("grid", sides.grid, stroked("#999", 2, "", "none"));
  add("cages", cells.cages, stroked("#333", 2, " stroke-dasharray='6 4'", "none"));
  add("rules", sides.rules, stroked("#111", 7, " stroke-linecap='square'", "none"));
  add("open", sides.open, stroked("#a9b8cc", 4, " stroke-dasharray='5 15 5 0'", "none"));
  add("crosses", sides.crosses, stroked("#b4432f", 3, "", "none"));
  add("white", cells.whitePearls, stroked("#111", 4, "", "#fff"));
  add("black", cells.blackPearls, stroked("#111", 4, "", "#111"));
  add("on", sides.on, stroked("#1f62b8", 10, " stroke-linecap='round'", "none"));
  add("corners", svgCorners(layout), "fill='#111'");
  add("white", cells.whiteIslands, stroked("#111", 4, "", "#fff"));
  add("black", cells.blackIslands, stroked("#111", 4, "", "#111"));
  add("rings", cells.rings, stroked("#7f9cc4", 3, "", "none"));
  add("dots", cells.dots, "fill='#174a8b'");
  add("stars", cells.stars, "fill='#111'");
  return svg + cells.texts + svgClues(picture.rowClues, false) +
         svgClues(picture.columnClues, true) + "</svg>\n";
}

}  // namespace backtrack::detail
