#pragma once

#include <algorithm>
#include <backtrack/detail/escape.hpp>
#include <backtrack/detail/picture/svg.hpp>
#include <backtrack/picture.hpp>
#include <backtrack/printing.hpp>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {

inline constexpr std::size_t svgCell = 40;

inline std::string svgLines(const std::string& path, int thickness) {
  return concat("<path stroke='#222' stroke-linecap='square' stroke-width='", thickness, "' d='",
                path, "'/>\n");
}

/// Lines every `rows` rows and `columns` columns, the outline included.
inline std::string svgRules(const Picture& picture, std::size_t rows, std::size_t columns,
                            int thickness) {
  std::string path;
  for (std::size_t at = 0; at <= picture.rows(); at += std::max<std::size_t>(rows, 1)) {
    path += concat("M0 ", at * svgCell, "h", picture.columns * svgCell);
  }
  for (std::size_t at = 0; at <= picture.columns; at += std::max<std::size_t>(columns, 1)) {
    path += concat("M", at * svgCell, " 0v", picture.rows() * svgCell);
  }
  return svgLines(path, thickness);
}

inline std::string svgRectangle(std::size_t x, std::size_t y, std::size_t width, std::size_t height,
                                const char* fill) {
  return concat("<rect x='", x, "' y='", y, "' width='", width, "' height='", height, "' fill='",
                fill, "'/>\n");
}

/// Lines between the cells of different regions, so that colour is not all that parts them.
inline std::string svgOutlines(const Picture& picture) {
  std::string path;
  for (std::size_t index = 0; index < picture.rows() * picture.columns; ++index) {
    const std::size_t x = index % picture.columns * svgCell;
    const std::size_t y = index / picture.columns * svgCell;
    const auto differs = [&](std::size_t back) {
      return picture.cells[index].region != picture.cells[index - back].region;
    };
    if (x > 0 && differs(1)) path += concat("M", x, " ", y, "v", svgCell);
    if (y > 0 && differs(picture.columns)) path += concat("M", x, " ", y, "h", svgCell);
  }
  return path.empty() ? "" : svgLines(path, 3);
}

/// A panel's width or height. Only a puzzle has a size of its own.
inline std::size_t panelLength(std::string_view panel, std::string_view attribute) {
  std::size_t length = svgPanelSize;
  const std::size_t at = panel.starts_with(puzzlePanelStart) ? panel.find(attribute) : panel.size();
  if (at < panel.size()) {
    std::from_chars(panel.data() + at + attribute.size(), panel.data() + panel.size(), length);
  }
  return length;
}

/// The room that a sheet gives to each of its panels, across or down.
inline std::size_t panelPitch(const std::vector<std::string>& panels, std::string_view attribute) {
  std::size_t longest = panels.empty() ? svgPanelSize : 0;
  for (const auto& panel : panels) longest = std::max(longest, panelLength(panel, attribute));
  return longest + (panels.size() > 1 ? 20 : 0);
}

}  // namespace detail

namespace printing {

/// One picture, scaled to a panel of a sheet. Attacked squares and trackers are for the page only.
inline std::string svgPanel(const Picture& picture) {
  using namespace detail;
  if (isPuzzle(picture)) return puzzlePanel(picture);
  const std::size_t width = picture.columns * svgCell;
  const std::size_t height = picture.rows() * svgCell;
  std::string svg = concat("<svg width='", svgPanelSize, "' height='", svgPanelSize,
                           "' viewBox='-8 -8 ", width + 16, " ", height + 16, "'>\n");
  svg += svgRectangle(0, 0, width, height, "#fff");
  for (std::size_t index = 0; index < picture.rows() * picture.columns; ++index) {
    const std::size_t x = index % picture.columns * svgCell;
    const std::size_t y = index / picture.columns * svgCell;
    const auto& cell = picture.cells[index];
    if (cell.mark == Picture::Mark::blocked) {
      svg += svgRectangle(x, y, svgCell, svgCell, "#444");
    } else if (cell.region != 0) {
      svg +=
          svgRectangle(x, y, svgCell, svgCell, regionPalette[cell.region % regionPalette.size()]);
    } else if (picture.checkered && (x + y) / svgCell % 2 == 1) {
      svg += svgRectangle(x, y, svgCell, svgCell, "#c9d3de");
    }
    if (cell.text.empty()) continue;
    svg += concat("<text x='", x + 20, "' y='", y + 29,
                  cell.mark == Picture::Mark::given ? "' font-weight='bold' fill='#111'>" : "'>",
                  xmlText(cell.text), "</text>\n");
  }
  const std::string outlines = svgOutlines(picture);
  svg += picture.checkered || !outlines.empty() ? outlines : svgRules(picture, 1, 1, 1);
  svg += svgRules(picture, picture.boxRows ? picture.boxRows : picture.rows(),
                  picture.boxColumns ? picture.boxColumns : picture.columns, 3);
  return svg + "</svg>\n";
}

/// One SVG document with the panels laid out in a square. Each is 400 units wide and high, but for
/// that of a pencil puzzle.
inline std::string svgSheet(const std::vector<std::string>& panels) {
  std::size_t across = 1;
  while (across * across < panels.size()) ++across;
  const std::size_t columnPitch = detail::panelPitch(panels, "width='");
  const std::size_t rowPitch = detail::panelPitch(panels, "height='");
  const std::size_t width = across * columnPitch;
  const std::size_t height =
      std::max<std::size_t>((panels.size() + across - 1) / across, 1) * rowPitch;
  std::string svg = concat("<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='",
                           height, "' viewBox='0 0 ", width, " ", height,
                           "' font-family='sans-serif' font-size='26' text-anchor='middle'",
                           " fill='#174a8b'>\n");
  for (std::size_t index = 0; index < panels.size(); ++index) {
    svg += concat("<g transform='translate(", index % across * columnPitch, " ",
                  index / across * rowPitch, ")'>\n", panels[index], "</g>\n");
  }
  return svg + "</svg>\n";
}

}  // namespace printing

/// One SVG document with the pictures laid out in a square.
inline std::string toSvg(std::span<const Picture> pictures) {
  std::vector<std::string> panels;
  for (const Picture& picture : pictures) panels.push_back(printing::svgPanel(picture));
  return printing::svgSheet(panels);
}

}  // namespace backtrack
