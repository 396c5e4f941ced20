#pragma once

#include <algorithm>
#include <backtrack/detail/schedule/children.hpp>
#include <map>
#include <vector>

namespace backtrack::detail {

/// The share of a tree that the intervals hold, if each node divided its own equally among its
/// children.
inline double shareOfTree(const scheduling::Tree& tree, const std::vector<Interval>& intervals,
                          LimitChecker& checker) {
  constexpr std::size_t widest = 1024;
  constexpr std::size_t deepest = 2000;
  constexpr double finest = 1e-9;

  const auto search = tree.walk();
  std::map<Path, std::vector<std::uint64_t>> known;
  const auto shareBefore = [&](const Path& path) {
    if (path >= endOfTree()) return 1.0;
    double before = 0;
    double weight = 1;
    for (Path node; node.size() < std::min(path.size(), deepest) && weight > finest;) {
      auto [entry, isNew] = known.try_emplace(node);
      if (isNew) entry->second = childrenOf(*search, node, widest, checker);
      const auto& children = entry->second;
      if (children.empty()) return before + weight;

      node.push_back(path[node.size()]);
      const auto child = std::lower_bound(children.begin(), children.end(), node.back());
      weight /= static_cast<double>(children.size());
      before += weight * static_cast<double>(child - children.begin());
      if (child == children.end() || *child != node.back()) break;
    }
    return before;
  };

  double share = 0;
  for (const auto& interval : intervals) {
    share += shareBefore(interval.to) - shareBefore(interval.from);
  }
  return share;
}

}  // namespace backtrack::detail
