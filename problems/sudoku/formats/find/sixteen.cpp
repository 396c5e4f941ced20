#include "sixteen.hpp"

#include <bitset>

#include "../sizes.hpp"
#include "../symbols.hpp"

namespace backtrack::sudoku::detail {

int leaningToRow(const Line& line) {
  constexpr size_t numbers = 100;  // of one or two digits; the letters come after them
  std::bitset<numbers + 27> seen;
  int leaning = 0;
  for (const Text cell : line.cells) {
    const bool isALetter = cell.size() == 1 && isValueLetter(cell[0]);
    const size_t value = isALetter ? toUpper(cell[0]) - 'A' + 1 : numberIn(cell).value_or(0);
    if (value == 0) continue;
    auto isSeen = seen[isALetter ? numbers + value : value];
    if (isSeen) {
      --leaning;
    } else if (value > smallestSide) {
      ++leaning;
    }
    isSeen = true;
  }
  return leaning;
}

int leaningToRows(const Rows& rows) {
  const auto forRows = count_if(rows, [](const Line* row) { return leaningToRow(*row) > 0; });
  const auto forPuzzles = count_if(rows, [](const Line* row) { return leaningToRow(*row) < 0; });
  const bool isBoxed = rows.size() > 1 && !rows[0]->bars.empty() && forPuzzles == 0;
  if (isBoxed || (forRows > forPuzzles && forRows > 1)) return 1;
  return forPuzzles > 0 ? -1 : 0;
}

}  // namespace backtrack::sudoku::detail
