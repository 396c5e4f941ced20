#pragma once

#include <backtrack/csp/core/enforced.hpp>
#include <backtrack/csp/core/linear.hpp>
#include <backtrack/csp/core/propagator.hpp>
#include <backtrack/csp/strength.hpp>
#include <functional>
#include <memory>

namespace backtrack::csp::core {

/// What a constraint adds its variables, clauses and propagators to, before the search.
///
/// A variable that it adds must be fixed by propagation once the operands are, since no search
/// branches on it.
class Builder : public Reader<Builder> {
 public:
  /// The strength of each `allDifferent` that names none.
  virtual Strength strength() const = 0;
  /// The search that learns names no tree, so a constraint may add whatever helps it.
  virtual bool isForLearning() const = 0;
  /// A long loop calls this now and then. Once a limit is reached, it throws.
  virtual void checkLimits() = 0;

  /// It is never empty: after a failure it is left as it was.
  virtual const ValueSet& domainOf(VarId x) const = 0;
  Value minOf(VarId x) const { return domainOf(x).min(); }
  Value maxOf(VarId x) const { return domainOf(x).max(); }
  bool has(VarId x, Value value) const { return domainOf(x).contains(value); }
  Value nextOf(VarId x, Value value) const { return domainOf(x).next(value); }
  Word sizeOf(VarId x) const { return domainOf(x).countWithin(minOf(x), maxOf(x)); }
  bool isBoolean(VarId x) const { return width(minOf(x), maxOf(x)) == 1; }

  virtual View addVariable(Value min, Value max) = 0;
  Atom addBoolean() { return addVariable(0, 1).atLeast(1); }
  /// A view that equals the sum, with a new variable if need be.
  virtual View viewOf(Linear sum) = 0;

  /// The same, if that needs no new variable.
  virtual std::optional<View> asView(Linear sum) const = 0;

  virtual void impose(const Atom& atom) = 0;
  virtual void restrict(View x, std::vector<Value> values) = 0;
  virtual void addClause(std::vector<Atom> atoms) = 0;
  /// Requires `sum relation 0` wherever `when` holds.
  virtual void addLinear(Linear sum, Relation relation, const Atom& when) = 0;

  /// Tells presolve that these take different values. It does not require that.
  virtual void noteDifferent(std::span<const View> operands) = 0;

  /// Tells the search that learns that an activity starts at this time. If atoms order it against
  /// all that it could meet, the search branches on those.
  virtual void noteStart(View start, bool isOrdered) = 0;

  /// Gives the rows that a variable is in.
  using RowsOf = std::function<std::vector<const Row*>(VarId)>;
  /// For the search that learns: calls `add` once all the rules are in, so that a constraint can
  /// prune together with a sum.
  virtual void afterAllRules(std::function<void(Builder&, const RowsOf&)> add) = 0;

  virtual void addPropagator(std::unique_ptr<Propagator> propagator) = 0;
  template <std::derived_from<Propagator> P, class... Arguments>
  void add(Arguments&&... arguments) {
    addPropagator(std::make_unique<P>(std::forward<Arguments>(arguments)...));
  }

  /// The same for one that runs only where an atom holds.
  template <std::derived_from<Propagator> P, class... Arguments>
  void addWhen(const Atom& when, Arguments&&... arguments) {
    if (holds(when)) return add<P>(std::forward<Arguments>(arguments)...);
    add<Enforced>(std::make_unique<P>(std::forward<Arguments>(arguments)...), when);
  }

 protected:
  ~Builder() = default;
};

}  // namespace backtrack::csp::core
