#include "line.hpp"

#include <utility>

namespace backtrack::sudoku::detail {

Line lostPuzzle(Role role, size_t number, std::string cause) {
  Line line;
  line.kind = Kind::puzzle;
  line.role = role;
  line.number = number;
  line.fault = std::move(cause);
  line.likeness = Likeness::missing;
  return line;
}

}  // namespace backtrack::sudoku::detail
