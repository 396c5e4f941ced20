#pragma once

// The words of a pencil puzzle in SVG, each in a size that fits its place.

#include <algorithm>
#include <backtrack/detail/picture/svg_paths.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::detail {

/// The room for one word of a margin.
inline constexpr long cluePitch = 75;

/// The size, up to `largest`, at which a text is no wider than `room`, if it is as wide as digits.
inline long fittingSize(std::string_view text, long room, long largest) {
  const auto characters = static_cast<long>(std::max<std::size_t>(characterCount(text), 1));
  return std::clamp(10 * room / (7 * characters), 1L, largest);
}

/// Text whose digits are centred on the height `y`.
inline std::string svgText(std::string_view text, long x, long y, long size,
                           std::string_view attributes = "") {
  return concat("<text x='", x, "' y='", y + size * 36 / 100, "' font-size='", size, "'",
                attributes, ">", xmlText(text), "</text>\n");
}

/// Candidates fill a square of side `room`, a few to a line.
inline std::string svgCandidates(const std::vector<std::string>& words, long x, long y, long room) {
  const auto count = static_cast<long>(words.size());
  long perLine = 3;
  while (perLine * perLine < count) ++perLine;
  const long lines = (count + perLine - 1) / perLine;
  const long pitch = room / perLine;
  std::string svg;
  for (long index = 0; index < count; ++index) {
    const long inLine = std::min(perLine, count - index / perLine * perLine);
    svg += svgText(words[index], x + (2 * (index % perLine) + 1 - inLine) * pitch / 2,
                   y + (2 * (index / perLine) + 1 - lines) * pitch / 2,
                   fittingSize(words[index], pitch, std::max(pitch, 1L)), " fill='#555'");
  }
  return svg;
}

inline std::string svgCellText(const PuzzleLayout& layout, const Picture::Cell& cell, long x,
                               long y) {
  using Shape = Picture::Shape;
  std::string svg;
  if (!cell.note.empty()) {
    svg = svgText(cell.note, x - 39, y - 30, fittingSize(cell.note, 78, 22),
                  cell.shape == Shape::shaded ? " text-anchor='start' fill='#ddd'"
                                              : " text-anchor='start' fill='#111'");
  }
  if (const auto& words = cell.candidates; !words.empty()) {
    return svg +
           (layout.hasNotes ? svgCandidates(words, x, y + 10, 60) : svgCandidates(words, x, y, 84));
  }
  if (cell.text.empty()) return svg;

  const bool isGiven = cell.mark == Picture::Mark::given;
  std::string look = isGiven ? " font-weight='bold'" : "";
  if (cell.shape == Shape::shaded) {
    look += " fill='#999'";
  } else if (cell.shape == Shape::blackCircle || cell.shape == Shape::star ||
             cell.mark == Picture::Mark::blocked) {
    look += " fill='#fff'";
  } else if (isGiven) {
    look += " fill='#111'";
  }
  const bool isRinged = isCircle(cell.shape) || cell.shape == Shape::dot;
  const long size = isRinged ? fittingSize(cell.text, 60, 50) : fittingSize(cell.text, 76, 60);
  return svg + svgText(cell.text, x, y + (layout.hasNotes ? 6 : 0), size, look);
}

/// The last word of each list stands next to the grid.
inline std::string svgClues(const Clues& clues, bool areAbove) {
  std::string svg;
  long along = halfCell;
  for (const auto& words : clues) {
    long beside = -cluePitch * static_cast<long>(words.size()) + cluePitch / 2 - 5;
    for (const std::string& word : words) {
      svg += svgText(word, areAbove ? along : beside, areAbove ? beside : along,
                     fittingSize(word, 62, 54), " fill='#111'");
      beside += cluePitch;
    }
    along += 2 * halfCell;
  }
  return svg;
}

}  // namespace backtrack::detail
