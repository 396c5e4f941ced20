#pragma once

namespace backtrack::csp {

/// How much `allDifferent` deduces. Each strength includes those before it.
enum class Strength {
  value,   ///< A value that one operand has taken is removed from the others.
  bounds,  ///< Where k operands lie within an interval of k values, the others' bounds leave it.
  domain,  ///< Every value that is left is part of some assignment of different values.
};

}  // namespace backtrack::csp
