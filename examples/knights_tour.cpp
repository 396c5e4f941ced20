// Ordering: Warnsdorff's rule, the square with the fewest onward moves first, finds a knight's
// tour of a large board almost without backtracking.

#include <array>
#include <backtrack/cli.hpp>
#include <cstdlib>
#include <vector>

struct Square {
  int row;
  int column;
};

class Tour {
 public:
  explicit Tour(int n) : n_(n), numbers_(static_cast<std::size_t>(n) * n) { apply({0, 0}); }

  /// The number of the move that visits each square, row by row.
  const std::vector<int>& state() const { return numbers_; }
  auto choices() const { return movesFrom(path_.back()); }
  bool isSolution() const { return path_.size() == numbers_.size(); }

  bool isSafe(Square to) const {
    return std::min(to.row, to.column) >= 0 && std::max(to.row, to.column) < n_ &&
           numbers_[to.row * n_ + to.column] == 0;
  }

  void apply(Square to) {
    path_.push_back(to);
    numbers_[to.row * n_ + to.column] = static_cast<int>(path_.size());
  }

  void undo(Square to) {
    path_.pop_back();
    numbers_[to.row * n_ + to.column] = 0;
  }

  /// Ties go to the square furthest from the centre (Arnd Roth's refinement).
  auto promise(Square to) const {
    const auto onward =
        std::ranges::count_if(movesFrom(to), [&](Square next) { return isSafe(next); });
    const int down = 2 * to.row - n_ + 1;
    const int across = 2 * to.column - n_ + 1;
    return std::pair(onward, -(down * down + across * across));
  }

  std::string describe(Square to) const {
    return std::to_string(to.row) + "," + std::to_string(to.column);
  }

  backtrack::Picture draw() const {
    backtrack::Picture picture{.columns = static_cast<std::size_t>(n_), .checkered = true};
    for (const int number : numbers_)
      picture.cells.push_back({number ? std::to_string(number) : ""});
    return picture;
  }

 private:
  static std::array<Square, 8> movesFrom(Square from) {
    std::array<Square, 8> moves{
        {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}};
    for (Square& move : moves) move = {from.row + move.row, from.column + move.column};
    return moves;
  }

  int n_;
  std::vector<int> numbers_;
  std::vector<Square> path_;
};

int main(int argc, char** argv) {
  int n = 0;
  backtrack::cli::Command command("knights_tour", "Lists the knight's tours from a corner.");
  command.argument("N", n, "the side of the board", {1, 300}).example("30 --limit 1", "one tour");
  return command.run(argc, argv, [&] { return backtrack::ordered(Tour(n), &Tour::promise); });
}
