#pragma once

// Rush Hour: slide the cars along their lanes until the red one reaches the right edge.

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Cells are the bits of a word, eight to a row. The bits around the 6 by 6 board are walls.
class RushHour {
 public:
  struct Move {
    bool operator==(const Move&) const = default;
    std::uint8_t car, from, to;  // places along the car's lane
  };

  struct Board {
    bool operator==(const Board&) const = default;
    std::uint64_t occupied = ~std::uint64_t{0};
    std::uint64_t places = 0;  // three bits a car: how far along its lane it is
  };

  /// Michael Fogleman's format: the rows in 36 letters, with `o` or `.` for an empty cell, `x` for
  /// a wall, A for the red car and other capitals for the rest.
  explicit RushHour(std::string_view text) {
    if (text.size() != 36) fail("a board has 36 letters, not " + std::to_string(text.size()));
    if (const auto bad = text.find_first_not_of("o.xABCDEFGHIJKLMNOPQRSTUVWXYZ"); bad < 36) {
      fail("letter " + std::to_string(bad + 1) + " is not a capital, 'o', '.' or 'x'");
    }
    board.occupied ^= cellsOf(text, 'o') | cellsOf(text, '.');
    for (char name = 'A'; name <= 'Z'; ++name) {
      if (const auto cells = cellsOf(text, name)) addCar(name, cells);
    }
    if (cellsOf(text, 'A') == 0) fail("there is no red car, A");
  }

  const Board& state() const { return board; }
  std::uint64_t key() const { return board.places; }
  bool isSolution() const { return placeOf(0) + cars_[0].length == 7; }

  std::vector<Move> choices() const {
    std::vector<Move> moves;
    moves.reserve(4 * cars_.size());
    for (std::uint8_t car = 0; const auto& [name, length, cells] : cars_) {
      const std::uint8_t from = placeOf(car);
      const std::uint64_t others = board.occupied ^ cells[from];
      for (auto to = from; !(cells[--to] & others);) moves.push_back({car, from, to});
      for (auto to = from; !(cells[++to] & others);) moves.push_back({car, from, to});
      ++car;
    }
    return moves;
  }

  bool isSafe(Move /*move*/) const { return true; }

  void apply(Move move) {
    board.occupied ^= cars_[move.car].cells[move.from] ^ cars_[move.car].cells[move.to];
    board.places ^= static_cast<std::uint64_t>(move.from ^ move.to) << 3 * move.car;
  }
  void undo(Move move) { apply(move); }  // the same bits flip back

  std::string describe(Move move) const {
    const int by = move.to - move.from;
    return cars_[move.car].name + std::string(by > 0 ? "+" : "") + std::to_string(by);
  }

  Board board;

 private:
  struct Car {
    char name;
    int length;
    std::array<std::uint64_t, 8> cells{};  // at each place; at place 0 it is in the wall
  };

  [[noreturn]] static void fail(const std::string& why) { throw std::invalid_argument(why); }

  static std::uint64_t cellsOf(std::string_view text, char letter) {
    std::uint64_t cells = 0;
    for (int at = 0; at < 36; ++at) {
      if (text[at] == letter) cells |= std::uint64_t{1} << (8 * (at / 6 + 1) + at % 6 + 1);
    }
    return cells;
  }

  void addCar(char name, std::uint64_t cells) {
    const int first = std::countr_zero(cells);
    const int stride = cells >> first & 2 ? 1 : 8;
    const int length = std::popcount(cells);
    // In one straight piece, every cell but the first comes just after another.
    if (length < 2 || std::popcount(cells & cells << stride) != length - 1) {
      fail(std::string("car ") + name + " is not a straight line of two or more cells");
    }
    if (name == 'A' && stride != 1) fail("the red car, A, must lie along a row");
    const int place = first / stride % 8;
    board.places |= static_cast<std::uint64_t>(place) << 3 * cars_.size();
    Car& car = cars_.emplace_back(Car{name, length});
    for (int at = 0; at < 8; ++at) car.cells[at] = cells >> stride * place << stride * at;
  }

  std::uint8_t placeOf(int car) const { return board.places >> 3 * car & 7; }

  std::vector<Car> cars_;
};
