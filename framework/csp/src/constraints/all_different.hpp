#pragma once

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {

void postAllDifferent(Builder& builder, const std::vector<View>& operands, Strength strength,
                      const Atom& when = always);

/// Holds each operand to the range from 0 to `count` - 1.
inline void confineToIndices(Builder& builder, const std::vector<View>& operands, Value count) {
  for (const View x : operands) {
    builder.impose(x.atLeast(0));
    builder.impose(x.atMost(count - 1));
  }
}

}  // namespace backtrack::csp::core
