#pragma once

// Exact-cover instances in Knuth's text format, with names short enough for his programs.

#include <backtrack/printing.hpp>
#include <backtrack/random.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace bench {

using backtrack::printing::concat;

/// Langford pairs: the two copies of each digit d stand d places apart.
inline std::string langford(int n) {
  std::string text;
  for (int digit = n; digit >= 1; --digit) text += concat("d", digit, " ");
  for (int place = 0; place < 2 * n; ++place) text += concat("s", place, " ");
  for (int digit = 1; digit <= n; ++digit) {
    for (int place = 0; place + digit + 1 < 2 * n; ++place) {
      text += concat("\nd", digit, " s", place, " s", place + digit + 1);
    }
  }
  return text + "\n";
}

/// Dominoes on a ring, which has two tilings whatever its even size.
inline std::string dominoRing(int cells) {
  std::string text;
  for (int cell = 0; cell < cells; ++cell) text += concat(cell, " ");
  for (int cell = 0; cell < cells; ++cell) text += concat("\n", cell, " ", (cell + 1) % cells);
  return text + "\n";
}

/// Latin squares of order `side` with a share of the cells of the cyclic square given, chosen at
/// random: side^3 options of three items each, less those that the givens rule out in their cells.
inline std::string latinSquare(int side, int percentGiven) {
  backtrack::Random random(1);
  std::string text;
  for (const char* kind : {"p", "r", "c"}) {
    for (int item = 0; item < side * side; ++item) text += concat(kind, item, " ");
  }
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side;
    const int column = cell % side;
    const bool given = std::cmp_less(random.below(100), percentGiven);
    for (int value = 0; value < side; ++value) {
      if (given && value != (row + column) % side) continue;
      text += concat("\np", cell, " r", row * side + value, " c", column * side + value);
    }
  }
  return text + "\n";
}

/// Word squares: each row and column holds one of `words` random words, and the cells are secondary
/// items whose colours are the letters.
inline std::string wordSquare(int side, int letters, int words) {
  backtrack::Random random(1);
  std::string text;
  for (int line = 0; line < side; ++line) text += concat("r", line, " c", line, " ");
  text += "|";
  for (int cell = 0; cell < side * side; ++cell) text += concat(" x", cell);
  for (; words > 0; --words) {
    std::string word(side, ' ');
    for (char& letter : word) letter = static_cast<char>('a' + random.below(letters));
    for (int line = 0; line < 2 * side; ++line) {
      const bool across = line < side;
      text += concat(across ? "\nr" : "\nc", line % side);
      for (int at = 0; at < side; ++at) {
        text += concat(" x", across ? line * side + at : at * side + line - side, ":",
                       word.substr(at, 1));
      }
    }
  }
  return text + "\n";
}

/// The items fall into twelve classes, and each option holds five to seven of those, at random. So
/// almost any two options clash, and the tree is wide and shallow.
inline std::string denseCover(int options, int items) {
  backtrack::Random random(1);
  std::string text;
  for (int item = 0; item < items; ++item) text += concat(item, " ");
  std::vector<int> classes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  for (; options > 0; --options) {
    random.shuffle(classes);
    text += "\n";
    for (const int first : std::span(classes).first(5 + random.below(3))) {
      for (int item = first; item < items; item += 12) text += concat(item, " ");
    }
  }
  return text + "\n";
}

/// One item, and as many solutions as options.
inline std::string oneItem(int options) {
  std::string text = "a\n";
  for (; options > 0; --options) text += "a\n";
  return text;
}

}  // namespace bench
