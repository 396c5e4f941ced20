#pragma once

#include <backtrack/detail/search.hpp>
#include <backtrack/limit_checker.hpp>
#include <vector>

namespace backtrack::detail {

/// Thrown to give up a walk over a tree at a limit.
struct WalkStopped {
  Status reason;
};

inline void stopWalkAt(Status status) {
  if (status != Status::unfinished) throw WalkStopped{status};
}

/// The indices of the safe choices of the node at `path`, at most `most` of them; none if that is
/// a leaf or no node. It drives the engine from child to child without going into any.
template <Problem P>
std::vector<std::uint64_t> childrenOf(Search<P>& search, const Path& path, std::size_t most,
                                      LimitChecker& checker) {
  struct BeforeEachNode : NoBrake {
    bool mayEnter(std::size_t /*depth*/, std::uint64_t /*index*/, const Stats& /*stats*/) const {
      stopWalkAt(limits.poll());
      return false;
    }
    // A range of choices may be endless.
    bool mayReject(std::size_t /*depth*/, std::uint64_t index) const {
      stopWalkAt(limits.poll());
      return index < (1U << 20);
    }
    LimitChecker& limits;
  };

  stopWalkAt(checker.check());
  std::vector<std::uint64_t> children;
  Path next = path;
  next.push_back(0);
  while (children.size() < most) {
    BeforeEachNode brake{{}, checker};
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
