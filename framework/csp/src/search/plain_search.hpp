#pragma once

#include <memory>

#include "core/propagation.hpp"
#include "search/brancher.hpp"
#include "statement/statement.hpp"

namespace backtrack::csp::detail {

struct Replay;

/// What a Problem holds.
struct PlainSearch {
  /// One node of the current path.
  struct Visit {
    Atom choice;  // that led to it
    Atom next;    // the first branch from here, or `never` at a leaf
    bool isSolution;

    bool isDead() const { return next == never && !isSolution; }
  };

  /// Made when the search is first asked why, and not copied with it.
  struct LazyReplay {
    LazyReplay() = default;
    LazyReplay(const LazyReplay& /*other*/) {}

    std::shared_ptr<Replay> replay;
  };

  std::shared_ptr<const Statement> statement;
  std::shared_ptr<const Strategy> strategy;
  Propagation propagation;
  Brancher brancher;
  Solution solution;
  Stack<Visit> path{};
  LazyReplay lazy{};
};

}  // namespace backtrack::csp::detail
