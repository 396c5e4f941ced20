#pragma once

// Rush Hour: slide the cars along their lanes until the red one reaches the right edge.

#include <algorithm>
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
    std::uint8_t car;
    std::int8_t by;  // cells to the right, or down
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
    if (cars_[0].stride != 1) fail("the red car, A, must lie along a row");
  }

  const Board& state() const { return board; }
  std::uint64_t key() const { return board.places; }
  bool isSolution() const { return placeOf(0) + cars_[0].length == 6; }

  std::vector<Move> choices() const {
    std::vector<Move> moves;
    moves.reserve(4 * cars_.size());
    for (std::uint8_t car = 0; const auto& [name, stride, length, home] : cars_) {
      const std::uint64_t cells = home << stride * placeOf(car);
      const std::uint64_t others = board.occupied ^ cells;
      for (std::int8_t by = -1; !(cells >> stride * -by & others); --by) moves.push_back({car, by});
      for (std::int8_t by = 1; !(cells << stride * by & others); ++by) moves.push_back({car, by});
      ++car;
    }
    return moves;
  }

  bool isSafe(Move /*move*/) const { return true; }
  void apply(Move move) { slide(move.car, move.by); }
  void undo(Move move) { slide(move.car, -move.by); }

  std::string describe(Move move) const {
    return cars_[move.car].name + std::string(move.by > 0 ? "+" : "") + std::to_string(move.by);
  }

  Board board;

 private:
  struct Car {
    char name;
    int stride;  // 1 along a row, 8 down a column
    int length;
    std::uint64_t home;  // its cells at the start of its lane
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
    const int place = first / stride % 8 - 1;
    board.places |= static_cast<std::uint64_t>(place) << 3 * cars_.size();
    cars_.push_back({name, stride, length, cells >> stride * place});
  }

  int placeOf(int car) const { return static_cast<int>(board.places >> 3 * car & 7); }

  void slide(int car, int by) {
    const auto& [name, stride, length, home] = cars_[car];
    board.occupied ^= home << stride * placeOf(car) ^ home << stride * (placeOf(car) + by);
    board.places += static_cast<std::uint64_t>(by) << 3 * car;
  }

  std::vector<Car> cars_;
};
