#pragma once

#include <array>
#include <backtrack/printing.hpp>
#include <backtrack/problems/sudoku.hpp>
#include <backtrack/set_bits.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace backtrack::sudoku::detail {

/// Names the parts of a grid. Rows, columns and boxes count from 1.
struct Words {
  std::size_t side;
  std::string_view alphabet;  // empty for numbers

  std::string value(int value) const {
    return alphabet.empty() ? std::to_string(value) : std::string(1, alphabet[value - 1]);
  }

  /// Such as "2, 5 and 7".
  std::string values(Values values) const {
    std::string text;
    for (std::size_t left = setBits(values).size(); const int each : setBits(values)) {
      --left;
      text += printing::concat(value(each), left > 1 ? ", " : "", left == 1 ? " and " : "");
    }
    return text;
  }

  std::string cell(std::size_t cell) const {
    return printing::concat("row ", cell / side + 1, ", column ", cell % side + 1);
  }

  Remark placing(std::size_t where, int what) const {
    return {printing::concat(value(what), " in ", cell(where)), {where}};
  }

  std::string unit(std::size_t unit) const {
    return printing::concat(std::array{"row ", "column ", "box "}.at(unit / side), unit % side + 1);
  }
};

inline void validateAlphabet(const Grid& grid, std::string_view alphabet) {
  if (alphabet.empty() || alphabet.size() >= grid.box.side()) return;
  throw std::invalid_argument("the alphabet needs a symbol for each value");
}

/// `sudoku::draw`, in the puzzle's own symbols and with its axes numbered.
inline Picture drawToShow(const Grid& puzzle, const Grid& filled, std::string_view alphabet) {
  Picture picture = draw(puzzle, filled);
  const Words words{picture.columns, alphabet};
  for (std::size_t cell = 0; cell < filled.cells.size(); ++cell) {
    if (filled.cells[cell] != 0) picture.cells[cell].text = words.value(filled.cells[cell]);
  }
  picture.trackers = {{.first = 1}};
  return picture;
}

}  // namespace backtrack::sudoku::detail
