#include <backtrack/problems/pencil.hpp>

namespace backtrack::pencil {

Picture withClues(Picture picture, const Sheet& sheet, Picture::Shape shape) {
  picture.asPuzzle = true;
  for (std::size_t index = 0; index < sheet.cells.size(); ++index) {
    const int clue = sheet.cells[index];
    Picture::Cell& cell = picture.cells.at(index);
    if (clue == blank) continue;
    cell.mark = Picture::Mark::given;
    if (clue == whitePearl || clue == blackPearl) {
      cell.shape = clue == whitePearl ? Picture::Shape::whiteCircle : Picture::Shape::blackCircle;
      continue;
    }
    if (clue != hidden || cell.text.empty())
      cell.text = clue == hidden ? "?" : std::to_string(clue);
    if (shape != Picture::Shape::none) cell.shape = shape;
  }
  return picture;
}

}  // namespace backtrack::pencil
