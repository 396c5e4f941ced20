#pragma once

// Exact cover as a `Problem` whose subproblems often repeat: it always branches on the first
// uncovered item of a fixed order, and remembers only the frontier (see frontier.hpp).
//
// An item borrows bits for its lifetime. An option sets some, and needs some to be clear. Without
// colours that is one bit, both set and needed. With colours it is a pair for each binary digit of
// the colour, of which an option sets one and needs the other, so only equal colours agree:
//
//              sets    needs clear
//   x:1        10 01   01 10
//   x:2        01 10   10 01
//   x          11 11   11 11

#include <cstring>
#include <string>

#include "frontier.hpp"

namespace backtrack::cover::merging {

class Sweep {
 public:
  Sweep(const Reduced& matrix, const Items& order);

  /// The indices of the chosen options in the instance.
  const std::vector<std::size_t>& state() const { return chosen_; }
  bool isSolution() const { return step() == steps_.size(); }
  std::span<const std::uint32_t> choices() const { return steps_[step()].options; }

  bool isSafe(std::uint32_t option) const {
    return std::ranges::none_of(marksOf(option),
                                [&](Mark mark) { return isSet(mark.byte, mark.needsClear); });
  }

  void apply(std::uint32_t option) {
    std::uint32_t next = step();
    chosen_.push_back(original_[option]);
    keys_.push_back(keys_.back());
    std::u8string& key = keys_.back();
    for (const Mark mark : marksOf(option)) key[mark.byte] |= mark.sets;
    for (; next < steps_.size() && isSet(steps_[next].item.byte, steps_[next].item.mask); ++next) {
      for (const Bit bit : steps_[next].leaving) key[bit.byte] &= static_cast<char8_t>(~bit.mask);
    }
    std::memcpy(key.data(), &next, sizeof next);
  }

  void undo(std::uint32_t /*option*/) {
    chosen_.pop_back();
    keys_.pop_back();
  }

  /// The step, and then the frontier's bits. It is a string because a short one needs no heap.
  const std::u8string& key() const { return keys_.back(); }

 private:
  struct Bit {
    std::uint32_t byte = 0;
    char8_t mask = 0;
  };
  struct Mark {
    std::uint32_t byte;
    char8_t sets;
    char8_t needsClear;
  };
  struct Step {
    Bit item;  // set once the step's item is covered
    std::vector<std::uint32_t> options;
    std::vector<Bit> leaving;
  };

  std::vector<std::vector<Bit>> allocateBits(const Reduced& matrix, const Frontier& frontier);
  void addMarks(std::span<const Bit> bits, std::uint32_t color);

  std::uint32_t step() const {
    std::uint32_t step = 0;
    std::memcpy(&step, key().data(), sizeof step);
    return step;
  }
  bool isSet(std::uint32_t byte, char8_t mask) const { return (key()[byte] & mask) != 0; }
  std::span<const Mark> marksOf(std::uint32_t option) const {
    return {marks_.data() + starts_[option], marks_.data() + starts_[option + 1]};
  }

  std::vector<Step> steps_;
  std::vector<Mark> marks_;
  std::vector<std::size_t> starts_{0};  // of each option's marks
  std::vector<std::size_t> original_;
  std::vector<std::size_t> chosen_;
  std::vector<std::u8string> keys_;  // of the nodes on the path
};

}  // namespace backtrack::cover::merging
