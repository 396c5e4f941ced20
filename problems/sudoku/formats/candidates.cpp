#include "candidates.hpp"

#include <array>
#include <bit>

#include "symbols.hpp"

namespace backtrack::sudoku::detail {
namespace {

bool isOwnDigit(Text symbol, size_t place) { return numberIn(symbol) == place % classicSide + 1; }

bool isOutOfPlace(Text symbol, size_t place) {
  return hasSymbol(symbol) && !isUsualBlank(symbol[0]) && !isOwnDigit(symbol, place);
}

size_t countCandidates(const Line& line) {
  return count_if(line.cells, [](Text symbol) { return numberIn(symbol) > 0U; });
}

// By how many places a slip moves what follows: none, or one either way.
constexpr std::array<size_t, 3> slips{0, 1, classicSide - 1};

bool isInPlace(const Line& line, size_t before, size_t from = 0) {
  for (size_t place = from; place < line.width(); ++place) {
    if (isOutOfPlace(line.cells[place], before + place)) return false;
  }
  return true;
}

// One symbol is wrong, lost or added, after which the digits are in place again.
bool isInPlaceButForSlip(const Line& line, size_t before) {
  size_t start = 0;
  while (start < line.width() && !isOutOfPlace(line.cells[start], before + start)) ++start;
  const auto isRestInPlace = [&](size_t shift) {
    return isInPlace(line, before + shift, start + 1);
  };
  return any_of(slips, isRestInPlace) &&
         countCandidates(line) >= classicSide;  // or too few to tell
}

}  // namespace

std::vector<Candidates> readCandidates(const Cells& cells, size_t side, Reading& reading) {
  const auto isList = [](const std::string& cell) { return cell.size() > 1 && isDigit(cell[0]); };
  if (side > largestDigit || none_of(cells, isList) || any_of(cells, isBlankCell)) return {};
  std::vector<Candidates> sets(cells.size());
  reading.strays.clear();
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    for (const char& symbol : cells[cell]) {
      sets[cell] |= Candidates{1} << valueOf({&symbol, 1}, reading.alphabet, side).value_or(0);
    }
    const size_t values = std::popcount(sets[cell] >> 1);
    if (values != cells[cell].size()) reading.strays.push_back(cell);
  }
  return sets;
}

Line gatherPlaces(const Line& line) {
  Line puzzle{.number = line.number, .cells = Cells(classicCells)};
  for (size_t cell = 0; cell < classicCells && puzzle.fault.empty(); ++cell) {
    const std::string where = " at " + describeCell(cell, classicSide);
    for (size_t place = 0; place < classicSide && puzzle.fault.empty(); ++place) {
      const Text symbol = line.cells[cell * classicSide + place];
      if (isOwnDigit(symbol, place)) puzzle.cells[cell] += symbol;
      if (isOutOfPlace(symbol, place))
        puzzle.fault = quote(symbol) + " is out of its place" + where;
    }
    if (puzzle.fault.empty() && puzzle.cells[cell].empty())
      puzzle.fault = "there is no candidate" + where;
  }
  return puzzle;
}

bool startsPlaces(const Line& line) {
  if (line.kind != Kind::puzzle || line.width() <= longestRow) return false;
  const size_t cells = line.width() / classicSide;
  return line.width() < candidatePlaces && continuesPlaces(line, 0) &&
         countCandidates(line) >= cells;
}

bool continuesPlaces(const Line& line, size_t before) {
  const size_t total = before + line.width();
  if (line.width() == 0 || line.kind == Kind::rule || total > candidatePlaces + 1) return false;
  if (before == 0) return isInPlaceButForSlip(line, 0) || isInPlace(line, 0);
  return any_of(slips, [&](size_t shift) {
    return isInPlace(line, before + shift) || isInPlaceButForSlip(line, before + shift);
  });
}

bool hasOpenCell(const Line& line) {
  const size_t cells = (line.width() + classicSide - 1) / classicSide;
  return countCandidates(line) > cells;
}

}  // namespace backtrack::sudoku::detail
