// Says what filling a cell led to. It repeats the reasoning of PencilMarks one rule at a time, and
// compares the marks before and after each, so the search itself keeps no record.

#include "plain/explainer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "plain/layout.hpp"

namespace backtrack::sudoku::detail {

using printing::concat;

Consequences Explainer::afterClues(const Grid& puzzle, Words words) {
  Explainer explainer(PencilMarks(puzzle, PencilMarks::Reasoning::later), words);
  explainer.filled_.assign(puzzle.cells.begin(), puzzle.cells.end());
  return explainer.reason();
}

Consequences Explainer::afterFilling(PencilMarks before, const Grid& grid, std::size_t cell,
                                     Words words) {
  Explainer explainer(std::move(before), words);
  explainer.filled_.assign(grid.cells.begin(), grid.cells.end());
  explainer.strikeFromPeers(cell);
  return explainer.reason();
}

void Explainer::strikeFromPeers(std::size_t cell) {
  const int value = filled_[cell];
  Remark remark;
  for (const std::size_t peer : layout().peersOf[cell]) {
    if ((marks_.at(peer) & only(value)) != 0) remark.cells.push_back(peer);
  }
  marks_.place(cell, value);
  if (remark.cells.empty()) return;
  std::ranges::sort(remark.cells);
  remark.text =
      concat(words_.value(value), " is struck from ", remark.cells.size(),
             remark.cells.size() == 1 ? " cell" : " cells", " of its row, column and box");
  all_.forced.push_back(std::move(remark));
}

Consequences Explainer::reason() {
  std::size_t unit = 0;
  while (marks_.findUnitToReasonAbout(unit)) {
    std::vector<Values> before = marks_.marks_;
    marks_.eraseUnmatchable(unit);
    if (marks_.contradiction_) {
      explainUnmatchable(unit);
      return std::move(all_);
    }
    noteLosses(before, [&](std::size_t cell) {
      const Values left = marks_.at(cell);
      return std::has_single_bit(left) && placesFor(unit, left, before) == 1
                 ? concat("as ", words_.unit(unit), " has no other place for ", words_.values(left))
                 : concat("or ", words_.unit(unit), " could not be completed");
    });
    before = marks_.marks_;
    marks_.eraseLocked(unit);
    noteLosses(before, [&](std::size_t cell) { return whyLocked(unit, cell, before[cell]); });
    marks_.changedUnits_[unit] = false;
  }
  marks_.contradiction_ ? explainEmptyCell() : explainNextCell();
  return std::move(all_);
}

void Explainer::noteLosses(const std::vector<Values>& before,
                           const std::function<std::string(std::size_t)>& why) {
  for (std::size_t cell = 0; cell < before.size(); ++cell) {
    const Values lost = before[cell] & ~marks_.at(cell);
    if (lost == 0) continue;
    all_.forced.push_back(
        {concat(words_.cell(cell), " loses ", words_.values(lost), ", ", why(cell)), {cell}});
  }
}

std::string Explainer::whyLocked(std::size_t unit, std::size_t cell, Values before) const {
  const Values lost = before & ~marks_.at(cell);
  for (const std::size_t crossing : layout().unitsOf[cell]) {
    const bool holdsAllPlaces = std::ranges::all_of(layout().cellsOf[unit], [&](std::size_t place) {
      return (marks_.at(place) & lost) == 0 || layout().contains(crossing, place);
    });
    if (!holdsAllPlaces) continue;
    return concat("as ", words_.unit(unit), " must have ",
                  std::has_single_bit(lost) ? "it" : "them", " in ", words_.unit(crossing));
  }
  return concat("or ", words_.unit(unit), " could not be completed");
}

std::size_t Explainer::placesFor(std::size_t unit, Values value,
                                 const std::vector<Values>& marks) const {
  return std::ranges::count_if(layout().cellsOf[unit],
                               [&](std::size_t cell) { return (marks[cell] & value) != 0; });
}

void Explainer::explainUnmatchable(std::size_t unit) {
  Values missing = only(static_cast<int>(layout().side) + 1) - only(1);
  Remark remark;
  for (const std::size_t cell : layout().cellsOf[unit]) {
    missing &= ~(marks_.at(cell) | only(filled_[cell]));
    if (filled_[cell] == 0) remark.cells.push_back(cell);
  }
  remark.text =
      missing != 0
          ? concat(words_.unit(unit), " has no place left for ", words_.values(missing))
          : concat("the empty cells of ", words_.unit(unit), " cannot all take different values");
  all_.failure.push_back(std::move(remark));
}

void Explainer::explainEmptyCell() {
  std::size_t cell = 0;
  while (filled_[cell] != 0 || marks_.at(cell) != 0) ++cell;

  Values seen = 0;
  Remark held;
  for (const std::size_t peer : layout().peersOf[cell]) {
    if (filled_[peer] == 0 || (seen & only(filled_[peer])) != 0) continue;
    seen |= only(filled_[peer]);
    held.cells.push_back(peer);
  }
  held.text =
      concat("the row, column and box of ", words_.cell(cell), " hold ", words_.values(seen));
  if (seen != 0) all_.failure.push_back(std::move(held));
  if (const Values rest = (only(static_cast<int>(layout().side) + 1) - only(1)) & ~seen) {
    all_.failure.push_back({concat("reasoning has ruled out ", words_.values(rest), " there")});
  }
  all_.failure.push_back({concat(words_.cell(cell), " has no value left"), {cell}});
}

void Explainer::explainNextCell() {
  const auto cell = marks_.nextCell();
  if (!cell) return;
  const Values values = marks_.at(*cell);
  all_.forced.push_back(
      {std::has_single_bit(values)
           ? concat("only ", words_.values(values), " fits in ", words_.cell(*cell))
           : concat("no cell is forced, and ", words_.values(values), " fit in ",
                    words_.cell(*cell)),
       {*cell}});
}

}  // namespace backtrack::sudoku::detail
