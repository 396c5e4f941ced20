#pragma once

#include <backtrack/limits.hpp>
#include <backtrack/problems/permutations/kinds.hpp>
#include <boost/multiprecision/cpp_int.hpp>
#include <vector>

namespace backtrack::permutations {

using BigCount = boost::multiprecision::cpp_int;

namespace detail {
Result<BigCount> countByFormula(const std::vector<std::size_t>& kinds, const Options& options,
                                const Limits& limits);
}

/// The number of solutions of `Permutations{items, options}`, of any size, without searching.
/// Of the limits it keeps the time and the stop token; the value counts only if it is `exhausted`.
template <class T>
Result<BigCount> exactCount(const std::vector<T>& items, const Options& options = {},
                            const Limits& limits = {}) {
  return detail::countByFormula(detail::kindsOf(items), options, limits);
}

}  // namespace backtrack::permutations
