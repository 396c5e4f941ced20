#include "alphabet.hpp"

#include "sizes.hpp"
#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

// The usual alphabets for a side, from the likeliest.
Words usualAlphabets(const Line& puzzle, size_t side) {
  constexpr Text symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY";
  const auto from = [&](char first) { return symbols.substr(symbols.find(first), side); };
  if (side <= largestDigit) return {from('1'), from('A')};
  Words alphabets;
  if (puzzle.spacing != Spacing::none) alphabets.emplace_back();  // numbers
  alphabets.push_back(from('A'));
  if (zeroMayBeValue(puzzle.cells, side)) alphabets.push_back(from('0'));
  alphabets.push_back(from('1'));
  return alphabets;
}

// How often a symbol that is no value may occur and still be a slip, and not the blank.
size_t mostSlipsOf(Text symbol, size_t side) {
  if (numberIn(symbol)) return side;  // as often as a value
  return isLetter(symbol[0]) || isOneOf(symbol[0], " \t,;:|\"") ? 2 : 0;
}

}  // namespace

optional<size_t> valueOf(Text cell, Text alphabet, size_t side) {
  if (cell.empty() || (cell.size() == 1 && isBlankMark(cell[0]))) return 0;
  if (alphabet.empty() && numberIn(cell)) return numberIn(cell) <= side ? numberIn(cell) : nullopt;
  if (cell.size() != 1) return nullopt;
  const char symbol = cell[0];
  size_t place = alphabet.find(symbol);
  if (place == npos && isLetter(symbol))
    place = alphabet.find(isUpper(symbol) ? toLower(symbol) : toUpper(symbol));
  if (place != npos) return place + 1;
  return isUsualBlank(cell[0]) ? optional<size_t>(0) : nullopt;
}

bool zeroMayBeValue(const Cells& cells, size_t side) {
  const auto isOtherBlank = [](Text cell) { return !hasSymbol(cell) || toLower(cell[0]) == 'x'; };
  const size_t zeros = count(cells, Text("0"));
  return zeros > 0 && zeros <= side && (zeros == side || any_of(cells, isOtherBlank));
}

Reading readWith(Text alphabet, const Cells& cells, size_t side) {
  Reading reading{alphabet, std::vector<std::uint8_t>(cells.size())};
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    const auto value = valueOf(cells[cell], alphabet, side);
    reading.values[cell] = static_cast<std::uint8_t>(value.value_or(0));
    if (!value) reading.strays.push_back(cell);
  }
  if (reading.strays.empty()) return reading;
  // The one symbol that is no value is the blank.
  const Text symbol = cells[reading.strays[0]];
  const bool isSlip = reading.strays.size() <= mostSlipsOf(symbol, side);
  reading.hasOwnBlank = !isSlip && count(cells, symbol) == count(reading.values, 0);
  if (reading.hasOwnBlank) reading.strays.clear();
  return reading;
}

Reading detectAlphabet(const Line& puzzle, size_t side) {
  optional<Reading> best;
  for (const Text alphabet : usualAlphabets(puzzle, side)) {
    Reading reading = readWith(alphabet, puzzle.cells, side);
    if (reading.strays.empty() && !reading.hasOwnBlank) return reading;
    if (!best || reading.strays.size() < best->strays.size()) best = std::move(reading);
  }
  return *best;
}

}  // namespace backtrack::sudoku::detail
