#pragma once

#include <algorithm>
#include <array>
#include <backtrack/detail/escape.hpp>
#include <backtrack/picture.hpp>
#include <backtrack/printing.hpp>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace backtrack {
namespace detail {

using printing::concat;

inline constexpr std::size_t svgCell = 40;
inline constexpr std::size_t svgPanelSize = 400;

inline std::string svgLines(const std::string& path, int thickness) {
  return concat("<path stroke='#222' stroke-linecap='square' stroke-width='", thickness, "' d='",
                path, "'/>\n");
}

inline const char* regionColor(std::size_t region) {
  constexpr std::array colors{"#f6b8b8", "#b8d8f6", "#c9ecb4", "#f9dfa6", "#d9c2f0", "#b0ece2",
                              "#f7c6e4", "#e4e89c", "#c4c8f4", "#f8c9a4", "#d6d6d6", "#a8dcb8"};
  return colors[region % colors.size()];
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

}  // namespace detail

namespace printing {

/// One picture, scaled to a panel of a sheet. Attacked squares and trackers are for the page only.
inline std::string svgPanel(const Picture& picture) {
  using namespace detail;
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
      svg += svgRectangle(x, y, svgCell, svgCell, regionColor(cell.region));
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

/// One SVG document with the panels, each 400 units wide and high, laid out in a square.
inline std::string svgSheet(const std::vector<std::string>& panels) {
  std::size_t across = 1;
  while (across * across < panels.size()) ++across;
  const std::size_t pitch = detail::svgPanelSize + (across > 1 ? 20 : 0);
  const std::size_t width = across * pitch;
  const std::size_t height =
      std::max<std::size_t>((panels.size() + across - 1) / across, 1) * pitch;
  std::string svg = concat("<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='",
                           height, "' viewBox='0 0 ", width, " ", height,
                           "' font-family='sans-serif' font-size='26' text-anchor='middle'",
                           " fill='#174a8b'>\n");
  for (std::size_t index = 0; index < panels.size(); ++index) {
    svg += concat("<g transform='translate(", index % across * pitch, " ", index / across * pitch,
                  ")'>\n", panels[index], "</g>\n");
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
