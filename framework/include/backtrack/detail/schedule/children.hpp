#pragma once

#include <backtrack/detail/governor.hpp>
#include <backtrack/detail/search.hpp>
#include <vector>

namespace backtrack::detail {

/// The indices of the safe choices of the node at `path`, at most `most` of them; none if that is
/// a leaf or no node. It drives the engine from child to child without going into any.
template <Problem P>
std::vector<std::uint64_t> childrenOf(Search<P>& search, const Path& path, std::size_t most) {
  struct BeforeEachNode : NoBrake {
    static bool mayEnter(std::size_t /*depth*/, std::uint64_t /*index*/, const Stats& /*stats*/) {
      return false;
    }
    // A range of choices may be endless.
    static bool mayReject(std::size_t /*depth*/, std::uint64_t index) { return index < (1U << 20); }
  };

  std::vector<std::uint64_t> children;
  Path next = path;
  next.push_back(0);
  while (children.size() < most) {
    BeforeEachNode brake;
    NoObserver observer;
    search.seek(next);
    search.advance(brake, observer);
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
