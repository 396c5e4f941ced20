#pragma once

// The global constraints. Each is a Condition, and prunes best where it is required outright.

#include <backtrack/csp/expression.hpp>
#include <backtrack/csp/strength.hpp>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace backtrack::csp {

/// Without a strength, it has that of the Strategy.
Condition allDifferent(const List<Expr>& operands, std::optional<Strength> strength = {});

/// The variables take the values of one of the rows.
Condition table(const List<Var>& variables, std::vector<std::vector<int>> rows);

/// The predicate holds for the variables' values. It must depend on those alone, and may be called
/// on several threads at once.
Condition satisfies(const List<Var>& variables,
                    std::function<bool(std::span<const int>)> predicate);

/// A deterministic finite automaton. It rejects a symbol for which it has no transition.
struct Automaton {
  struct Transition {
    int from;
    int symbol;
    int to;
  };

  int states = 1;  ///< They are numbered from 0.
  int start = 0;
  std::vector<Transition> transitions{};
  std::vector<int> accepting{};
};

/// The automaton accepts the sequence.
Condition regular(const List<Expr>& sequence, Automaton automaton);

/// `forward[i] == j` exactly when `backward[j] == i`, and every value is such an index.
Condition inverse(const List<Expr>& forward, const List<Expr>& backward);

/// Going from each node i to `next[i]` makes one tour of all the nodes, which count from 0.
Condition circuit(const List<Expr>& next);

}  // namespace backtrack::csp
