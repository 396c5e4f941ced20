#pragma once

// The classic ladder of trackers for BasicQueens, from the slowest up. BitsetTracker, in
// queens.hpp, stands between the arrays and the bitmasks.
//
// `drawOn` and `consequences` are optional. They show a tracker's own data on the page.

#include <array>
#include <backtrack/problems/queens.hpp>
#include <backtrack/problems/queens/ladder_text.hpp>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <unordered_set>
#include <vector>

namespace backtrack::queens {

/// Tracks nothing: all n^n placements are made, and each is checked at the end.
class BruteTracker {
 public:
  explicit BruteTracker(int n) : n_(n), columns_(n) {}

  auto candidates(int /*row*/) const { return std::views::iota(0, n_); }
  bool isFree(int /*row*/, int /*column*/) const { return true; }
  void remove(int /*row*/, int /*column*/) {}

  bool place(int row, int column) {
    columns_[row] = column;
    return row + 1 < n_ || isPeaceful();
  }

  void drawOn(Picture& picture, int /*row*/) const {
    detail::unmarkAttacks(picture);
    picture.trackers = {{"Nothing is kept but the queens."}};
  }
  Consequences consequences(const std::vector<int>& columns) const {
    return detail::explainBruteForce(n_, columns);
  }

 private:
  bool isPeaceful() const {
    for (int row = 1; row < n_; ++row) {
      for (int above = 0; above < row; ++above) {
        const int apart = std::abs(columns_[row] - columns_[above]);
        if (apart == 0 || apart == row - above) return false;
      }
    }
    return true;
  }

  int n_;
  std::vector<int> columns_;
};

/// Counts the attackers of every square below the queens: O(1) to test, but O(n) to place.
class BoardTracker {
 public:
  explicit BoardTracker(int n) : n_(n), attackers_(static_cast<std::size_t>(n) * n) {}

  auto candidates(int /*row*/) const { return std::views::iota(0, n_); }
  bool isFree(int row, int column) const {
    return attackers_[detail::cellOf(n_, {row, column})] == 0;
  }
  void place(int row, int column) { mark(row, column, +1); }
  void remove(int row, int column) { mark(row, column, -1); }

  void drawOn(Picture& picture, int row) const {
    detail::unmarkAttacks(picture);
    for (std::size_t cell = detail::cellOf(n_, {row, 0}); cell < attackers_.size(); ++cell) {
      if (attackers_[cell] == 0) continue;
      picture.cells[cell] = {printing::concat(attackers_[cell]), Picture::Mark::attacked};
    }
    picture.trackers = {{"Each square counts its attackers."}};
  }

 private:
  void mark(int row, int column, int change) {
    for (int down = 1; row + down < n_; ++down) {
      for (const int target : {column - down, column, column + down}) {
        if (target < 0 || target >= n_) continue;
        auto& attackers = attackers_[detail::cellOf(n_, {row + down, target})];
        attackers = static_cast<std::uint8_t>(attackers + change);
      }
    }
  }

  int n_;
  std::vector<std::uint8_t> attackers_;
};

/// The taken columns and diagonals in hash sets: O(1), at the price of hashing and allocating.
class SetTracker {
 public:
  explicit SetTracker(int n) : n_(n) {}

  auto candidates(int /*row*/) const { return std::views::iota(0, n_); }
  bool isFree(int row, int column) const {
    return !columns_.contains(column) && !sums_.contains(row + column) &&
           !differences_.contains(row - column);
  }
  void place(int row, int column) {
    columns_.insert(column);
    sums_.insert(row + column);
    differences_.insert(row - column);
  }
  void remove(int row, int column) {
    columns_.erase(column);
    sums_.erase(row + column);
    differences_.erase(row - column);
  }

  void drawOn(Picture& picture, int /*row*/) const {
    const auto in = [](const auto& taken) {
      return [&taken](int value) { return taken.contains(value); };
    };
    constexpr auto set = Picture::Tracker::Style::set;
    picture.trackers = {detail::flags("column", 0, n_, in(columns_), set),
                        detail::flags("r + c", 0, 2 * n_ - 1, in(sums_), set),
                        detail::flags("r - c", 1 - n_, 2 * n_ - 1, in(differences_), set)};
  }

 private:
  int n_;
  std::unordered_set<int> columns_;
  std::unordered_set<int> sums_;
  std::unordered_set<int> differences_;
};

/// The same in three arrays of flags.
class ArrayTracker {
 public:
  explicit ArrayTracker(int n) : n_(n), columns_(n), sums_(2UL * n), differences_(2UL * n) {}

  auto candidates(int /*row*/) const { return std::views::iota(0, n_); }
  bool isFree(int row, int column) const {
    return detail::noneOf(columns_[column].taken, sums_[row + column].taken,
                          differences_[row - column + n_].taken);
  }
  void place(int row, int column) { set(row, column, {true}); }
  void remove(int row, int column) { set(row, column, {false}); }

  void drawOn(Picture& picture, int /*row*/) const {
    const auto in = [](const auto& all) { return [&all](int at) { return all[at].taken; }; };
    constexpr auto array = Picture::Tracker::Style::array;
    picture.trackers = {
        detail::flags("column", 0, n_, in(columns_), array),
        detail::flags("r + c", 0, 2 * n_, in(sums_), array),
        detail::flags(printing::concat("r - c + ", n_), 0, 2 * n_, in(differences_), array)};
    picture.trackers.back().offset = n_;
  }

 private:
  struct Flag {  // a vector<bool> would pack its flags into bits
    bool taken = false;
  };

  void set(int row, int column, Flag flag) {
    columns_[column] = sums_[row + column] = differences_[row - column + n_] = flag;
  }

  int n_;
  std::vector<Flag> columns_;
  std::vector<Flag> sums_;
  std::vector<Flag> differences_;
};

/// The attacked squares of the current row in three machine words. Going down a row shifts the
/// diagonals by one, and only the free columns are candidates, so no test ever fails.
class BitmaskTracker {
 public:
  static constexpr int widest = 64;

  struct Attacks {
    std::uint64_t columns = 0;  // with the bits beyond the board's edge
    std::uint64_t rightward = 0;
    std::uint64_t leftward = 0;

    std::uint64_t free() const { return ~(columns | rightward | leftward); }
    Attacks below(std::uint64_t queen) const {
      return {columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1};
    }
  };

  explicit BitmaskTracker(int n) {
    if (n > widest) {
      throw std::invalid_argument(printing::concat("bitmasks hold at most 64 columns, not ", n));
    }
    if (n < widest) rows_[0].columns = ~std::uint64_t{0} << n;
  }

  auto candidates(int row) const { return setBits(rows_[row].free()); }
  bool isFree(int /*row*/, int /*column*/) const { return true; }
  void place(int row, int column) { rows_[row + 1] = rows_[row].below(std::uint64_t{1} << column); }
  void remove(int /*row*/, int /*column*/) {}

  const Attacks& attacksOn(int row) const { return rows_[row]; }

  void drawOn(Picture& picture, int row) const {
    const int n = size();
    const Attacks& attacks = rows_[row];
    const auto word = [n](const char* name, std::uint64_t bits) {
      return detail::flags(name, 0, n, [bits](int column) { return (bits >> column & 1) != 0; });
    };
    picture.trackers = {word("columns", attacks.columns), word("rightward", attacks.rightward),
                        word("leftward", attacks.leftward), word("free", attacks.free())};
    detail::unmarkAttacks(picture);
    for (int column = 0; row < n && column < n; ++column) {
      if (picture.trackers.back().taken[column]) continue;
      picture.cells[detail::cellOf(n, {row, column})].mark = Picture::Mark::attacked;
    }
  }

  Consequences consequences(const std::vector<int>& columns) const {
    const int n = size();
    const int row = static_cast<int>(columns.size());
    if (row == 0 || row == n) return {};
    const auto shift = [&](const char* name, std::uint64_t Attacks::*word) {
      const std::uint64_t withQueen = rows_[row - 1].*word | std::uint64_t{1} << columns.back();
      return Remark{printing::concat(name, ", with the queen, shifts ",
                                     detail::bitsText(n, withQueen), " to ",
                                     detail::bitsText(n, rows_[row].*word))};
    };
    Consequences all{
        {shift("rightward", &Attacks::rightward), shift("leftward", &Attacks::leftward)}};
    detail::explainFreeColumns(all, n, row, rows_[row].free());
    return all;
  }

 private:
  int size() const { return std::countr_zero(rows_[0].columns); }

  std::array<Attacks, widest + 1> rows_{};
};

}  // namespace backtrack::queens
