#pragma once

// Seven genres of pencil puzzle. Each is one short file in problems/pencil/genres.

#include <backtrack/csp.hpp>
#include <backtrack/problems/pencil/sheet.hpp>

namespace backtrack::pencil {

csp::Puzzle slitherlink(const Sheet& sheet);
csp::Puzzle masyu(const Sheet& sheet);
csp::Puzzle nurikabe(const Sheet& sheet);
csp::Puzzle hitori(const Sheet& sheet);
csp::Puzzle hashi(const Sheet& sheet);
csp::Puzzle starbattle(const Sheet& sheet);
csp::Puzzle fillomino(const Sheet& sheet);

struct Genre {
  std::string_view name;
  Notation notation;
  csp::Puzzle (*rules)(const Sheet&);
  /// A random solution, with all the clues that it has. Null if the genre has no generator.
  Sheet (*fill)(int rows, int columns, Random& random, const Limits& limits) = nullptr;
};

std::span<const Genre> genres();

/// Throws std::invalid_argument for a genre without a generator, or a size without a puzzle.
void checkGenerator(const Genre& genre, int rows, int columns);

/// A puzzle with one solution, from which no clue can be taken. It has no cells if a limit was
/// reached. It throws as `checkGenerator` does.
Sheet generate(const Genre& genre, int rows, int columns, std::uint64_t seed,
               const Limits& limits = {});

inline csp::Rectangle<int> gridOf(const Sheet& sheet) {
  return {sheet.rows, sheet.columns, sheet.cells};
}

/// Prints a sheet's numbers and pearls on a picture of the same size. A number stands on the shape,
/// unless that is `none`.
Picture withClues(Picture picture, const Sheet& sheet, Picture::Shape shape = Picture::Shape::none);

}  // namespace backtrack::pencil
