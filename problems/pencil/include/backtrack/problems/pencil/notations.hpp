#pragma once

// How each genre is written. The names and packings are those of pzprjs, which runs puzz.link.

#include <backtrack/problems/pencil/sheet.hpp>

namespace backtrack::pencil::notations {

inline Notation slitherlink() {
  return {.cells = Notation::Cells::numbers,
          .packing = Notation::Packing::sides,
          .names = {"slitherlink", "slither"},
          .least = 0,
          .most = 4};
}

inline Notation masyu() {
  return {.cells = Notation::Cells::pearls,
          .packing = Notation::Packing::pearls,
          .names = {"masyu", "mashu", "pearl"}};
}

inline Notation nurikabe() {
  return {.cells = Notation::Cells::numbers,
          .packing = Notation::Packing::hexadecimal,
          .names = {"nurikabe"},
          .countsCells = true};
}

inline Notation hitori() {
  return {.cells = Notation::Cells::numbers,
          .packing = Notation::Packing::base36,
          .names = {"hitori"},
          .isFull = true};
}

inline Notation hashi() {
  return {.cells = Notation::Cells::numbers,
          .packing = Notation::Packing::hexadecimal,
          .names = {"hashi", "hashikake", "bridges"},
          .most = 8};
}

inline Notation starbattle() {
  return {.cells = Notation::Cells::regions,
          .packing = Notation::Packing::borders,
          .names = {"starbattle"},
          .isFull = true};
}

inline Notation fillomino() {
  return {.cells = Notation::Cells::numbers,
          .packing = Notation::Packing::hexadecimal,
          .names = {"fillomino"},
          .countsCells = true};
}

}  // namespace backtrack::pencil::notations
