#pragma once

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Is told of a search's turning points, and reads the rest off its trail.
class SearchObserver {
 public:
  virtual ~SearchObserver() = default;

  virtual void beforeDecision(const Propagation& propagation) = 0;
  virtual void beforeConflict(const Propagation& propagation) = 0;
  /// The search has gone back. The clause is empty if it has learnt none.
  virtual void afterConflict(const Propagation& propagation, std::span<const Literal> clause) = 0;
  virtual void beforeRestart(const Propagation& propagation, Index level) = 0;
};

/// A copy of a search has no observer.
struct ObserverSlot {
  ObserverSlot() = default;
  ObserverSlot(const ObserverSlot& /*other*/) {}

  SearchObserver* pointer = nullptr;
};

}  // namespace backtrack::csp::detail
