// A random loop seldom has pearls enough to be the only one. So wherever another loop fits the same
// pearls, the solver bends the loop round one more.

#include <backtrack/deadline.hpp>

#include "generators.hpp"

namespace backtrack::pencil {
namespace {

using csp::Place;

/// Whether each edge of gridGraph is on.
using Loop = std::vector<int>;

Loop rimOf(const csp::Rectangle<int>& faces) {
  const int columns = faces.columns() + 1;
  Loop loop;
  for (const auto& [from, to] : csp::gridGraph(faces.rows() + 1, columns).edges) {
    const Place face{from / columns, from % columns};
    loop.push_back(faces.valueOr(face, 0) ^
                   faces.valueOr(face + (to == from + 1 ? Place::up : Place::left), 0));
  }
  return loop;
}

class PearlFitter {
 public:
  PearlFitter(int rows, int columns, Random& random, const Limits& limits)
      : empty_{rows, columns, std::vector<int>(static_cast<std::size_t>(rows) * columns, blank)},
        random_(random),
        deadline_(limits),
        loop_(rimOf(insideOfALoop(rows - 1, columns - 1, random))) {}

  /// It may give up, and leave pearls that fit several loops.
  Sheet run() {
    for (std::size_t tries = 0; tries < 4 * empty_.cells.size(); ++tries) {
      const std::optional<Loop> other = nearestLoop(pearls(), true);
      if (!other) break;
      std::vector<int> doubtful;
      const csp::Graph graph = gridOf(empty_).graph();
      for (std::size_t edge = 0; edge < loop_.size(); ++edge) {
        if ((*other)[edge] != loop_[edge]) doubtful.push_back(graph.edges[edge].first);
      }
      const int cell = doubtful[random_.below(doubtful.size())];
      bendNear({cell / empty_.columns, cell % empty_.columns});
    }
    return pearls();
  }

 private:
  /// All that the loop allows.
  Sheet pearls() const {
    csp::Rectangle<std::vector<Place>> ways =
        gridOf(empty_).map([](Place /*cell*/) { return std::vector<Place>(); });
    const std::vector<Place> places = ways.places();
    for (std::size_t edge = 0; const auto& [from, to] : ways.graph().edges) {
      if (loop_[edge++] == 0) continue;
      ways[places[from]].push_back(places[to] - places[from]);
      ways[places[to]].push_back(places[from] - places[to]);
    }
    const auto isStraight = [&](Place cell) { return ways[cell][0] == -ways[cell][1]; };
    Sheet sheet = empty_;
    for (const Place cell : places) {
      if (ways[cell].empty()) continue;
      const bool isBetweenStraights =
          isStraight(cell + ways[cell][0]) && isStraight(cell + ways[cell][1]);
      if (isStraight(cell) != isBetweenStraights)
        sheet.cells[ways.indexOf(cell)] = isStraight(cell) ? whitePearl : blackPearl;
    }
    return sheet;
  }

  std::optional<Loop> nearestLoop(const Sheet& sheet, bool mustDiffer) {
    csp::Model model = masyu(sheet).withClues();
    const std::vector<csp::Var> edges = model.variables();
    std::vector<csp::Condition> changes;
    for (std::size_t edge = 0; edge < edges.size(); ++edge)
      changes.push_back(edges[edge] != loop_[edge]);
    if (mustDiffer) model.require(csp::anyOf(changes));
    Limits limits = deadline_.left();
    if (!mustDiffer) limits.nodes = 20 * edges.size();
    const auto found =
        csp::solve(model, limits, csp::WarmStart{edges, loop_}, csp::Seed{random_.next()}).value;
    return found ? std::optional((*found)[edges]) : std::nullopt;
  }

  /// Puts a new pearl near that cell. If none fits among the old ones, the nearest of those go.
  void bendNear(Place cell) {
    constexpr int triesForEachReach = 4;
    constexpr int farthestCleared = 2;
    for (int attempt = 0; attempt < triesForEachReach * (farthestCleared + 1); ++attempt) {
      const csp::Rectangle<int> old = gridOf(pearls());
      const std::vector<Place> near = old.around(cell, 1).places();
      const Place chosen = near[random_.below(near.size())];
      const int pearl = random_.below(2) == 0 ? whitePearl : blackPearl;
      if (old[chosen] == pearl) continue;
      Sheet sheet = empty_;
      for (const Place place : old.places()) {
        if (distance(place, chosen) > attempt / triesForEachReach)
          sheet.cells[old.indexOf(place)] = old[place];
      }
      sheet.cells[old.indexOf(chosen)] = pearl;
      if (auto bent = nearestLoop(sheet, false)) {
        loop_ = std::move(*bent);
        return;
      }
    }
  }

  Sheet empty_;
  Random& random_;
  Deadline deadline_;
  Loop loop_;
};

}  // namespace

Sheet fillMasyu(int rows, int columns, Random& random, const Limits& limits) {
  return PearlFitter(rows, columns, random, limits).run();
}

}  // namespace backtrack::pencil
