#pragma once

#include <array>
#include <backtrack/count.hpp>
#include <backtrack/problems/queens/rules.hpp>
#include <backtrack/set_bits.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace backtrack::queens {

/// The tuned count. It has no solutions to list: it only counts, through `countBelow`.
///
/// The first levels fix the queens of the "cross": the two rows and two columns on either side of
/// the centre. Rotation and reflection map the cross to itself, so one arrangement of each class
/// is searched and its count is multiplied by the size of the class. The border has that symmetry
/// too, but queens near the centre attack more squares and leave a smaller tree. For the same
/// reason the other rows follow from the middle outwards, until the vector kernel can take over.
class WeightedCount {
 public:
  static constexpr int widest = 32;

  WeightedCount(int n, const Rules& rules);

  /// The column of each row's queen, or -1.
  std::vector<int> state() const;
  SetBits<std::uint32_t> choices() const;
  bool isSafe(int /*place*/) const { return true; }
  bool apply(int place);
  void undo(int /*place*/) { boards_.pop_back(); }
  bool isSolution() const { return false; }
  std::optional<std::uint64_t> countBelow() const;

  Remark describe(int place) const;
  Consequences consequences() const;
  Picture draw() const;

 private:
  struct Board {
    std::array<std::uint32_t, widest> free{};  // for each row without a queen
    std::array<int, widest> queen{};
    int openRows = 0;
    int weight = 0;     // 0 until the cross is complete
    int rotations = 1;  // how many rotations may map a solution below to another one there
  };

  struct Line {
    bool isRow;
    int index;
  };

  const Board& board() const { return boards_.back(); }
  int queenOn(const Board& board, Line line) const;
  std::optional<Line> nextLine() const;
  Square squareAt(int place) const;
  bool place(Board& board, Square square) const;
  bool weighCross(Board& board) const;
  bool settleRotations(Board& board) const;

  int n_;
  bool unique_;
  std::array<Line, 4> cross_{};
  std::vector<int> rowOrder_;
  std::vector<Board> boards_;
};

inline constexpr int widestFastCount = WeightedCount::widest;

/// The number of solutions by the tuned count, for n up to `widestFastCount`. It takes the options
/// of `count`, and gives what that gives.
template <SearchOption<WeightedCount>... Options>
auto fastCount(int n, const Rules& rules = {}, Options&&... options) {
  return count(WeightedCount(n, rules), std::forward<Options>(options)...);
}

}  // namespace backtrack::queens
