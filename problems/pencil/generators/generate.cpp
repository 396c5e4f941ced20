#include <backtrack/deadline.hpp>
#include <backtrack/problems/pencil/notations.hpp>

#include "generators.hpp"

namespace backtrack::pencil {

std::span<const Genre> genres() {
  static const std::array<Genre, 7> all{
      {{"slitherlink", notations::slitherlink(), slitherlink, fillSlitherlink},
       {"masyu", notations::masyu(), masyu, fillMasyu},
       {"nurikabe", notations::nurikabe(), nurikabe},
       {"hitori", notations::hitori(), hitori},
       {"hashi", notations::hashi(), hashi},
       {"starbattle", notations::starbattle(), starbattle},
       {"fillomino", notations::fillomino(), fillomino, fillFillomino}}};
  return all;
}

void checkGenerator(const Genre& genre, int rows, int columns) {
  if (genre.fill == nullptr) {
    throw std::invalid_argument(printing::concat(
        genre.name, " has no generator; slitherlink, masyu and fillomino have one"));
  }
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > longestSide)
    throw std::invalid_argument(printing::concat("a side must be from 1 to ", longestSide));
  if (genre.fill == fillMasyu && std::min(rows, columns) < 2)
    throw std::invalid_argument("a loop through the centres of cells needs 2 rows and 2 columns");
}

// The rules of these genres make one clue of each cell that is not blank, in reading order.
Sheet generate(const Genre& genre, int rows, int columns, std::uint64_t seed,
               const Limits& limits) {
  checkGenerator(genre, rows, columns);
  const Deadline deadline(limits);
  for (Random random(seed); LimitChecker(deadline.left()).check() == Status::unfinished;) {
    Sheet sheet = genre.fill(rows, columns, random, deadline.left());
    const csp::Puzzle full = genre.rules(sheet);
    const auto kept = csp::minimalClues(full.model, full.unknowns(), full.clueConditions(),
                                        deadline.left(), csp::Seed{random.next()});
    if (kept.status != Status::exhausted) break;
    if (!kept.value) continue;
    std::size_t clue = 0;
    for (int& cell : sheet.cells) {
      if (cell != blank && !std::ranges::binary_search(*kept.value, clue++)) cell = blank;
    }
    return sheet;
  }
  return {};
}

}  // namespace backtrack::pencil
