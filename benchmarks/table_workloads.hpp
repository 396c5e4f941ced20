#pragma once

// `shortest` and `tabulate` beside the searches that one would write by hand. Both sides use the
// same model for their moves and keys.

#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <bit>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "examples/rush_hour.hpp"

namespace bench {

inline constexpr std::string_view hardestRushHour = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo";
/// Few cars are stuck and the red one is walled in, so the search must visit every position.
inline constexpr std::string_view looseRushHour = "BBoCCoDDoEEoAAoooxFFoGGoHHoIIoJJoKKo";

/// Four bits a cell. A move is the distance that the blank goes. The start needs 31 moves.
struct EightPuzzle {
  struct Board {
    std::uint64_t tiles = 0x103452768;
    int blank = 7;
  };
  static constexpr std::array<std::int8_t, 4> moves{-3, 3, -1, 1};

  const Board& state() const { return board; }
  std::uint64_t key() const { return board.tiles; }
  bool isSolution() const { return board.tiles == 0x087654321; }
  const auto& choices() const { return moves; }

  bool isSafe(int move) const {
    if (move == -1 || move == 1) return board.blank % 3 != 1 + move;
    return board.blank + move >= 0 && board.blank + move < 9;
  }

  void apply(int move) {
    const int from = board.blank + move;
    const std::uint64_t tile = board.tiles >> 4 * from & 15;
    board = {board.tiles ^ tile << 4 * from ^ tile << 4 * board.blank, from};
  }
  void undo(int move) { apply(-move); }

  Board board;
};

/// The queue keeps every board with its parent, which gives the moves at the end.
template <backtrack::Problem P>
std::vector<backtrack::ChoiceOf<P>> breadthFirstByHand(P model) {
  using Move = backtrack::ChoiceOf<P>;
  struct Node {
    typename P::Board board;
    std::uint32_t parent;
    Move move;
  };
  std::vector<Node> queue{{model.board, 0, {}}};
  std::unordered_set<std::uint64_t> seen{model.key()};
  for (std::uint32_t next = 0; next < queue.size(); ++next) {
    const auto board = model.board = queue[next].board;
    for (const Move move : model.choices()) {
      if (!model.isSafe(move)) continue;
      model.apply(move);
      if (seen.insert(model.key()).second) {
        queue.push_back({model.board, next, move});
        if (model.isSolution()) {
          std::vector<Move> moves;
          for (auto at = queue.size() - 1; at != 0; at = queue[at].parent) {
            moves.push_back(queue[at].move);
          }
          std::ranges::reverse(moves);
          return moves;
        }
      }
      model.board = board;
    }
  }
  return {};
}

/// The sum of the routes' lengths, over several runs.
template <backtrack::Problem P>
std::uint64_t movesByHand(const P& model, int runs) {
  std::uint64_t moves = 0;
  while (runs-- > 0) moves += breadthFirstByHand(model).size();
  return moves;
}

template <backtrack::Problem P>
std::uint64_t movesByShortest(const P& model, int runs) {
  const auto key = [](const P& node) { return node.key(); };
  std::uint64_t moves = 0;
  while (runs-- > 0) {
    if (const auto route = backtrack::shortest(model, key).value) moves += route->choices.size();
  }
  return moves;
}

/// Covers the first empty cell, row by row. `ahead` has a bit for each cell from that one on, which
/// is set if the cell is covered.
struct Dominoes {
  struct Move {
    std::uint32_t ahead;  // as it was before, for `undo`
    int cell;
    int reach;  // to the domino's other half
  };

  int state() const { return cell; }
  std::uint64_t key() const { return std::uint64_t{ahead} << 32 | cell; }
  bool isSolution() const { return cell == columns * rows; }
  std::array<Move, 2> choices() const { return {{{ahead, cell, 1}, {ahead, cell, columns}}}; }

  bool isSafe(const Move& move) const {
    if (move.reach == 1) return (cell + 1) % columns != 0 && (ahead & 2) == 0;
    return cell + columns < columns * rows;
  }

  void apply(const Move& move) {
    ahead |= 1U | 1U << move.reach;
    const int covered = std::countr_one(ahead);
    ahead >>= covered;
    cell += covered;
  }

  void undo(const Move& move) {
    ahead = move.ahead;
    cell = move.cell;
  }

  int columns;
  int rows;
  int cell = 0;
  std::uint32_t ahead = 0;
};

template <class Number>
Number tilingsByHand(Dominoes& model, std::unordered_map<std::uint64_t, Number>& memo) {
  if (model.isSolution()) return 1;
  const auto [entry, isNew] = memo.try_emplace(model.key());
  Number& total = entry->second;  // a rehash leaves references valid
  if (!isNew) return total;
  for (const auto& move : model.choices()) {
    if (!model.isSafe(move)) continue;
    model.apply(move);
    total += tilingsByHand(model, memo);
    model.undo(move);
  }
  return total;
}

/// The tilings of a square. They fit in 128 bits up to 16 by 16, and the answer is the low 64.
inline std::uint64_t dominoesByHand(int side) {
  Dominoes model{side, side};
  std::unordered_map<std::uint64_t, __uint128_t> memo;
  return static_cast<std::uint64_t>(tilingsByHand(model, memo));
}

inline std::uint64_t dominoesByTabulate(int side) {
  const auto all = backtrack::tabulate<__uint128_t>(Dominoes{side, side}, &Dominoes::key);
  return static_cast<std::uint64_t>(all.count());
}

}  // namespace bench
