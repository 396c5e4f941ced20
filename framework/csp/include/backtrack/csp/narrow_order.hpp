#pragma once

// Counting by equal subproblems takes items in a fixed order. It is quick if, at any moment, few of
// the items to come share a group with one that has been taken. Exact cover uses this too.

#include <backtrack/limit_checker.hpp>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace backtrack::csp::ordering {

using Items = std::vector<std::uint32_t>;

/// Items, and groups of them that bear on each other.
struct Hypergraph {
  std::vector<bool> primary{};  ///< Only these items are put in order.
  std::vector<int> weights{};   ///< How many bits it takes to tell the states of an item apart.
  Items members{};              ///< Of all the groups, end to end.
  std::vector<std::size_t> starts{0};

  std::size_t items() const { return primary.size(); }
  std::size_t groups() const { return starts.size() - 1; }
  std::span<const std::uint32_t> group(std::size_t index) const {
    return std::span(members).subspan(starts[index], starts[index + 1] - starts[index]);
  }
};

/// About how many subproblems an order leads to.
using Appraise = std::function<double(const Items& order)>;

/// The primary items, in the best order among a few candidates. It tries more of them for more
/// `effort`, which is in subproblems. The order is of no use if the checker says to stop.
Items narrowOrder(const Hypergraph& matrix, const Appraise& appraise, double effort,
                  LimitChecker& checker);

}  // namespace backtrack::csp::ordering
