#pragma once

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Is told of a search's turning points, and reads the rest off its trail.
class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void beforeDecision(const Propagation& propagation) = 0;
  virtual void beforeConflict(const Propagation& propagation) = 0;
  /// The search has gone back. The clause is empty if it has learnt none.
  virtual void afterConflict(const Propagation& propagation, std::span<const Literal> clause) = 0;
  virtual void beforeRestart(const Propagation& propagation, Index level) = 0;
};

/// A copy of a search is not watched.
struct Watched {
  Watched() = default;
  Watched(const Watched& /*other*/) {}

  Watcher* by = nullptr;
};

}  // namespace backtrack::csp::detail
