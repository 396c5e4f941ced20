#include "item_order.hpp"

#include <backtrack/csp/narrow_order.hpp>

#include "frontier.hpp"

namespace backtrack::cover::merging {

Items narrowOrder(const Reduced& matrix, double effort, LimitChecker& checker) {
  csp::ordering::Hypergraph options{.primary = matrix.primary, .starts = matrix.starts};
  for (std::uint32_t item = 0; item < matrix.items(); ++item)
    options.weights.push_back(matrix.weight(item));
  for (const Entry entry : matrix.entries) options.members.push_back(entry.item);
  const auto subproblems = [&](const Items& order) { return Frontier(matrix, order).subproblems; };
  return csp::ordering::narrowOrder(options, subproblems, effort, checker);
}

}  // namespace backtrack::cover::merging
