#pragma once

// Pictures of small pencil puzzles, each solved and with its lower half still open.

#include <backtrack/picture.hpp>
#include <string>
#include <vector>

namespace support::pictures {

using backtrack::Picture;
using Rows = std::vector<std::string>;
using Shape = Picture::Shape;

/// A digit is a clue, `#` a shaded cell, `*` a star, and `o` and `@` are pearls.
inline Picture gridOf(const Rows& rows) {
  Picture picture{.columns = rows[0].size(), .asPuzzle = true};
  for (const std::string& row : rows) {
    for (const char letter : row) {
      Picture::Cell& cell = picture.cells.emplace_back();
      if (letter >= '0' && letter <= '9') cell = {{letter}, Picture::Mark::given};
      if (letter == '#') cell.shape = Shape::shaded;
      if (letter == '*') cell.shape = Shape::star;
      if (letter == 'o') cell.shape = Shape::whiteCircle;
      if (letter == '@') cell.shape = Shape::blackCircle;
    }
  }
  return picture;
}

inline void setRegions(Picture& picture, const std::string& letters) {
  for (std::size_t cell = 0; cell < letters.size(); ++cell) {
    picture.cells[cell].region = letters[cell] == '.' ? 0 : letters[cell] - 'a' + 1;
  }
}

/// Turns on the lines of a closed walk, and turns off the rest. From `firstOpen` they are open.
inline void addLoop(Picture& picture, const std::vector<std::size_t>& walk, std::size_t firstOpen) {
  const std::size_t extra = picture.points == Picture::Points::corners ? 1 : 0;
  const std::size_t perRow = picture.columns + extra;
  const std::size_t points = perRow * (picture.rows() + extra);
  const auto add = [&](std::size_t from, std::size_t to) {
    bool isOn = false;
    for (std::size_t at = 0; at < walk.size(); ++at) {
      const std::size_t next = walk[(at + 1) % walk.size()];
      isOn = isOn || (walk[at] == from && next == to) || (walk[at] == to && next == from);
    }
    picture.lines.push_back({from, to, isOn && from < firstOpen ? 1 : 0, from >= firstOpen});
  };
  for (std::size_t point = 0; point < points; ++point) {
    if ((point + 1) % perRow != 0) add(point, point + 1);
    if (point + perRow < points) add(point, point + perRow);
  }
}

/// Empties the shapes from `firstOpen` on, and puts a dot in each cell before it that has none.
inline void reopen(Picture& picture, std::size_t firstOpen, bool dotsClues) {
  for (std::size_t index = 0; index < picture.cells.size(); ++index) {
    Picture::Cell& cell = picture.cells[index];
    if (cell.shape == Shape::none && (dotsClues || cell.text.empty())) cell.shape = Shape::dot;
    if (index >= firstOpen) cell.shape = Shape::none;
  }
}

inline Picture slitherlink(bool isSolved) {
  Picture picture = gridOf({"3.2", ".23"});
  picture.points = Picture::Points::corners;
  addLoop(picture, {0, 1, 2, 3, 7, 11, 10, 6, 5, 4}, isSolved ? 12 : 5);
  return picture;
}

inline Picture masyu(bool isSolved) {
  Picture picture = gridOf({"@o..", "....", ".o.@"});
  addLoop(picture, {0, 1, 2, 3, 7, 11, 10, 9, 8, 4}, isSolved ? 12 : 5);
  return picture;
}

inline Picture hashi(bool isSolved) {
  Picture picture = gridOf({"3..4", "....", "1..2"});
  for (Picture::Cell& cell : picture.cells) {
    if (!cell.text.empty()) cell.shape = Shape::whiteCircle;
  }
  const auto bridge = [&](std::size_t from, std::size_t to, int strands, bool isOpen) {
    const std::size_t step = to - from < picture.columns ? 1 : picture.columns;
    for (; from < to; from += step) picture.lines.push_back({from, from + step, strands, isOpen});
  };
  bridge(0, 3, 2, false);
  bridge(0, 8, isSolved ? 1 : 0, !isSolved);
  bridge(3, 11, isSolved ? 2 : 1, !isSolved);
  bridge(8, 11, 0, false);
  return picture;
}

inline Picture hitori(bool isSolved) {
  Picture picture = gridOf({"112", "231", "323"});
  picture.cells[0].shape = picture.cells[8].shape = Shape::shaded;
  if (!isSolved) reopen(picture, 5, true);
  return picture;
}

inline Picture starBattle(bool isSolved) {
  Picture picture = gridOf({".*..", "...*", "*...", "..*."});
  setRegions(picture, "aabbacbbccdbcddd");
  if (!isSolved) reopen(picture, 8, false);
  return picture;
}

inline Picture killer(bool isSolved) {
  Picture picture = gridOf({"1234", "3412", "2143", "4321"});
  picture.boxRows = picture.boxColumns = 2;
  setRegions(picture, "aaabcabbcdd.cee.");
  for (Picture::Cell& cell : picture.cells) cell.mark = Picture::Mark::placed;
  picture.cells[0].note = "10";
  picture.cells[3].note = "7";
  picture.cells[4].note = "9";
  picture.cells[9].note = picture.cells[13].note = "5";
  if (isSolved) return picture;
  const auto pencil = [&](std::size_t at, const std::vector<std::string>& words) {
    picture.cells[at].text = Picture::Cell::ofCandidates(words).text;
    picture.cells[at].candidates = words;
  };
  pencil(9, {"1", "2", "3", "4", "5", "6", "7", "8", "9"});
  pencil(10, {"1", "4"});
  return picture;
}

inline Picture nonogram(bool isSolved) {
  Picture picture = gridOf({"##.#", ".###", "#..."});
  picture.rowClues = {{"2", "1"}, {"3"}, {"1"}};
  picture.columnClues = {{"1", "1"}, {"2"}, {"1"}, {"2"}};
  if (!isSolved) reopen(picture, 6, false);
  return picture;
}

/// Something of every kind, with this text wherever a text can be.
inline Picture everything(std::size_t rows, std::size_t columns, const std::string& text) {
  Picture picture{.columns = columns};
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    picture.cells.push_back({.text = cell % 5 == 0 ? text : "",
                             .region = 1 + cell / columns / 3 * columns + cell % columns / 4,
                             .shape = static_cast<Shape>(".ds*wb."[cell % 7]),
                             .note = cell % 11 == 0 ? text : ""});
    if (cell % columns > 0) {
      picture.lines.push_back({cell, cell - 1, static_cast<int>(cell % 3), cell % 2 == 0});
    }
  }
  picture.rowClues.assign(rows, {text, text});
  picture.columnClues.assign(columns, {text});
  return picture;
}

}  // namespace support::pictures
