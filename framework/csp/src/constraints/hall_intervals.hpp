#pragma once

// Finds Hall intervals. In the order of their upper bounds, the operands each take the least free
// value from their lower bound on. When a run of taken values reaches the current upper bound, it
// is a Hall interval. López-Ortiz, Quimper, Tromp and van Beek (2003) give the idea.

#include <algorithm>
#include <backtrack/csp/core.hpp>
#include <concepts>

namespace backtrack::csp::core {

/// `add` takes an operand's bounds. `firstOutside` is the first value from there on that lies in
/// no Hall interval found so far.
template <class Halls>
concept HallFinder = requires(Halls& halls, Value value) {
  halls.add(value, value);
  { halls.firstOutside(value) } -> std::same_as<Value>;
};

/// For any values.
class HallsInRuns {
 public:
  struct Run {
    Value first;
    Value last;
  };

  /// `room` holds two runs for each operand.
  HallsInRuns(Run* room, std::size_t operands) : taken_(room), halls_(room + operands) {}

  Value firstOutside(Value least) const {
    const Run* hall = std::ranges::lower_bound(halls_, hallsEnd_, least, {}, &Run::last);
    return hall != hallsEnd_ && hall->first <= least ? hall->last + 1 : least;
  }

  void add(Value least, Value most) {
    const Run run = take(least);
    if (run.last < most) return;
    while (hallsEnd_ != halls_ && hallsEnd_[-1].first >= run.first) --hallsEnd_;
    *hallsEnd_++ = run;
  }

 private:
  /// Gives the run that the value joins.
  Run take(Value least) {
    Run* run = std::ranges::lower_bound(taken_, takenEnd_, least - 1, {}, &Run::last);
    if (run == takenEnd_ || run->first > least + 1) {
      std::shift_right(run, ++takenEnd_, 1);
      *run = {least, least};
    } else if (run->first == least + 1) {
      run->first = least;
    } else if (++run->last; run + 1 != takenEnd_ && run[1].first == run->last + 1) {
      run->last = run[1].last;
      std::shift_left(run + 1, takenEnd_--, 1);
    }
    return *run;
  }

  Run* taken_;
  Run* takenEnd_ = taken_;
  Run* halls_;
  Run* hallsEnd_ = halls_;
};

/// The same without a branch, for values that fit a word. Adding a bit to a word carries it to the
/// first zero from there on.
class HallsInAWord {
 public:
  static constexpr Word mostValues = 62;  // a zero stays at each end

  explicit HallsInAWord(Value least) : base_(least - 1) {}

  Value firstOutside(Value least) const { return least + lowestBit(~halls_ >> (least - base_)); }

  void add(Value least, Value most) {
    taken_ |= taken_ + bitAt(least - base_);
    const Word upToMost = 2 * bitAt(most - base_) - 1;
    const Word lastFree = bitAt(highestBit(~taken_ & upToMost));
    halls_ |= upToMost & ~(2 * lastFree - 1);
  }

 private:
  Value base_;
  Word taken_ = 0;
  Word halls_ = 0;
};

}  // namespace backtrack::csp::core
