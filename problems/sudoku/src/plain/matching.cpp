// Which marks can a unit really use? (Régin's filter for "all different", 1994.)
//
// First give every cell a value of its own, in any way. A cell can take another of its marks only
// if that value's owner moves on to another, and so on, until someone takes the value that the
// first cell gave up. So draw an arrow from each value to the marks of its owner: a mark is usable
// exactly when it lies on a cycle with the cell's own value.

#include "plain/matching.hpp"

#include <array>
#include <backtrack/set_bits.hpp>
#include <bit>
#include <cstddef>

namespace backtrack::sudoku::detail {
namespace {

template <class T>
using ByValue = std::array<T, maxSide + 1>;

struct Matching {
  Values taken = 0;
  ByValue<std::size_t> owner{};
};

// Finds a value for one more cell, by the shortest chain of owners who each move on to make room.
bool extend(Matching& matching, std::span<const Values> marks, std::size_t cell) {
  constexpr int start = 0;  // not a value, so the new cell can own it for now
  matching.owner[start] = cell;
  ByValue<int> reachedFrom{};
  ByValue<int> queue{start};
  Values reached = 0;
  for (std::size_t head = 0, tail = 1; head < tail; ++head) {
    const Values fresh = marks[matching.owner[queue[head]]] & ~reached;
    if (const Values vacant = fresh & ~matching.taken) {
      int value = std::countr_zero(vacant);
      matching.taken |= only(value);
      reachedFrom[value] = queue[head];
      for (; value != start; value = reachedFrom[value]) {
        matching.owner[value] = matching.owner[reachedFrom[value]];
      }
      return true;
    }
    reached |= fresh;
    for (const int value : setBits(fresh)) {
      reachedFrom[value] = queue[head];
      queue[tail++] = value;
    }
  }
  return false;
}

}  // namespace

bool keepMatchable(std::span<Values> marks) {
  Matching matching;
  for (std::size_t cell = 0; cell < marks.size(); ++cell) {
    if (!extend(matching, marks, cell)) return false;
  }

  // Warshall's algorithm turns the arrows into everything that each value leads to.
  ByValue<Values> leadsTo{};
  for (const int value : setBits(matching.taken)) leadsTo[value] = marks[matching.owner[value]];
  for (const int via : setBits(matching.taken)) {
    const Values onward = leadsTo[via];
    for (Values& values : leadsTo) values |= (values & only(via)) != 0 ? onward : 0;
  }

  for (const int value : setBits(matching.taken)) {
    Values& ownersMarks = marks[matching.owner[value]];
    for (const int other : setBits(ownersMarks)) {
      if ((leadsTo[other] & only(value)) == 0) ownersMarks &= ~only(other);
    }
  }
  return true;
}

}  // namespace backtrack::sudoku::detail
