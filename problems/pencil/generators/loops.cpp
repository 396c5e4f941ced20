#include "generators.hpp"

namespace backtrack::pencil {
namespace {

using csp::Place;

int sidesOnLoop(const csp::Rectangle<int>& inside, Place cell) {
  return static_cast<int>(std::ranges::count_if(
      Place::directions, [&](Place way) { return inside.valueOr(cell + way, 0) != inside[cell]; }));
}

/// A cell can change sides and leave one loop, if its eight neighbours are in just two runs, and
/// it touches both along a side.
bool canChangeSides(const csp::Rectangle<int>& inside, Place cell) {
  constexpr std::array<Place, 8> ring{
      {{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}};
  int changes = 0;
  for (std::size_t step = 0; step < ring.size(); ++step)
    changes += inside.valueOr(cell + ring[step], 0) ^
               inside.valueOr(cell + ring[(step + 1) % ring.size()], 0);
  return changes == 2 && sidesOnLoop(inside, cell) % 4 != 0;
}

}  // namespace

// Cells change sides at random. A change that lengthens the loop is always made, and one that
// shortens it seldom, so the loop grows into every empty area.
csp::Rectangle<int> insideOfALoop(int rows, int columns, Random& random) {
  constexpr int sweeps = 40;
  csp::Rectangle inside(rows, columns, std::vector<int>(static_cast<std::size_t>(rows) * columns));
  std::vector<Place> places = inside.places();
  inside[places[random.below(places.size())]] = 1;
  for (int sweep = 0; sweep < sweeps + 2 * (rows + columns); ++sweep) {
    random.shuffle(places);
    for (const Place cell : places) {
      const bool shortens = sidesOnLoop(inside, cell) > 2;
      if (canChangeSides(inside, cell) && random.below(shortens ? 8 : 1) == 0) inside[cell] ^= 1;
    }
  }
  return inside;
}

Sheet fillSlitherlink(int rows, int columns, Random& random, const Limits& /*limits*/) {
  const csp::Rectangle<int> inside = insideOfALoop(rows, columns, random);
  Sheet sheet{rows, columns};
  for (const Place cell : inside.places()) sheet.cells.push_back(sidesOnLoop(inside, cell));
  return sheet;
}

}  // namespace backtrack::pencil
