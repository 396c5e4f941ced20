// The kernel of FastSudoku: it applies every rule to the whole grid at once, with no branches, and
// repeats until nothing changes.
//
// The grid is nine vectors, one for each position within a box. A lane is a box and a bit is a
// digit. So a rule within a box is plain logic between vectors, and the neighbouring boxes are one
// shuffle away.
//
// The rules are about triads, the three cells that a box shares with a row or a column. In a band
// of three boxes a digit takes one triad of each box, all in different lines, and a triad that is
// in no such arrangement loses the digit. That one rule clears a placed digit from its row and
// column, and finds all locked candidates. Reasoning by triads is from Tom Dillon's tdoku.
//
// The short loops are unrolled by pragma, so that the vectors stay in registers at -O2 as well.

#include <backtrack/problems/sudoku/detail/board.hpp>

#include <bit>
#include <cstring>

#include "vector_targets.hpp"

#include "fast/boxes.hpp"

HWY_BEFORE_NAMESPACE();
namespace backtrack::sudoku::detail::HWY_NAMESPACE {
namespace {

using Cells = std::array<Boxes, 9>;   // by position within the box
using Triads = std::array<Boxes, 3>;  // by row within the box, or by column

constexpr unsigned allDigits = 0x1FF;
constexpr unsigned allBits = 0xFFFF;
constexpr unsigned noCell = 81;

alignas(32) constexpr auto cellNumbers = [] {
  std::array<Lanes, 9> numbers{};
  for (std::size_t position = 0; position < 9; ++position) {
    for (std::size_t lane = 0; lane < 16; ++lane) {
      numbers[position][lane] = static_cast<std::uint16_t>(cellAt(position, lane));
    }
  }
  return numbers;
}();

// What a value in the first, second or third box of a band puts into the band's four lanes, which
// are then stored as one word. A value above 9 has no candidates, which is a contradiction.
constexpr auto bandOfValue = [] {
  std::array<std::array<std::uint64_t, 256>, 3> bands{};
  for (std::size_t box = 0; box < 3; ++box) {
    for (std::size_t value = 0; value <= 9; ++value) {
      std::array<std::uint16_t, 4> lanes{};
      lanes[box] = static_cast<std::uint16_t>(value == 0 ? allDigits : 1U << (value - 1));
      lanes[3] = lanes[0];
      bands[box][value] = std::bit_cast<std::uint64_t>(lanes);
    }
  }
  return bands;
}();

// It shares all but the lowest digit with `digits`, so nothing if that is the only one.
HWY_INLINE Boxes lessOne(Boxes digits) { return digits + everywhere(allBits); }

// Pairs first, so that few steps wait for each other.
template <Boxes (*Join)(Boxes, Boxes)>
HWY_INLINE Boxes fold(const Cells& cells) {
  const Boxes first = Join(Join(cells[0], cells[1]), Join(cells[2], cells[3]));
  const Boxes second = Join(Join(cells[4], cells[5]), Join(cells[6], cells[7]));
  return Join(Join(first, second), cells[8]);
}

HWY_INLINE Triads byRow(const Cells& cells) {
  return {cells[0] | cells[1] | cells[2], cells[3] | cells[4] | cells[5],
          cells[6] | cells[7] | cells[8]};
}

HWY_INLINE Triads byColumn(const Cells& cells) {
  return {cells[0] | cells[3] | cells[6], cells[1] | cells[4] | cells[7],
          cells[2] | cells[5] | cells[8]};
}

HWY_INLINE Boxes inAny(const Triads& triads) { return triads[0] | triads[1] | triads[2]; }

HWY_INLINE Boxes inSeveral(const Triads& triads) {
  return (triads[0] & triads[1]) | (triads[2] & (triads[0] | triads[1]));
}

// The digits that each triad keeps, given those that are possible and those that are placed in it.
// `Next` steps along the band.
template <Boxes (*Next)(Boxes)>
HWY_INLINE Triads narrowBand(const Triads& possible, const Triads& placed) {
  Triads own;
  Triads second;
  Triads third;
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    own[i] = without(possible[i], placed[(i + 1) % 3] | placed[(i + 2) % 3]);
    second[i] = Next(own[i]);
    third[i] = Next(second[i]);
  }
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    own[i] = own[i] & ((second[j] & third[k]) | (second[k] & third[j]));
  }
  return own;
}

// A triad that is the only home of three digits has no room for those that could go elsewhere.
HWY_INLINE void closeFullTriads(Triads& triads, Boxes movable) {
#pragma GCC unroll 3
  for (Boxes& triad : triads) {
    const Boxes fixed = without(triad, movable);
    const Boxes higher = fixed & lessOne(fixed);
    triad = widenIfDisjoint(higher, lessOne(higher), triad, fixed);
  }
}

// Applies the rules until nothing changes. False on a contradiction.
HWY_INLINE bool propagate(Cells& cells) {
  // Candidates only ever go, so any change lowers the sum. Watching that is quicker than collecting
  // the changes, except on AVX2, where it spills registers.
  for (Boxes sum = fold<(operator+)>(cells);;) {
    Cells placed;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < 9; ++i)
      placed[i] = ifDisjoint(cells[i], lessOne(cells[i]), cells[i]);
    Triads rows = narrowBand<fromRight>(byRow(cells), byRow(placed));
    Triads columns = narrowBand<fromBelow>(byColumn(cells), byColumn(placed));
    const Boxes inSeveralRows = inSeveral(rows);
    const Boxes inSeveralColumns = inSeveral(columns);
    const Boxes missing = without(everywhere(allDigits), inAny(rows) & inAny(columns));
    closeFullTriads(rows, inSeveralRows);
    closeFullTriads(columns, inSeveralColumns);

    // A digit with one row and one column in its box has one cell, and takes it.
    const Boxes pinned = without(everywhere(allDigits), inSeveralRows | inSeveralColumns);
    Boxes changes = everywhere(0);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < 9; ++i) {
      const Boxes left = cells[i] & rows[i / 3] & columns[i % 3];
      const Boxes next = widenIfDisjoint(left, pinned, left, left & pinned);
      changes = changes | (next ^ cells[i]);
      cells[i] = next;
    }
    const Boxes least = fold<lesser>(cells);
    if (!allZero(missing | ifDisjoint(least, least, everywhere(allBits)))) return false;
    const Boxes before = sum;
    sum = fold<(operator+)>(cells);
    if (allZero(HWY_TARGET == HWY_AVX2 ? changes : before ^ sum)) return true;
  }
}

// The cell with the fewest candidates, two or more, and then the fewest filled peers, since a guess
// there has the most to act on. Each cell packs those counts above its number, and the least wins.
HWY_INLINE unsigned chooseCell(const Cells& cells) {
  constexpr int peersShift = 7;
  constexpr int candidatesShift = 12;
  Cells filled;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < 9; ++i) {
    filled[i] = ifDisjoint(cells[i], lessOne(cells[i]), everywhere(1 << peersShift));
  }
  Boxes inBox = everywhere(0);
  Triads inRestOfRow;
  Triads inRestOfColumn;
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const Boxes row = filled[3 * i] + filled[3 * i + 1] + filled[3 * i + 2];
    const Boxes column = filled[i] + filled[i + 3] + filled[i + 6];
    inBox = inBox + row;
    inRestOfRow[i] = fromRight(row + fromRight(row));
    inRestOfColumn[i] = fromBelow(column + fromBelow(column));
  }
  if (allZero(inBox ^ everywhere(9 << peersShift))) return noCell;

  // Taking two from the count of candidates makes a filled cell wrap round to the very end.
  const Boxes base = inBox - everywhere(2 << candidatesShift);
  Boxes best = everywhere(allBits);
#pragma GCC unroll 9
  for (std::size_t i = 0; i < 9; ++i) {
    const Boxes peers = base + inRestOfRow[i / 3] + inRestOfColumn[i % 3];
    const Boxes candidates = shiftLeft<candidatesShift>(countBits(cells[i]));
    best = lesser(best, candidates + peers + load(cellNumbers[i]));
  }
  return leastLane(best) % (1 << peersShift);
}

// Makes `board` from the candidates of `source`, with `digits` put into `cell`.
bool settle(const Board& source, unsigned cell, unsigned digits, Board& board) {
  Cells cells;
#pragma GCC unroll 9
  for (std::size_t i = 0; i < 9; ++i) {
    const Boxes before = load(source.candidates[i]);
    store(before, board.candidates[i]);
    const Boxes elsewhere = load(cellNumbers[i]) ^ everywhere(cell);
    cells[i] = ifDisjoint(elsewhere, elsewhere, everywhere(digits), before);
  }
  board.guessDigits = 0;
  board.solved = false;
  if (!propagate(cells)) return false;

#pragma GCC unroll 9
  for (std::size_t i = 0; i < 9; ++i) store(cells[i], board.candidates[i]);
  board.guessCell = static_cast<std::uint16_t>(chooseCell(cells));
  board.solved = board.guessCell == noCell;
  if (!board.solved) board.guessDigits = board.candidatesAt(board.guessCell);
  return true;
}

bool start(const std::uint8_t* HWY_RESTRICT values, Board& board) {
#pragma GCC unroll 9
  for (std::size_t position = 0; position < 9; ++position) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < 16; lane += 4) {
      const std::uint8_t* first = values + cellAt(position, lane);
      const std::uint64_t band =
          bandOfValue[0][first[0]] | bandOfValue[1][first[3]] | bandOfValue[2][first[6]];
      std::memcpy(&board.candidates[position][lane], &band, sizeof band);
    }
  }
  return settle(board, noCell, 0, board);
}

}  // namespace
}  // namespace backtrack::sudoku::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace backtrack::sudoku::detail {

bool startBoard(const std::uint8_t* values, Board& board) {
  return BACKTRACK_DISPATCH(start)(values, board);
}

bool startBoard(const std::uint8_t* values, const std::uint32_t* candidates, Board& board) {
  for (std::size_t position = 0; position < 9; ++position) {
    for (std::size_t lane = 0; lane < 16; ++lane) {
      const std::size_t cell = cellAt(position, lane);
      const std::uint32_t allowed = values[cell] != 0 ? 1U << values[cell] : candidates[cell];
      board.candidates[position][lane] = static_cast<std::uint16_t>(allowed >> 1);
    }
  }
  constexpr unsigned noCell = 81;
  return BACKTRACK_DISPATCH(settle)(board, noCell, 0, board);
}

bool guessDigit(const Board& parent, int digit, Board& child) {
  return BACKTRACK_DISPATCH(settle)(parent, parent.guessCell, 1U << digit, child);
}

}  // namespace backtrack::sudoku::detail
#endif
