#pragma once

// The last stage. It gives values to the symbols of one puzzle.

#include "line.hpp"

namespace backtrack::sudoku::detail {

inline constexpr Text usualSymbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY";

/// 0 for a usual blank, and nothing for any other symbol that is no value.
inline optional<size_t> valueOf(Text cell, Text alphabet, size_t side) {
  if (cell.empty() || (cell.size() == 1 && isBlankMark(cell[0]))) return 0;
  if (alphabet.empty() && numberIn(cell)) return numberIn(cell) <= side ? numberIn(cell) : nullopt;
  if (cell.size() != 1) return nullopt;
  for (const char spelling : {cell[0], toUpper(cell[0]), toLower(cell[0])}) {
    if (const size_t place = alphabet.find(spelling); place != npos) return place + 1;
  }
  return isUsualBlank(cell[0]) ? optional<size_t>(0) : nullopt;
}

/// A value occurs at most once a row, so more zeros than rows are blanks. Fewer may be values if
/// the blanks are written in another way, or if they make up a whole solution.
inline bool zeroMayBeValue(const Cells& cells, size_t side) {
  const auto isOtherBlank = [](Text cell) { return !hasSymbol(cell) || toLower(cell[0]) == 'x'; };
  const size_t zeros = count(cells, Text("0"));
  return zeros > 0 && zeros <= side && (zeros == side || any_of(cells, isOtherBlank));
}

/// What an alphabet makes of the cells.
struct Reading {
  Text alphabet;
  std::vector<std::uint8_t> values{};
  std::vector<size_t> strays{};  // the cells that hold neither a value nor a blank
  bool hasOwnBlank = false;      // one that is none of the usual ones
};

inline Reading readWith(Text alphabet, const Cells& cells, size_t side) {
  Reading reading{alphabet, std::vector<std::uint8_t>(cells.size())};
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const auto value = valueOf(cells[cell], alphabet, side);
    reading.values[cell] = static_cast<std::uint8_t>(value.value_or(0));
    if (!value) reading.strays.push_back(cell);
  }
  if (reading.strays.empty()) return reading;
  // The one symbol that is no value is the blank. But a number that is no commoner than a value is
  // a slip, and so is a letter or a separator that is there just once or twice.
  const Text symbol = cells[reading.strays[0]];
  const size_t slips = isLetter(symbol[0]) || isOneOf(symbol[0], " \t,;:|\"") ? 2 : 0;
  const bool isSlip = reading.strays.size() <= (numberIn(symbol) ? side : slips);
  reading.hasOwnBlank = !isSlip && count(cells, symbol) == count(reading.values, 0);
  if (reading.hasOwnBlank) reading.strays.clear();
  return reading;
}

/// The usual alphabet that leaves the fewest strays; the earlier one wins a tie.
inline Reading detectAlphabet(const Line& puzzle, size_t side) {
  const auto from = [&](char first) { return usualSymbols.substr(usualSymbols.find(first), side); };
  Words alphabets;
  if (side > 9 && puzzle.spacing != Spacing::none) alphabets.emplace_back();
  if (side > 9) alphabets.push_back(from('A'));
  if (side > 9 && zeroMayBeValue(puzzle.cells, side)) alphabets.push_back(from('0'));
  alphabets.push_back(from('1'));
  if (side <= 9) alphabets.push_back(from('A'));
  optional<Reading> best;
  for (const Text alphabet : alphabets) {
    Reading reading = readWith(alphabet, puzzle.cells, side);
    if (reading.strays.empty() && !reading.hasOwnBlank) return reading;
    if (!best || reading.strays.size() < best->strays.size()) best = std::move(reading);
  }
  return *best;
}

/// In a grid with no blank, a cell of several digits lists its candidates.
inline std::vector<Candidates> readCandidates(const Cells& cells, size_t side, Reading& reading) {
  const auto isList = [](const std::string& cell) { return cell.size() > 1 && isDigit(cell[0]); };
  const auto isBlank = [](const std::string& cell) { return all_of(cell, isUsualBlank); };
  if (side > 9 || none_of(cells, isList) || any_of(cells, isBlank)) return {};
  std::vector<Candidates> sets(cells.size());
  reading.strays.clear();
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    for (const char& symbol : cells[cell]) {
      sets[cell] |= Candidates{1} << valueOf({&symbol, 1}, reading.alphabet, side).value_or(0);
    }
    if (std::bitset<9>(sets[cell] >> 1).count() != cells[cell].size())
      reading.strays.push_back(cell);
  }
  return sets;
}

inline bool isOutOfPlace(Text symbol, size_t place) {
  return hasSymbol(symbol) && !isUsualBlank(symbol[0]) && numberIn(symbol) != place % 9 + 1;
}

/// Turns nine places for each cell, each with its own digit or a blank, into lists of candidates.
inline Line gatherPlaces(const Line& line) {
  Line puzzle{.number = line.number, .cells = Cells(81)};
  for (size_t place = 0; place < line.width() && puzzle.fault.empty(); ++place) {
    const Text symbol = line.cells[place];
    if (numberIn(symbol) == place % 9 + 1) puzzle.cells[place / 9] += symbol;
    if (place % 9 == 8 && puzzle.cells[place / 9].empty()) puzzle.fault = "there is no candidate";
    if (isOutOfPlace(symbol, place)) puzzle.fault = quote(symbol) + " is out of its place";
    if (!puzzle.fault.empty()) puzzle.fault += " at " + describeCell(place / 9, 9);
  }
  return puzzle;
}

/// Says what is wrong with a puzzle of that many cells.
inline Likeness judgeLength(size_t length, size_t forced, Entry& entry) {
  const auto isClose = [&](size_t n) { return length + n / 2 >= n * n && length <= n * n + n / 2; };
  size_t side = forced != 0 ? forced : 9;
  for (const size_t other : {4, 6, 12, 16, 25}) side = forced == 0 && isClose(other) ? other : side;
  std::string need = concat("a ", describeShape(side, side), " grid has ", side * side);
  if (length > 640) need = "the largest grid is 25x25, and a 9x9 with candidates has 729";
  entry.error = concat("the puzzle has ", counted(length, "cell"), ", but ", need);
  if (isClose(side)) return Likeness::damaged;
  return length > longestRow ? Likeness::foreign : Likeness::scrap;
}

inline std::string describeStray(Text symbol, size_t cell, size_t side, Text alphabet) {
  const std::string values = alphabet.empty() ? concat("1 to ", side) : std::string(alphabet);
  return concat("unexpected symbol ", quote(symbol), " at ", describeCell(cell, side),
                "; the values of this ", describeShape(side, side), " grid are ", values,
                isLetter(symbol[0]) ? "; for other letters, give --alphabet" : "");
}

/// Finds the alphabet, the blank and the box, and checks the symbols and the clues.
inline Likeness decode(const Line& puzzle, const ReadOptions& options, Entry& entry) {
  const Cells& cells = puzzle.cells;
  const size_t side = sideHolding(cells.size());
  const size_t forced = forcedSide(options);
  entry = {.line = puzzle.number, .error = puzzle.fault};
  if (!puzzle.fault.empty()) return puzzle.likeness;
  if (cells.size() == 729) return decode(gatherPlaces(puzzle), options, entry);
  if (side == 0 || (forced != 0 && side != forced)) return judgeLength(cells.size(), forced, entry);
  const auto fail = [&](size_t cell, std::string cause, bool isForeign = false) {
    if (!puzzle.rowNumbers.empty()) entry.line = puzzle.rowNumbers[cell / side];
    entry.error = std::move(cause);
    return isForeign ? Likeness::foreign : Likeness::damaged;
  };

  const Text given = options.alphabet;
  Reading reading = given.empty() ? detectAlphabet(puzzle, side) : readWith(given, cells, side);
  const Text alphabet = entry.notation.alphabet = reading.alphabet;
  const Box box = options.box.value_or(puzzle.drawnBox.value_or(*usualBox(side)));
  Grid grid{box, std::move(reading.values), readCandidates(cells, side, reading)};
  if (!reading.strays.empty()) {
    const size_t cell = reading.strays[0];
    const bool isForeign =
        reading.strays.size() > side && count(cells, cells[cell]) <= std::ptrdiff_t(side);
    return fail(cell, describeStray(cells[cell], cell, side, alphabet), isForeign);
  }
  const bool guessedDigits = side <= 9 && given.empty() && alphabet[0] == '1';
  const bool mayRunFromZero = (alphabet.empty() || guessedDigits) && count(grid.cells, side) == 0;
  const auto isMark = [](Text cell) { return all_of(cell, isBlankMark); };
  if (mayRunFromZero && zeroMayBeValue(cells, side) && any_of(cells, isMark)) {
    const Text cause = "cannot tell whether 0 is a value or a blank: numbers must run from 1 to ";
    return fail(0, concat(cause, side, guessedDigits ? ", or give --alphabet" : ""));
  }
  if (const auto clash = findClash(grid)) {
    const auto [first, second] = *clash;
    const std::string cause = describeClash(*clash, side, cells[first]);
    const bool inBoxOnly = first / side != second / side && first % side != second % side;
    const bool isGuess = box.rows != box.columns && !options.box && !puzzle.drawnBox;
    const auto hint = " (with boxes of " + describeShape(box.rows, box.columns) + "; see --box)";
    return fail(second, inBoxOnly && isGuess ? cause + hint : cause);
  }
  entry.grid = std::move(grid);
  return count(entry.grid.cells, 0) > 0 ? Likeness::open : Likeness::full;
}

}  // namespace backtrack::sudoku::detail
