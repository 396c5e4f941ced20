#pragma once

#include <backtrack/csp/core/atom.hpp>
#include <concepts>

namespace backtrack::csp::core {

/// Questions about views, for the present domains and for past ones alike. `Domains` answers them
/// for variables, with `minOf`, `maxOf`, `has`, `nextOf` and `windowOf`.
template <class Domains>
class Reader {
 public:
  Value min(View x) const {
    return x.negated ? x.offset - self().maxOf(x.var) : self().minOf(x.var) + x.offset;
  }
  Value max(View x) const {
    return x.negated ? x.offset - self().minOf(x.var) : self().maxOf(x.var) + x.offset;
  }
  bool isFixed(View x) const { return self().minOf(x.var) == self().maxOf(x.var); }
  bool contains(View x, Value value) const { return self().has(x.var, x.toVar(value)); }

  bool holds(const Atom& atom) const {
    if (atom.relation == Relation::notEqual) return !self().has(atom.var, atom.value);
    return holdsThroughout(atom, self().minOf(atom.var), self().maxOf(atom.var));
  }

  // The rest are for views that are not negated.

  /// Bit i says whether `from + i` is a value.
  Word window(View x, Value from) const { return self().windowOf(x.var, from - x.offset); }

  /// Asks of each value in rising order, until the answer is no. `ask` may remove values.
  template <std::predicate<Value> Ask>
  bool everyValue(View x, Ask ask) const {
    for (Value value = self().minOf(x.var); value <= self().maxOf(x.var); ++value) {
      value = self().nextOf(x.var, value);
      if (!ask(value + x.offset)) return false;
    }
    return true;
  }

  template <std::invocable<Value> Visit>
  void forEachValue(View x, Visit visit) const {
    everyValue(x, [&](Value value) {
      visit(value);
      return true;
    });
  }

 private:
  const Domains& self() const { return static_cast<const Domains&>(*this); }
};

template <class T>
concept ReadsDomains = std::derived_from<T, Reader<T>>;

}  // namespace backtrack::csp::core
