#pragma once

// A pencil puzzle in the terminal. Each spot is one character, or a cell's width of them.

#include <algorithm>
#include <backtrack/detail/picture/box_drawing.hpp>
#include <backtrack/detail/picture/layout.hpp>
#include <string>
#include <string_view>

namespace backtrack::detail {

struct TextLayout : PuzzleLayout {
  bool hasWalls = false;  ///< Whether anything runs along the sides of cells.
  bool isCompact = true;  ///< With nothing between the cells, only they are written.
  std::size_t cellWidth = 1;
  std::size_t cellHeight = 1;
};

inline std::string repeated(std::string_view piece, std::size_t times) {
  std::string text;
  for (; times > 0; --times) text += piece;
  return text;
}

/// The text in the middle of `width` characters, or half a character to the right of it.
inline std::string centred(std::string_view text, std::size_t width, std::string_view before = " ",
                           std::string_view after = " ") {
  const std::size_t spare = width - characterCount(text);
  return repeated(before, spare - spare / 2).append(text).append(repeated(after, spare / 2));
}

inline std::string cellText(const Picture::Cell& cell) {
  std::string text = printing::oneLine(cell.text);
  switch (cell.shape) {
    case Picture::Shape::none: break;
    case Picture::Shape::dot: return text.empty() ? "•" : concat("(", text, ")");
    case Picture::Shape::shaded: return "█";
    case Picture::Shape::star: return concat("★", text);
    case Picture::Shape::whiteCircle: return text.empty() ? "○" : concat("(", text, ")");
    case Picture::Shape::blackCircle: return text.empty() ? "●" : concat("[", text, "]");
  }
  return text;
}

/// Between walls, candidates stand three to a line, so that a board of 9 fits 80 columns.
inline std::vector<std::string> linesOfCell(const TextLayout& layout, const Picture::Cell& cell) {
  const bool mayWrap = layout.hasWalls && layout.picture.lines.empty();
  if (!mayWrap || cell.candidates.empty() || cell.shape != Picture::Shape::none)
    return {cellText(cell)};
  std::vector<std::string> lines((cell.candidates.size() + 2) / 3);
  for (std::size_t at = 0; at < cell.candidates.size(); ++at) {
    lines[at / 3] += concat(at == 0 ? "{" : " ", printing::oneLine(cell.candidates[at]),
                            at + 1 == cell.candidates.size() ? "}" : "");
  }
  for (std::string& line : lines) {
    if (lines.size() > 1 && characterCount(line) < 7) line.append(7 - characterCount(line), ' ');
  }
  return lines;
}

/// The line at a side, if lines join that kind of points.
inline Stroke strokeBetween(Picture::Points points, const TextLayout& layout, long x, long y) {
  return layout.picture.points == points ? strokeAt(layout, x, y) : Stroke::none;
}

inline LineStyle styleOf(Stroke stroke) {
  switch (stroke) {
    case Stroke::none:
    case Stroke::off: break;
    case Stroke::open: return faintLine;
    case Stroke::one: return heavyLine;
    case Stroke::atLeastOne: return brokenLine;
    case Stroke::two: return doubleLine;
  }
  return noLine;
}

/// What crosses a side, from centre to centre.
inline LineStyle pathAt(const TextLayout& layout, long x, long y) {
  return styleOf(strokeBetween(Picture::Points::centres, layout, x, y));
}

/// What runs along a side. A box's rule is faint inside a region, so that it does not part it.
inline LineStyle wallAt(const TextLayout& layout, long x, long y) {
  if (!layout.hasWalls || !isOnGrid(layout, x, y)) return noLine;
  const Stroke stroke = strokeBetween(Picture::Points::corners, layout, x, y);
  if (stroke != Stroke::none) return styleOf(stroke);
  const bool parts = isBorder(layout, x, y) || (layout.hasGrid && isOnFrame(layout, x, y));
  if (!layout.hasGrid || !isOnBox(layout, x, y)) return parts ? lightLine : noLine;
  return parts || regionAt(layout, x | 1, y | 1) == 0 ? heavyLine : faintLine;
}

inline std::string textOfCorner(const TextLayout& layout, long x, long y) {
  const bool isPoint = layout.picture.points == Picture::Points::corners;
  return std::string(junction(wallAt(layout, x, y - 1), wallAt(layout, x, y + 1),
                              wallAt(layout, x - 1, y), wallAt(layout, x + 1, y),
                              isPoint ? "·" : " "));
}

inline std::string textOfSide(const TextLayout& layout, long x, long y) {
  const LineStyle wall = wallAt(layout, x, y);
  const LineStyle path = pathAt(layout, x, y);
  const bool isUpright = x % 2 == 0;
  std::string_view middle = isUpright ? path.horizontal : path.vertical;
  if (middle == " ") middle = isUpright ? wall.vertical : wall.horizontal;
  if (strokeAt(layout, x, y) == Stroke::off) middle = "×";
  if (isUpright) return std::string(middle);

  // A note is written into the side above its cell.
  const std::string note =
      y < layout.height ? printing::oneLine(layout.picture.cells[cellAt(layout, x, y + 1)].note)
                        : "";
  std::string text = note;
  for (std::size_t at = characterCount(note); at < layout.cellWidth; ++at) {
    text += at == layout.cellWidth / 2 ? middle : wall.horizontal;
  }
  return text;
}

inline std::string textOfCell(const TextLayout& layout, long x, long y, std::size_t line) {
  const Picture& picture = layout.picture;
  const Picture::Cell& cell = picture.cells[cellAt(layout, x, y)];
  if (cell.shape == Picture::Shape::shaded) {
    return repeated("█", layout.cellWidth + (layout.isCompact ? 1 : 0));
  }
  std::vector<std::string> lines = linesOfCell(layout, cell);
  lines.insert(lines.begin(), (layout.cellHeight - lines.size()) / 2, "");
  std::string text = line < lines.size() ? lines[line] : "";
  if (layout.isCompact) return concat(" ", centred(text.empty() ? "." : text, layout.cellWidth));

  const LineStyle left = pathAt(layout, x - 1, y);
  const LineStyle right = pathAt(layout, x + 1, y);
  if (text.empty()) {
    const bool isPoint = picture.points == Picture::Points::centres && !picture.lines.empty();
    text = junction(pathAt(layout, x, y - 1), pathAt(layout, x, y + 1), left, right,
                    isPoint ? "·" : " ");
  }
  return centred(text, layout.cellWidth, left.horizontal, right.horizontal);
}

inline std::string textOfSpot(const TextLayout& layout, long x, long y, std::size_t line) {
  if (x % 2 != y % 2) return textOfSide(layout, x, y);
  return x % 2 == 0 ? textOfCorner(layout, x, y) : textOfCell(layout, x, y, line);
}

/// The part above a spot of one line of the column clues. The last line has the height 1.
inline std::string textAbove(const TextLayout& layout, long x, std::size_t height) {
  if (x % 2 == 0) return " ";
  const auto& words = layout.picture.columnClues[x / 2];
  const std::string word =
      height <= words.size() ? printing::oneLine(words[words.size() - height]) : "";
  return concat(layout.isCompact ? " " : "", centred(word, layout.cellWidth));
}

inline std::string textBeside(const TextLayout& layout, long y) {
  if (y % 2 == 0 || layout.picture.rowClues.empty()) return "";
  return printing::oneLine(concat(layout.picture.rowClues[y / 2], " "));
}

inline TextLayout layOutText(const Picture& picture) {
  TextLayout layout{layOut(picture)};
  layout.hasWalls =
      layout.hasRegions || layout.hasNotes || picture.points == Picture::Points::corners;
  layout.isCompact = !layout.hasWalls && picture.lines.empty();

  std::size_t widest = layout.isCompact ? 1 : 3;
  for (const Picture::Cell& cell : picture.cells) {
    // A note leaves some of its side in sight, and the middle too where a line may be.
    const std::size_t note = characterCount(printing::oneLine(cell.note));
    widest = std::max(widest, (picture.lines.empty() ? note : 2 * note) + 1);
    const std::vector<std::string> lines = linesOfCell(layout, cell);
    for (const std::string& line : lines) widest = std::max(widest, characterCount(line));
    layout.cellHeight = std::max(layout.cellHeight, lines.size());
  }
  for (const auto& words : picture.columnClues) {
    for (const auto& word : words)
      widest = std::max(widest, characterCount(printing::oneLine(word)));
  }
  layout.cellWidth = layout.isCompact ? widest : widest | 1;  // a line needs a middle to run down
  return layout;
}

inline std::string puzzleText(const Picture& picture) {
  const TextLayout layout = layOutText(picture);
  const long first = layout.hasWalls ? 0 : 1;
  const long step = layout.isCompact ? 2 : 1;
  std::size_t margin = 0;
  for (long y = 0; y < layout.height; ++y) {
    margin = std::max(margin, characterCount(textBeside(layout, y)));
  }

  std::string text;
  const auto endLine = [&] { text.erase(text.find_last_not_of(' ') + 1) += '\n'; };
  for (std::size_t height = mostWords(picture.columnClues); height > 0; --height) {
    text.append(margin, ' ');
    for (long x = first; x < layout.width; x += step) text += textAbove(layout, x, height);
    endLine();
  }
  for (long y = first; y <= layout.height - first; y += step) {
    const std::size_t height = y % 2 == 0 ? 1 : layout.cellHeight;
    for (std::size_t line = 0; line < height; ++line) {
      const std::string clues = line == (height - 1) / 2 ? textBeside(layout, y) : "";
      text.append(margin - characterCount(clues), ' ').append(clues);
      for (long x = first; x <= layout.width - first; x += step)
        text += textOfSpot(layout, x, y, line);
      endLine();
    }
  }
  return text.erase(text.find_last_not_of('\n') + 1);
}

}  // namespace backtrack::detail
