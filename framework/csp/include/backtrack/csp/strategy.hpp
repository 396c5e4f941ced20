#pragma once

#include <backtrack/csp/constraints.hpp>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// Which open variable to branch on. A tie goes to the one listed first.
enum class VariableOrder {
  input,
  fewestValues,
  mostValues,
  smallest,         ///< The one with the least value.
  largest,          ///< The one with the greatest value.
  largestRegret,    ///< The one whose two least values are furthest apart.
  failureWeighted,  ///< The fewest values for each failure. It needs history, so only `solve`.
  impact,           ///< The one whose choices have narrowed the most. Likewise only for `solve`.
};

/// What the first branch tries. The second is its negation.
enum class ValueOrder {
  least,
  most,
  median,       ///< Of an even number of values, the lower of the middle two.
  middle,       ///< The value nearest to the mean of the bounds, or the lower of two.
  split,        ///< The lower half of the range.
  splitUpper,   ///< The upper half of the range.
  random,       ///< From the strategy's seed, the variable and its domain.
  splitRandom,  ///< One half of the range, drawn likewise.
  // These remove the value first, and try it last.
  excludeLeast,
  excludeMost,
  excludeMedian,
  excludeRandom,
};

/// Variables that are all fixed before those of the next phase.
struct Phase {
  std::vector<Var> variables{};
  VariableOrder order = VariableOrder::fewestValues;
  ValueOrder values = ValueOrder::least;
};

/// How to search. With a model it names one tree, in every release.
struct Strategy {
  std::vector<Phase> phases{};
  /// These two are for the variables in no phase, which come last, as they were made.
  VariableOrder order = VariableOrder::fewestValues;
  ValueOrder values = ValueOrder::least;
  Strength strength = Strength::value;  ///< Of each `allDifferent` that names none.
  std::uint64_t seed = 0;               ///< For ValueOrder::random.
};

}  // namespace backtrack::csp
