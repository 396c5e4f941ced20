#pragma once

#include <algorithm>
#include <backtrack/observer.hpp>
#include <cstdint>
#include <vector>

namespace backtrack {

/// An observer that counts the nodes and the dead ends at each depth. A dead end is a node that
/// is no solution and has no child.
class LevelStats {
 public:
  struct Level {
    std::uint64_t nodes = 0;
    std::uint64_t deadEnds = 0;
  };

  template <class P>
  void operator()(const Step<P>& step) {
    if (step.event == Event::reject || step.event == Event::fail) return;
    if (step.event == Event::enter) {
      if (levels_.size() <= step.depth) levels_.resize(step.depth + 1);
      ++levels_[step.depth].nodes;
    }
    if (step.event == Event::leave && childless_) ++levels_[step.depth].deadEnds;
    childless_ = step.event == Event::enter;
  }

  /// Call this before the steps go on from another place in the tree.
  void jump() { childless_ = false; }

  const std::vector<Level>& levels() const { return levels_; }

  LevelStats& operator+=(const LevelStats& other) {
    levels_.resize(std::max(levels_.size(), other.levels_.size()));
    for (std::size_t depth = 0; depth < other.levels_.size(); ++depth) {
      levels_[depth].nodes += other.levels_[depth].nodes;
      levels_[depth].deadEnds += other.levels_[depth].deadEnds;
    }
    return *this;
  }

 private:
  std::vector<Level> levels_;
  bool childless_ = false;  // the current node is no solution, and has had no child so far
};

}  // namespace backtrack
