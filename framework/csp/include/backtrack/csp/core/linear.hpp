#pragma once

#include <backtrack/csp/core/atom.hpp>
#include <vector>

namespace backtrack::csp::core {

/// A constant, plus weighted variables, plus weighted atoms that count as 0 or 1.
struct Linear {
  template <class T>
  struct Term {
    T of;
    Wide weight;
  };

  Linear() = default;
  explicit Linear(View x) { add(x, 1); }
  explicit Linear(const Atom& atom) : conditions{{atom, 1}} {}

  void add(View x, Wide weight) {
    numbers.push_back({x.var, x.negated ? -weight : weight});
    constant += weight * x.offset;
  }
  void add(const Linear& other, Wide weight) {
    for (const auto& term : other.numbers) numbers.push_back({term.of, weight * term.weight});
    for (const auto& term : other.conditions) conditions.push_back({term.of, weight * term.weight});
    constant += weight * other.constant;
  }
  std::size_t size() const { return numbers.size() + conditions.size(); }

  std::vector<Term<VarId>> numbers;
  std::vector<Term<Atom>> conditions;
  Wide constant = 0;
};

/// `sum relation 0`, wherever `when` holds.
struct Row {
  Linear sum;
  Atom when;
  Relation relation;
  Index origin;  ///< The user's rule that it comes from.
};

/// `left - right`.
inline Linear difference(View left, View right) {
  Linear sum(left);
  sum.add(right, -1);
  return sum;
}

}  // namespace backtrack::csp::core
