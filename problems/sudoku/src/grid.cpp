#include <backtrack/problems/sudoku/grid.hpp>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "messages.hpp"

namespace backtrack::sudoku {
namespace {

// A tally has a four-bit counter for each digit, so adding the tallies of nine cells counts all
// the digits at once. A digit repeats where a counter has any bit set but its lowest.
constexpr std::uint64_t tallyRepeatBits = 0xEEEE'EEEE'EEEE'EEEE;

constexpr auto tallyOfValue = [] {
  std::array<std::uint64_t, 256> tallies{};
  for (std::size_t value = 1; value < tallies.size(); ++value) {
    // A value out of range counts twice, which leaves it to the general search.
    tallies[value] = value <= 9 ? std::uint64_t{1} << (4 * value) : 2;
  }
  return tallies;
}();

bool nineByNineMayClash(const std::uint8_t* cells) {
  std::uint64_t counters = 0;
  std::array<std::uint64_t, 9> columns{};
  for (std::size_t band = 0; band < 3; ++band) {
    std::array<std::uint64_t, 3> boxes{};
#pragma GCC unroll 1  // three rows at once would not fit the registers
    for (std::size_t row = 0; row < 3; ++row, cells += 9) {
      std::array<std::uint64_t, 3> thirds{};
#pragma GCC unroll 9
      for (std::size_t column = 0; column < 9; ++column) {
        const std::uint64_t tally = tallyOfValue[cells[column]];
        columns[column] += tally;
        thirds[column / 3] += tally;
      }
#pragma GCC unroll 3
      for (std::size_t box = 0; box < 3; ++box) boxes[box] += thirds[box];
      counters |= thirds[0] + thirds[1] + thirds[2];
    }
    counters |= boxes[0] | boxes[1] | boxes[2];
  }
#pragma GCC unroll 9
  for (const std::uint64_t column : columns) counters |= column;
  return (counters & tallyRepeatBits) != 0;
}

// The same for a supported grid of any size, with a set of values for each row, column and box.
bool mayClash(const Grid& grid) {
  const std::size_t side = grid.box.side();
  if (!detail::isSupported(grid.box) || grid.cells.size() != side * side) return true;
  std::array<std::array<Candidates, detail::largestSide>, 3> seen{};
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const std::size_t value = grid.cells[row * side + column];
      if (value == 0) continue;
      if (value > side) return true;
      const std::size_t box = row - row % grid.box.rows + column / grid.box.columns;
      for (Candidates* unit : {&seen[0][row], &seen[1][column], &seen[2][box]}) {
        if ((*unit >> value & 1U) != 0) return true;
        *unit |= Candidates{1} << value;
      }
    }
  }
  return false;
}

std::optional<Clash> locateClash(const Grid& grid) {
  const std::size_t side = grid.box.side();
  if (side == 0) return std::nullopt;
  const auto shareUnit = [&](std::size_t a, std::size_t b) {
    const bool sameBand = a / side / grid.box.rows == b / side / grid.box.rows;
    const bool sameStack = a % side / grid.box.columns == b % side / grid.box.columns;
    return a / side == b / side || a % side == b % side || (sameBand && sameStack);
  };
  for (std::size_t second = 0; second < grid.cells.size(); ++second) {
    if (grid.cells[second] == 0) continue;
    for (std::size_t first = 0; first < second; ++first) {
      if (grid.cells[first] == grid.cells[second] && shareUnit(first, second)) {
        return Clash{first, second};
      }
    }
  }
  return std::nullopt;
}

void validateCandidates(const Grid& grid) {
  if (grid.candidates.empty()) return;
  if (grid.candidates.size() != grid.cells.size()) {
    throw std::invalid_argument("the grid has " + std::to_string(grid.cells.size()) +
                                " cells, but candidates for " +
                                std::to_string(grid.candidates.size()));
  }
  const std::size_t side = grid.box.side();
  const Candidates everyValue = (Candidates{2} << side) - 2;
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    if ((grid.candidates[cell] & ~everyValue) == 0) continue;
    throw std::invalid_argument("the candidates at " + detail::describeCell(cell, side) +
                                " are not all from 1 to " + std::to_string(side));
  }
}

}  // namespace

std::vector<int> candidatesOf(const Grid& grid, std::size_t cell) {
  if (grid.cells.at(cell) != 0) return {grid.cells[cell]};
  const Candidates allowed = grid.candidates.empty() ? ~Candidates{0} : grid.candidates.at(cell);
  std::vector<int> values;
  for (std::size_t value = 1; value <= std::min(grid.box.side(), detail::largestSide); ++value) {
    if ((allowed >> value & 1U) != 0) values.push_back(static_cast<int>(value));
  }
  return values;
}

std::optional<Clash> findClash(const Grid& grid) {
  const bool nineByNine = grid.box == Box{3, 3} && grid.cells.size() == 81;
  if (nineByNine ? !nineByNineMayClash(grid.cells.data()) : !mayClash(grid)) return std::nullopt;
  return locateClash(grid);
}

void validate(const Grid& grid) {
  if (!detail::isSupported(grid.box)) {
    throw std::invalid_argument(detail::describeUnsupported(grid.box));
  }
  const std::size_t side = grid.box.side();
  if (grid.cells.size() != side * side) {
    throw std::invalid_argument("a " + detail::describeShape(side, side) + " grid has " +
                                std::to_string(side * side) + " cells, not " +
                                std::to_string(grid.cells.size()));
  }
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    if (grid.cells[cell] > side) {
      throw std::invalid_argument("the value " + std::to_string(grid.cells[cell]) + " at " +
                                  detail::describeCell(cell, side) + " is above " +
                                  std::to_string(side));
    }
  }
  validateCandidates(grid);
  if (const auto clash = findClash(grid)) {
    throw std::invalid_argument(
        detail::describeClash(*clash, side, std::to_string(grid.cells[clash->first])));
  }
}

}  // namespace backtrack::sudoku
