#pragma once

// The column, key or tag that a value stands under, and what its name tells.

#include <compare>

#include "vocabulary.hpp"

namespace backtrack::sudoku::detail {

struct Key {
  std::string name{};  // nested keys and tags are joined by dots; a plain line has none
  size_t column = 0;   // from 1, in a table
  size_t columns = 0;
  char delimiter = ' ';
  auto operator<=>(const Key&) const = default;
};

/// Deeper lists and elements are not told apart, which bounds the memory.
inline constexpr size_t deepestNesting = 64;

/// The name of a key inside another, as in "game.puzzle".
std::string nested(Text outer, Text inner);

bool namesSolution(Text name);

/// Only the last of nested keys counts, since "puzzle.id" names no puzzle.
bool namesPuzzle(Text name);

}  // namespace backtrack::sudoku::detail
