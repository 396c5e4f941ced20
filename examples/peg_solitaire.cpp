// Dynamic programming: the games of peg solitaire, counted with each position solved once.

#include <algorithm>
#include <array>
#include <backtrack/cli.hpp>
#include <cstdlib>
#include <string>
#include <vector>

/// A peg jumps over a neighbour into an empty hole, and the neighbour goes. One peg must be left:
/// in the middle of the English cross, or anywhere on the triangle, whose rows are flush left.
class PegSolitaire {
 public:
  explicit PegSolitaire(bool english) : english_(english) {
    for (int cell = 0; cell < 49; ++cell) {
      const Hole from{cell / 7, cell % 7};
      if (!isHole(from)) continue;
      if (from != (english ? middle : Hole{0, 0})) toggle(pegs_, imagesOf(from));
      for (const auto& [down, right] : {Hole{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {-1, -1}}) {
        const Hole over{from.row + down, from.column + right};
        const Hole to{over.row + down, over.column + right};
        if (isHole(to) && (!english || down != right)) addJump(from, over, to);
      }
    }
  }

  std::vector<std::string> state() const {
    std::vector<std::string> game;
    for (const int jump : played_) game.push_back(describe(jump));
    return game;
  }

  /// A position and its mirror images have equally many games, so the least stands for them all.
  std::uint64_t key() const { return std::ranges::min(pegs_); }

  bool isSolution() const {
    return english_ ? pegs_[0] == bit(middle) : (pegs_[0] & (pegs_[0] - 1)) == 0;
  }
  auto choices() const { return std::views::iota(0, static_cast<int>(jumps_.size())); }
  bool isSafe(int jump) const { return (pegs_[0] & jumps_[jump].holes[0]) == jumps_[jump].pegs; }

  void apply(int jump) {
    toggle(pegs_, jumps_[jump].holes);
    played_.push_back(jump);
  }

  void undo(int jump) {
    toggle(pegs_, jumps_[jump].holes);
    played_.pop_back();
  }

  std::string describe(int jump) const { return jumps_[jump].name; }

  backtrack::Picture draw() const {
    const int side = english_ ? 7 : 5;
    backtrack::Picture picture{.columns = static_cast<std::size_t>(side)};
    for (int cell = 0; cell < side * side; ++cell) {
      const Hole hole{cell / side, cell % side};
      using Mark = backtrack::Picture::Mark;
      picture.cells.push_back(
          {(pegs_[0] & bit(hole)) != 0 ? "●" : "", isHole(hole) ? Mark::none : Mark::blocked});
    }
    return picture;
  }

 private:
  struct Hole {
    bool operator==(const Hole&) const = default;
    int row, column;
  };
  static constexpr Hole middle{3, 3};

  /// A set of holes as bits, and then the same set turned and flipped.
  using Images = std::array<std::uint64_t, 8>;

  struct Jump {
    Images holes;        // the three that change
    std::uint64_t pegs;  // the two that must be full
    std::string name;
  };

  static std::uint64_t bit(Hole hole) { return std::uint64_t{1} << (7 * hole.row + hole.column); }

  static void toggle(Images& images, const Images& change) {
    for (std::size_t at = 0; at < images.size(); ++at) images[at] ^= change[at];
  }

  bool isHole(Hole hole) const {
    const auto [least, most] = std::minmax(hole.row, hole.column);
    if (!english_) return least >= 0 && hole.column <= hole.row && most < 5;
    return least >= 0 && most < 7 && (std::abs(least - 3) < 2 || std::abs(most - 3) < 2);
  }

  /// The triangle has few positions, and does without its symmetries.
  Images imagesOf(Hole hole) const {
    Images images{};
    for (int at = 0; at < 8; ++at) {
      images[at] = bit(hole);
      if (english_) hole = {hole.column, at == 3 ? hole.row : 6 - hole.row};
    }
    return images;
  }

  void addJump(Hole from, Hole over, Hole to) {
    const auto name = [](Hole hole) {
      return std::string{"abcdefg"[hole.column], "1234567"[hole.row]};
    };
    jumps_.push_back({{}, bit(from) | bit(over), name(from) + "-" + name(to)});
    for (const Hole hole : {from, over, to}) toggle(jumps_.back().holes, imagesOf(hole));
  }

  bool english_;
  std::vector<Jump> jumps_;
  Images pegs_{};
  std::vector<int> played_;
};

int main(int argc, char** argv) {
  bool english = false;
  backtrack::cli::Command command(
      "peg_solitaire", "Plays the 15-hole triangle from an empty corner down to one peg.");
  command.flag("english", english, "play the 33-hole cross, from and to its middle")
      .example("--count", "29,760 games")
      .example("--english --sample 1", "one of 40,861,647,040,079,968 games, each as likely")
      .uses(backtrack::cli::Uses::tabulate);
  return command.run(argc, argv, [&](backtrack::cli::Run& run) {
    return run.tabulate(PegSolitaire(english), &PegSolitaire::key);
  });
}
