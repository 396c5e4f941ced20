#pragma once

// A sweep takes the primary items in a fixed order, one to a step, and offers each option at the
// step of its first primary item. The frontier is the items that both an earlier step and a later
// one can use. They are all that the rest of the search needs to know of the past.

#include "reduced.hpp"

namespace backtrack::cover::merging {

struct Frontier {
  /// An item matters from its first step to its last. An unused one has `first > last`.
  struct Lifetime {
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
  };

  Frontier(const Reduced& matrix, const Items& order);

  std::vector<std::uint32_t> stepOf;  // each option
  std::vector<Lifetime> lifetimes;    // of the items
  double subproblems = 0;             // about the most that the sweep can meet
  std::size_t parts = 0;              // that share no item, and have a choice to make
};

}  // namespace backtrack::cover::merging
