#include "plain_line.hpp"

#include <array>
#include <cstdint>
#include <cstring>

#include "sizes.hpp"

namespace backtrack::sudoku::detail {
namespace {

using Digits = std::array<std::uint8_t, classicCells>;

// In a row of candidates, each digit stands in its own place: 1 to 9, and then again.
constexpr Digits ownDigits = [] {
  Digits own{};
  for (size_t cell = 0; cell < classicCells; ++cell)
    own[cell] = static_cast<std::uint8_t>(cell % classicSide + 1);
  return own;
}();

// What a line shows, as bits that are gathered from all its cells. The four of `misplaced` are
// those that a value has and its place's own digit lacks, so with any of them the line holds no
// candidates.
constexpr std::uint8_t misplaced = 0x0F;
constexpr std::uint8_t hasDot = 0x10;
constexpr std::uint8_t hasZero = 0x20;
constexpr std::uint8_t hasStray = 0x40;

std::uint8_t onesIf(bool holds) { return static_cast<std::uint8_t>(-static_cast<int>(holds)); }

}  // namespace

bool readPlainLine(Text line, const Key& key, Grid& grid) {
  const bool hasRoomForTwo = line.size() > 2 * classicCells;
  for (size_t column = 1; column < key.column && !line.empty() && line[0] != '"'; ++column) {
    line.remove_prefix(std::min(line.find(key.delimiter), line.size() - 1) + 1);
  }
  if (line.size() < classicCells) return false;
  if (line.size() > classicCells && line[classicCells] != key.delimiter) return false;
  // No branch and no aliasing, so that the compiler can convert many cells at once.
  Digits values;
  std::uint8_t signs = 0;
  for (size_t cell = 0; cell < classicCells; ++cell) {
    const auto digit = static_cast<std::uint8_t>(line[cell] - '0');
    const std::uint8_t dot = onesIf(line[cell] == '.');
    const auto value = static_cast<std::uint8_t>(digit & ~dot);
    values[cell] = value;
    signs |= static_cast<std::uint8_t>((value & ~ownDigits[cell]) | (dot & hasDot) |
                                       (onesIf(digit == 0) & hasZero) |
                                       (onesIf(value > classicSide) & hasStray));
  }
  if ((signs & hasStray) != 0 || (signs & misplaced) == 0) return false;
  // Zeros beside dots may be values, and a full grid may be the solution of a puzzle beside it.
  const int blanks = signs & (hasDot | hasZero);
  if (blanks == (hasDot | hasZero) || (blanks == 0 && hasRoomForTwo)) return false;
  grid.box = {3, 3};
  grid.cells.resize(classicCells);
  std::memcpy(grid.cells.data(), values.data(), classicCells);
  grid.candidates.clear();
  return !findClash(grid);
}

}  // namespace backtrack::sudoku::detail
