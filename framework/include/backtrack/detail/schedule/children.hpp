#pragma once

#include <backtrack/scheduling/tree.hpp>
#include <vector>

namespace backtrack::detail {

/// The indices of the safe choices of the node at `path`, at most `most` of them; none if that is
/// a leaf or no node. It drives the engine from child to child without going into any.
inline std::vector<std::uint64_t> childrenOf(Walker& search, const Path& path, std::size_t most,
                                             LimitChecker& checker) {
  stopWalkAt(checker.check());
  std::vector<std::uint64_t> children;
  Path next = path;
  next.push_back(0);
  while (children.size() < most) {
    Guide beforeEachNode(checker);
    search.seek(next);
    search.advance(beforeEachNode);
    const Path found = search.position();
    if (search.exhausted() || found.size() != next.size() ||
        !std::equal(path.begin(), path.end(), found.begin())) {
      break;
    }
    children.push_back(found.back());
    next.back() = found.back() + 1;
  }
  return children;
}

}  // namespace backtrack::detail
