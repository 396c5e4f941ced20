// The last rows are filled breadth first, with no branch to mispredict for each node. A pass takes
// one free column from every board of a row, always writes both the child and the parent, and keeps
// only those that have a free column left. Sorting the finished boards restores their order.

#include <algorithm>
#include <backtrack/problems/queens/fast_list.hpp>
#include <bit>

namespace backtrack {
namespace {

struct PartialBoard {
  queens::BitmaskTracker::Attacks attacks;
  std::uint64_t untried = 0;
  FastQueens::Choice columns = 0;
};

/// Places one more row, and says how many children it wrote. With `last`, every child is kept.
std::size_t expand(std::vector<PartialBoard>& boards, std::size_t size,
                   std::vector<PartialBoard>& children, bool last) {
  std::size_t born = 0;
  while (size > 0) {
    if (children.size() < born + size) children.resize(born + size);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < size; ++at) {
      const PartialBoard board = boards[at];
      const auto attacks = board.attacks.below(board.untried & -board.untried);
      children[born] = {attacks, attacks.free(),
                        board.columns << 6 | std::countr_zero(board.untried)};
      born += last || attacks.free() != 0 ? 1 : 0;
      const std::uint64_t untried = board.untried & (board.untried - 1);
      boards[kept] = {board.attacks, untried, board.columns};
      kept += untried != 0 ? 1 : 0;
    }
    size = kept;
  }
  return born;
}

}  // namespace

std::vector<FastQueens::Choice> FastQueens::choices() const {
  if (isSolution()) return {};
  thread_local std::vector<PartialBoard> boards(1);
  thread_local std::vector<PartialBoard> children(1);
  const auto attacks = tracker_.attacksOn(row());
  boards[0] = {attacks, attacks.free(), 0};
  std::size_t size = attacks.free() != 0 ? 1 : 0;
  for (int left = row() < tailStart_ ? 1 : n_ - row(); left > 0; --left) {
    size = expand(boards, size, children, left == 1);
    boards.swap(children);
  }

  std::vector<Choice> choices(size);
  for (std::size_t at = 0; at < size; ++at) choices[at] = boards[at].columns;
  std::ranges::sort(choices);
  return choices;
}

std::string FastQueens::describe(Choice choice) const {
  if (row() < tailStart_)
    return queens::detail::describe(n_, {row(), static_cast<int>(choice)}).text;
  FastQueens child = *this;
  child.apply(choice);
  const std::vector<int> added(child.columns_.begin() + row(), child.columns_.end());
  return printing::concat("from row ", row(), ", columns ", added);
}

Consequences FastQueens::consequences() const {
  if (isSolution()) return {};
  if (row() < tailStart_) return tracker_.consequences(columns_);
  const std::string rest = printing::concat("rows ", row(), " to ", n_ - 1);
  if (choices().empty()) return {.failure = {{"there is no way to fill " + rest}}};
  return {.forced = {{"one choice fills " + rest + ", in a way that is a solution"}}};
}

}  // namespace backtrack
