// Iterative deepening with a heuristic: the fewest moves that solve a sliding-tile puzzle.

#include <algorithm>
#include <backtrack/cli.hpp>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

/// The goal is 1, 2, 3, ... row by row, with the blank, 0, last. A move is the blank's direction.
class Tiles {
 public:
  explicit Tiles(std::vector<int> tiles) : tiles_(std::move(tiles)) {
    while (std::cmp_less(side_ * side_, tiles_.size())) ++side_;
    if (!std::ranges::is_permutation(tiles_, std::views::iota(0, side_ * side_))) {
      throw std::runtime_error("give each tile of a square board once, with 0 for the blank");
    }
    blank_ = static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin());
  }

  const std::string& state() const { return moves_; }
  std::string_view choices() const { return "UDLR"; }
  bool isSolution() const { return distance() == 0; }

  bool isSafe(char move) const {
    if (!moves_.empty() && offset(move) == -offset(moves_.back())) return false;
    const int to = blank_ + offset(move);
    return to >= 0 && to < side_ * side_ && apart(blank_, to) == 1;
  }

  void apply(char move) {
    slide(offset(move));
    moves_.push_back(move);
  }

  void undo(char move) {
    slide(-offset(move));
    moves_.pop_back();
  }

  backtrack::Picture draw() const {
    backtrack::Picture picture{.columns = static_cast<std::size_t>(side_)};
    for (const int tile : tiles_) picture.cells.push_back({tile ? std::to_string(tile) : ""});
    return picture;
  }

  /// A move takes one tile one step, so the tiles' distances from home are a lower bound.
  int distance() const {
    int sum = 0;
    for (int at = 0; at < side_ * side_; ++at) sum += tiles_[at] ? apart(at, tiles_[at] - 1) : 0;
    return sum;
  }

 private:
  int apart(int one, int other) const {
    return std::abs(one / side_ - other / side_) + std::abs(one % side_ - other % side_);
  }

  int offset(char move) const {
    const int step = move == 'U' || move == 'D' ? side_ : 1;
    return move == 'U' || move == 'L' ? -step : step;
  }

  void slide(int by) {
    std::swap(tiles_[blank_], tiles_[blank_ + by]);
    blank_ += by;
  }

  std::vector<int> tiles_;
  int side_ = 2;
  int blank_ = 0;
  std::string moves_;
};

/// A move is one swap and one step of the blank, so half of all positions are out of reach.
bool isSolvable(const std::vector<int>& tiles) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(tiles.size())));
  std::size_t parity = 0;
  for (std::size_t at = 0; at < tiles.size(); ++at) {
    if (tiles[at] == 0 && side % 2 == 0) parity += side - 1 - at / side;
    for (std::size_t before = 0; before < at; ++before) {
      parity += tiles[at] != 0 && tiles[before] > tiles[at] ? 1 : 0;
    }
  }
  return parity % 2 == 0;
}

int main(int argc, char** argv) {
  std::vector<int> tiles;
  backtrack::cli::Command command("sliding_tiles",
                                  "Prints the blank's fewest moves: U, D, L and R.");
  command.uses(backtrack::cli::Uses::show | backtrack::cli::Uses::observer)
      .argument("TILE", tiles, "row by row, with 0 for the blank", {0, 99})
      .example("8 6 7 2 5 4 3 0 1", "31 moves, the most that a 3 by 3 board needs");
  return command.run(argc, argv, [&](backtrack::cli::Run& run) {
    const Tiles puzzle(tiles);
    const backtrack::Heuristic heuristic{&Tiles::distance};
    const auto observer = run.observer();
    return run.show([&]() -> backtrack::Result<std::optional<std::string>> {
      if (!isSolvable(tiles)) return {std::nullopt, backtrack::Status::exhausted};
      return backtrack::shallowest(puzzle, heuristic, run.limits(), observer);
    });
  });
}
