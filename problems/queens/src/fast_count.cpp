#include <algorithm>
#include <backtrack/problems/queens/fast_count.hpp>
#include <backtrack/problems/queens/ladder_text.hpp>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "count_kernel.hpp"

namespace backtrack::queens {
namespace {

using detail::OpenRows;

std::uint32_t bitsBelow(int end) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << end) - 1);
}

}  // namespace

WeightedCount::WeightedCount(int n, const Rules& rules) : n_(n), unique_(rules.unique) {
  if (n > widest) {
    throw std::invalid_argument(
        printing::concat("the tuned count holds at most 32 columns, not ", n));
  }
  const Rules valid = validated(n, rules);
  const int near = n / 2 - 1;
  const int far = n - 1 - near;
  cross_ = {{{true, near}, {true, far}, {false, near}, {false, far}}};

  rowOrder_.resize(n);
  std::iota(rowOrder_.begin(), rowOrder_.end(), 0);
  std::ranges::stable_sort(rowOrder_, {}, [n](int row) { return std::abs(2 * row - (n - 1)); });

  // A position has no symmetry, and a board of one square has no cross.
  Board& root =
      boards_.emplace_back(Board{.openRows = n, .weight = valid.hasPosition() || n < 2 ? 1 : 0});
  root.queen.fill(-1);
  std::fill_n(root.free.begin(), n, bitsBelow(n));
  for (const auto [row, column] : valid.blocked) root.free[row] &= ~(1U << column);
  for (const Square queen : valid.placed) place(root, queen);
}

std::vector<int> WeightedCount::state() const {
  return {board().queen.begin(), board().queen.begin() + n_};
}

/// Where along the line its queen stands, or -1.
int WeightedCount::queenOn(const Board& board, Line line) const {
  if (line.isRow) return board.queen[line.index];
  for (int row = 0; row < n_; ++row) {
    if (board.queen[row] == line.index) return row;
  }
  return -1;
}

std::optional<WeightedCount::Line> WeightedCount::nextLine() const {
  if (board().weight == 0) {
    return *std::ranges::find_if(cross_, [&](Line line) { return queenOn(board(), line) < 0; });
  }
  const auto row = std::ranges::find_if(rowOrder_, [&](int at) { return board().queen[at] < 0; });
  return row == rowOrder_.end() ? std::nullopt : std::optional(Line{true, *row});
}

SetBits<std::uint32_t> WeightedCount::choices() const {
  const auto line = nextLine();
  if (!line) return {};
  std::uint32_t places = line->isRow ? board().free[line->index] : 0;
  for (int row = 0; !line->isRow && row < n_; ++row) {
    places |= ((board().free[row] >> line->index) & 1) << row;
  }
  if (board().weight != 0) return setBits(places);

  // In the smallest arrangement of a class, the first queen is the nearest to an edge.
  const int first = queenOn(board(), cross_[0]);
  return setBits(places &
                 (first < 0 ? bitsBelow((n_ + 1) / 2) : bitsBelow(n_ - first) & ~bitsBelow(first)));
}

Square WeightedCount::squareAt(int place) const {
  const Line line = *nextLine();
  return line.isRow ? Square{line.index, place} : Square{place, line.index};
}

/// False if that leaves a row without a free square.
bool WeightedCount::place(Board& board, Square square) const {
  board.queen[square.row] = square.column;
  --board.openRows;
  const std::uint32_t queen = 1U << square.column;
  bool alive = true;
  for (int row = 0; row < n_; ++row) {
    const int distance = std::abs(row - square.row);
    board.free[row] &= distance == 0 ? 0 : ~(queen | queen << distance | queen >> distance);
    alive &= board.free[row] != 0 || board.queen[row] >= 0;
  }
  return alive;
}

bool WeightedCount::apply(int place) {
  const Square square = squareAt(place);
  Board& child = boards_.emplace_back(board());
  return this->place(child, square) && (child.weight != 0 || weighCross(child)) &&
         (child.rotations == 1 || settleRotations(child));
}

/// Sets the weight of a complete cross; false if it is not the smallest of its class.
bool WeightedCount::weighCross(Board& board) const {
  std::array<int, 4> cross{};
  std::ranges::transform(cross_, cross.begin(), [&](Line line) { return queenOn(board, line); });
  if (std::ranges::min(cross) < 0) return true;

  const int last = n_ - 1;
  auto image = cross;
  int fixed = 0;
  for (int step = 0; step < 8; ++step) {
    // Transposing and mirroring in turn goes through all eight images.
    const auto [top, bottom, left, right] = image;
    image = step % 2 == 0 ? std::array{left, right, top, bottom}
                          : std::array{last - top, last - bottom, right, left};
    if (image < cross) return false;
    fixed += image == cross ? 1 : 0;
  }
  // No reflection fixes queens that are at peace, so those images were rotations.
  board.rotations = unique_ ? fixed : 1;
  board.weight = unique_ ? 1 : 8 / fixed;
  return true;
}

/// Under a symmetric cross a class has several members, and `unique` wants the smallest, compared
/// in the order of the rows. False if a rotation is known to be smaller.
bool WeightedCount::settleRotations(Board& board) const {
  bool settled = true;
  auto image = board.queen;
  for (int turns = 1; turns < 4; ++turns) {
    const auto before = image;
    image.fill(-1);
    for (int row = 0; row < n_; ++row) {
      if (before[row] >= 0) image[before[row]] = n_ - 1 - row;
    }
    if (turns * board.rotations % 4 != 0) continue;
    const auto row = std::ranges::find_if(
        rowOrder_, [&](int at) { return image[at] != board.queen[at] || image[at] < 0; });
    if (row == rowOrder_.end()) continue;
    const bool known = std::min(image[*row], board.queen[*row]) >= 0;
    if (known && image[*row] < board.queen[*row]) return false;
    settled &= known;
  }
  if (settled) board.rotations = 1;
  return true;
}

std::optional<std::uint64_t> WeightedCount::countBelow() const {
  const Board& here = board();
  if (here.weight == 0 || here.rotations > 1 || here.openRows > static_cast<int>(OpenRows::most)) {
    return std::nullopt;
  }
  OpenRows open;
  for (const int row : rowOrder_) {
    if (here.queen[row] >= 0) continue;
    open.row[open.size] = row;
    open.free[open.size++] = here.free[row];
  }
  return countCompletions(open) * here.weight;
}

Remark WeightedCount::describe(int place) const { return detail::describe(n_, squareAt(place)); }

Consequences WeightedCount::consequences() const {
  Board here = board();
  for (int row = 0; row < n_; ++row) {
    if (here.free[row] != 0 || here.queen[row] >= 0) continue;
    Consequences all;
    detail::explainFreeColumns(all, n_, row, 0);
    return all;
  }
  if (here.weight == 0) {
    if (std::ranges::all_of(cross_, [&](Line line) { return queenOn(here, line) >= 0; })) {
      return {.failure = {{"a rotation or reflection of these queens is searched in their place"}}};
    }
    const Line line = *nextLine();
    return {
        .forced = {{printing::concat(
            line.isRow ? "row " : "column ", line.index,
            " is next, as part of the central cross; symmetry rules out some of its squares")}}};
  }
  if (here.rotations > 1 && !settleRotations(here)) {
    return {.failure = {{"a rotation of this board is counted in its place"}}};
  }
  if (here.weight == 1) return {};
  return {.forced = {{printing::concat("each solution below stands for ", here.weight,
                                       ", by rotation and reflection")}}};
}

Picture WeightedCount::draw() const {
  Picture picture = queens::draw(n_, {});
  picture.trackers = {{"Each row keeps a word of its free squares."}};
  for (int row = 0; row < n_; ++row) {
    for (int column = 0; column < n_; ++column) {
      Picture::Cell& cell = picture.cells[detail::cellOf(n_, {row, column})];
      if (((board().free[row] >> column) & 1) == 0) cell.mark = Picture::Mark::attacked;
      if (board().queen[row] == column) cell = {"♛", Picture::Mark::placed};
    }
  }
  return picture;
}

}  // namespace backtrack::queens
