#pragma once

#include <backtrack/problems/sudoku/text.hpp>
#include <bitset>
#include <deque>

#include "line.hpp"

namespace backtrack::sudoku::detail {

/// An entry, with what the reader knows about it.
struct Found {
  Entry entry{};
  Likeness likeness = Likeness::open;
  bool isStub = false;
};

/// Tells titles from puzzles that were cut short. A stub such as "53" may be either. It is a title
/// only where the input gives its puzzles such titles, or if it counts the puzzles after it.
class Titles {
 public:
  /// The most entries that wait for a count to be borne out, and the most stubs in a row.
  static constexpr size_t mostWaiting = 1000;

  void addStub(const Line& line);
  void addPuzzle(const Line& line, Found found);
  void finish();

  /// The next entry, once it is certain.
  optional<Found> take();

  /// True if a puzzle may bypass this stage, which `noteUntitled` must then be told.
  bool idle() const { return stubs_.empty() && ready_.empty() && !first_ && entries_ > 0; }
  void noteUntitled() {
    ++entries_;
    usual_ = 0;
  }

 private:
  struct Stub {
    size_t line;
    std::string text;  // its cells
    bool isOneWord;
    bool followsBrokenGrid;  // of which it may be the last row

    optional<size_t> number() const;
  };
  using Stubs = std::vector<Stub>;

  // A puzzle with the stubs above it.
  struct Titled {
    Stubs stubs;
    Found found;
    bool lacksFirstRow;  // which may be the last stub
  };

  Stubs takeStubs();
  void releaseFirst(size_t titles);
  void release(Titled puzzle, size_t titles);
  void report(const Stubs& stubs, size_t titles);
  bool couldStartPuzzle(Text text) const;
  bool continuesNumbering(const Stubs& stubs, bool isTitle);
  bool isCountInDoubt() const;
  void refuteCount();

  Stubs stubs_;             // since the last puzzle
  optional<Titled> first_;  // the first puzzle waits for the second, to compare their titles
  std::deque<Found> ready_;
  std::bitset<256> symbols_;  // that the puzzles are written with
  size_t usual_ = 0;          // number of titles that a puzzle has
  bool hasOneLinePuzzles_ = false;
  size_t entries_ = 0;
  size_t belowBrokenGrid_ = 0;  // the number of that line, if the last puzzle was such a grid
  optional<Stub> count_;        // a number at the start, until it proves to be no count
  size_t lastNumber_ = 0;
  size_t numbersInOrder_ = 0;
};

}  // namespace backtrack::sudoku::detail
