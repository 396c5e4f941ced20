#pragma once

// A pencil puzzle as it is printed, and its text.

#include <backtrack/problems/input_error.hpp>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::pencil {

inline constexpr int longestSide = 200;
inline constexpr std::size_t longestText = std::size_t{4} << 20;  ///< In bytes.

// What a cell may hold, besides a number from 0.
inline constexpr int blank = -1;
inline constexpr int hidden = -2;  ///< A clue whose number is not told, written `?`.
inline constexpr int whitePearl = -3;
inline constexpr int blackPearl = -4;

struct Sheet {
  int rows = 0;
  int columns = 0;
  std::vector<int> cells{};  ///< Row by row. Regions are numbered from 0, as they first appear.
  int stars = 0;             ///< For each row, column and region.

  bool operator==(const Sheet&) const = default;
};

/// How a genre's puzzles are written. `notations.hpp` has one for each genre.
struct Notation {
  enum class Cells { numbers, pearls, regions };

  /// How the cells are packed in the address of a puzzle on puzz.link.
  enum class Packing { sides, pearls, hexadecimal, base36, borders };

  Cells cells;
  Packing packing;
  std::vector<std::string_view> names;  ///< What such an address may call the genre.
  int least = 1;                        ///< Of a number.
  int most = longestSide * longestSide;
  bool isFull = false;       ///< No cell is blank or hidden.
  bool countsCells = false;  ///< A number is the size of an area, so at most that of the grid.
};

/// Reads one puzzle: a grid of words, or an address. It throws InputError for anything else.
Sheet readSheet(std::string text, const Notation& notation);

/// Whether a word is a web address rather than a file's name. It may still hold no puzzle.
bool isAddress(std::string_view word);

/// The grid of words that `readSheet` reads, under a line with its size.
std::string toText(const Sheet& sheet, const Notation& notation);

}  // namespace backtrack::pencil
