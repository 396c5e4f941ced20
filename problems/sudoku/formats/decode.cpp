#include "decode.hpp"

#include <functional>

#include "alphabet.hpp"
#include "candidates.hpp"
#include "sizes.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

// Whether that many cells are within half a row of a grid of that side.
bool isCloseTo(size_t side, size_t cells) {
  return cells + side / 2 >= side * side && cells <= side * side + side / 2;
}

size_t likeliestSide(size_t cells) {
  for (size_t side = smallestSide; side <= largestSide; ++side) {
    if (isCommonSide(side) && isCloseTo(side, cells)) return side;
  }
  return classicSide;
}

// Says what is wrong with a puzzle of that many cells.
Likeness judgeLength(size_t cells, size_t forced, Entry& entry) {
  const size_t side = forced != 0 ? forced : likeliestSide(cells);
  const bool isTooLong = cells > largestSide * largestSide && !isCloseTo(largestSide, cells);
  const std::string need = isTooLong
                               ? "the largest grid is 25x25, and a 9x9 with candidates has 729"
                               : concat("a ", describeShape(side, side), " grid has ", side * side);
  entry.error = concat("the puzzle has ", counted(cells, "cell"), ", but ", need);
  if (isCloseTo(side, cells)) return Likeness::damaged;
  return cells > longestRow ? Likeness::foreign : Likeness::scrap;
}

std::string describeStray(Text symbol, size_t cell, size_t side, Text alphabet) {
  const std::string values = alphabet.empty() ? concat("1 to ", side) : std::string(alphabet);
  return concat("unexpected symbol ", quote(symbol), " at ", describeCell(cell, side),
                "; the values of this ", describeShape(side, side), " grid are ", values,
                isLetter(symbol[0]) ? "; for other letters, give --alphabet" : "");
}

// More strays than rows, and not from one symbol that could be a second blank.
bool hasForeignSymbols(const Cells& cells, const Reading& reading, size_t side) {
  const size_t ofFirst = count(cells, cells[reading.strays[0]]);
  return reading.strays.size() > side && ofFirst <= side;
}

// A few zeros beside other blanks, and no largest value.
bool mayRunFromZero(const Cells& cells, const Grid& grid) {
  const size_t side = grid.box.side();
  const auto isMark = [](Text cell) { return all_of(cell, isBlankMark); };
  return count(grid.cells, side) == 0 && zeroMayBeValue(cells, side) && any_of(cells, isMark);
}

// A clash that lies only in a box may come from a wrong guess at the box's shape.
std::string hintAtBox(Clash clash, Box box) {
  const size_t side = box.side();
  const bool sharesLine =
      clash.first / side == clash.second / side || clash.first % side == clash.second % side;
  if (sharesLine || box.rows == box.columns) return "";
  return " (with boxes of " + describeShape(box.rows, box.columns) + "; see --box)";
}

// Whether a cell holds a number that no grid of that side has: no value, and no list of them.
bool isForeignNumber(Text cell, size_t side) {
  const bool ascends = std::ranges::adjacent_find(cell, std::greater_equal()) == cell.end();
  const bool isList =
      side <= largestDigit && ascends && cell.find_first_not_of(digits.substr(0, side)) == npos;
  const bool isValue = numberIn(cell) && numberIn(cell) <= side;
  return !isValue && !isList;
}

// A slip spoils a cell or two, and a doubled row one cell in each column. A table of other numbers
// has more that are out of range, or repeat in their row or column.
bool isTableOfNumbers(const Line& puzzle) {
  const size_t rows = puzzle.rowNumbers.size();
  const size_t side = rows > 0 ? puzzle.width() / rows : sideHolding(puzzle.width());
  if (side == 0 || (rows == 0 && puzzle.spacing == Spacing::none)) return false;
  const Cells& cells = puzzle.cells;
  size_t clues = 0;
  size_t misfits = 0;
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const Text number = cells[cell];
    if (none_of(number, isDigit) || number == "0") continue;
    ++clues;
    bool repeats = false;
    for (size_t other = cell - cell % side; other < cell; ++other)
      repeats |= cells[other] == number;
    for (size_t other = cell % side; other < cell; other += side) repeats |= cells[other] == number;
    if (isForeignNumber(number, side) || (repeats && numberIn(number) <= side && isCell(number)))
      ++misfits;
  }
  const bool isOneThird = misfits > 2 && 3 * misfits >= clues;  // for a small or sparse table
  return misfits > cells.size() / side || isOneThird;
}

Likeness decodeCells(const Line& puzzle, size_t side, const ReadOptions& options, Entry& entry) {
  const Cells& cells = puzzle.cells;
  const auto fail = [&](size_t cell, std::string cause) {
    if (!puzzle.rowNumbers.empty()) entry.line = puzzle.rowNumbers[cell / side];
    entry.error = std::move(cause);
    return puzzle.likeness;
  };
  const bool isGuessed = options.alphabet.empty();
  Reading reading =
      isGuessed ? detectAlphabet(puzzle, side) : readWith(options.alphabet, cells, side);
  entry.notation.alphabet = reading.alphabet;
  const optional<Box> knownBox = options.box ? options.box : puzzle.drawnBox;
  Grid grid{knownBox.value_or(*usualBox(side)), std::move(reading.values),
            readCandidates(cells, side, reading)};
  if (!reading.strays.empty()) {
    const size_t cell = reading.strays[0];
    const Likeness likeness = fail(cell, describeStray(cells[cell], cell, side, reading.alphabet));
    return hasForeignSymbols(cells, reading, side) ? Likeness::foreign : likeness;
  }
  const bool guessedDigits = isGuessed && reading.alphabet == digits.substr(0, side);
  if ((reading.alphabet.empty() || guessedDigits) && mayRunFromZero(cells, grid)) {
    const Text cause = "cannot tell whether 0 is a value or a blank: numbers must run from 1 to ";
    return fail(0, concat(cause, side, guessedDigits ? ", or give --alphabet" : ""));
  }
  if (const auto clash = findClash(grid)) {
    const std::string hint = knownBox ? "" : hintAtBox(*clash, grid.box);
    return fail(clash->second, describeClash(*clash, side, cells[clash->first]) + hint);
  }
  entry.grid = std::move(grid);
  return count(entry.grid.cells, 0) > 0 ? Likeness::open : Likeness::full;
}

Likeness decodeAnySize(const Line& puzzle, const ReadOptions& options, Entry& entry) {
  entry = {.line = puzzle.number, .error = puzzle.fault};
  if (!puzzle.fault.empty()) return puzzle.likeness;
  if (puzzle.width() == candidatePlaces) return decodeAnySize(gatherPlaces(puzzle), options, entry);
  const size_t side = sideHolding(puzzle.width());
  const size_t forced = forcedSide(options);
  if (side == 0 || (forced != 0 && side != forced))
    return judgeLength(puzzle.width(), forced, entry);
  return decodeCells(puzzle, side, options, entry);
}

}  // namespace

Likeness decode(const Line& puzzle, const ReadOptions& options, Entry& entry) {
  const Likeness likeness = decodeAnySize(puzzle, options, entry);
  return likeness == Likeness::damaged && isTableOfNumbers(puzzle) ? Likeness::foreign : likeness;
}

bool isValid(const Line& puzzle, const ReadOptions& options) {
  Entry entry;
  return decodeAnySize(puzzle, options, entry) >= Likeness::full;
}

}  // namespace backtrack::sudoku::detail
