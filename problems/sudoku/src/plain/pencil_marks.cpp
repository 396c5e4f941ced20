#include <backtrack/problems/sudoku/detail/pencil_marks.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "plain/layout.hpp"
#include "plain/matching.hpp"

namespace backtrack::sudoku::detail {
namespace {

bool isSingle(Values values) { return values != 0 && (values & (values - 1)) == 0; }

}  // namespace

PencilMarks::PencilMarks(const Grid& grid, Reasoning reasoning)
    : layout_(std::make_shared<const Layout>(grid.box)),
      marks_(grid.cells.size(), only(static_cast<int>(layout_->side) + 1) - only(1)),
      blanks_(grid.cells.size()) {
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    if (grid.cells[cell] != 0) place(cell, grid.cells[cell]);
  }
  for (std::size_t cell = 0; cell < grid.candidates.size(); ++cell) {
    erase(cell, ~grid.candidates[cell]);
  }
  if (reasoning == Reasoning::now) reasonUntilForced();
}

bool PencilMarks::fill(std::size_t cell, int value) {
  place(cell, value);
  reasonUntilForced();
  return !contradiction_;
}

void PencilMarks::place(std::size_t cell, int value) {
  if (isSingle(marks_[cell])) --forcedCells_;
  marks_[cell] = 0;
  --blanks_;
  noteChange(cell);
  for (const std::size_t peer : layout_->peersOf[cell]) erase(peer, only(value));
}

void PencilMarks::erase(std::size_t cell, Values values) {
  if ((marks_[cell] & values) == 0) return;
  marks_[cell] &= ~values;
  if (marks_[cell] == 0) contradiction_ = true;
  if (isSingle(marks_[cell])) ++forcedCells_;
  noteChange(cell);
}

void PencilMarks::noteChange(std::size_t cell) {
  for (const std::size_t unit : layout_->unitsOf[cell]) changedUnits_[unit] = true;
}

// Moves on to the next unit that has changed, unless there is no need to reason.
bool PencilMarks::findUnitToReasonAbout(std::size_t& unit) const {
  if (contradiction_ || forcedCells_ > 0 || changedUnits_.none()) return false;
  while (!changedUnits_[unit]) unit = (unit + 1) % changedUnits_.size();
  return true;
}

void PencilMarks::reasonUntilForced() {
  std::size_t unit = 0;
  while (findUnitToReasonAbout(unit)) {
    eraseUnmatchable(unit);
    eraseLocked(unit);
    changedUnits_[unit] = false;
  }
}

// Erases each mark that no way of completing the unit uses. That covers a value with only one
// place, and pairs, triples and larger sets, both naked and hidden.
void PencilMarks::eraseUnmatchable(std::size_t unit) {
  std::array<std::size_t, maxSide> cells{};
  std::array<Values, maxSide> usable{};
  std::size_t open = 0;
  for (const std::size_t cell : layout_->cellsOf[unit]) {
    if (marks_[cell] == 0) continue;
    cells[open] = cell;
    usable[open++] = marks_[cell];
  }
  if (!keepMatchable(std::span(usable).first(open))) contradiction_ = true;
  for (std::size_t i = 0; i < open; ++i) erase(cells[i], ~usable[i]);
}

// Locked candidates: a value that this unit can hold only where it crosses another unit cannot be
// anywhere else in that other one.
void PencilMarks::eraseLocked(std::size_t unit) {
  for (std::size_t kind = 0; kind < 3; ++kind) {
    const std::size_t firstOfKind = kind * layout_->side;
    if (kind == unit / layout_->side) continue;
    std::array<Values, maxSide> inCrossing{};
    for (const std::size_t cell : layout_->cellsOf[unit]) {
      inCrossing[layout_->unitsOf[cell][kind] - firstOfKind] |= marks_[cell];
    }
    Values seen = 0;
    Values seenAgain = 0;
    for (const Values values : inCrossing) {
      seenAgain |= seen & values;
      seen |= values;
    }
    for (std::size_t other = 0; other < layout_->side; ++other) {
      const Values locked = inCrossing[other] & ~seenAgain;
      if (locked == 0) continue;
      for (const std::size_t cell : layout_->cellsOf[firstOfKind + other]) {
        if (!layout_->contains(unit, cell)) erase(cell, locked);
      }
    }
  }
}

// The first forced cell; failing that, the most influential of those with the fewest marks.
std::optional<std::size_t> PencilMarks::nextCell() const {
  if (contradiction_ || blanks_ == 0) return std::nullopt;
  if (forcedCells_ > 0) return std::ranges::find_if(marks_, isSingle) - marks_.begin();

  int fewest = maxSide;
  for (const Values values : marks_) {
    if (values != 0) fewest = std::min(fewest, std::popcount(values));
  }
  std::optional<std::size_t> best;
  std::size_t bestInfluence = 0;
  for (std::size_t cell = 0; cell < marks_.size(); ++cell) {
    if (std::popcount(marks_[cell]) != fewest) continue;
    if (const std::size_t score = influence(cell); !best || score > bestInfluence) {
      best = cell;
      bestInfluence = score;
    }
  }
  return best;
}

// How much filling a cell would tighten its peers: a mark that it shares with one counts for more
// the fewer marks that peer has. Whole numbers keep the tree the same on every machine.
std::size_t PencilMarks::influence(std::size_t cell) const {
  int total = 0;
  for (const std::size_t peer : layout_->peersOf[cell]) {
    const Values shared = marks_[cell] & marks_[peer];
    if (shared == 0) continue;
    const int size = std::popcount(marks_[peer]);
    total += std::popcount(shared) * (3600 / (size * size));
  }
  return total;
}

}  // namespace backtrack::sudoku::detail
