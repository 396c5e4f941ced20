#pragma once

#include <optional>

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Values that a constraint took from a domain before the search.
struct Restriction {
  VarId var;
  Index origin;
  std::optional<Atom> fact;  // if one says it all
};

/// Collects variables, clauses and propagators. A constraint on one variable just narrows its
/// domain, which is why the domains are laid out last.
class Builder : public Reader<Builder> {
 public:
  static constexpr Index noOrigin = ~Index{0};

  /// These become the variables from 1 on.
  explicit Builder(const std::vector<ValueSet>& declared);

  /// What follows comes from this constraint of the user's.
  void setOrigin(Index origin) { origin_ = origin; }

  Value minOf(VarId x) const { return domains_[x].min(); }
  Value maxOf(VarId x) const { return domains_[x].max(); }
  bool has(VarId x, Value value) const { return domains_[x].contains(value); }
  Value nextOf(VarId x, Value value) const { return domains_[x].next(value); }
  Word sizeOf(VarId x) const { return domains_[x].countWithin(minOf(x), maxOf(x)); }
  bool isBoolean(VarId x) const { return width(minOf(x), maxOf(x)) == 1; }

  View addVariable(Value min, Value max);
  Atom addBoolean() { return addVariable(0, 1).atLeast(1); }

  void impose(const Atom& atom);
  void restrict(View x, std::vector<Value> values);
  void addClause(std::vector<Atom> atoms);

  template <std::derived_from<Propagator> P, class... Arguments>
  void add(Arguments&&... arguments) {
    network_->entries.push_back(
        {std::make_unique<P>(std::forward<Arguments>(arguments)...), origin_});
  }

  const std::vector<Restriction>& restrictions() const { return restrictions_; }

  /// Nothing has been propagated yet.
  Propagation finish();

 private:
  struct Clause {
    std::size_t end;  // in `clauseAtoms_`
    Index origin;
  };

  void narrow(VarId x, const ValueSet& values, std::optional<Atom> fact);
  void fail() { failure_ = failure_.value_or(origin_); }
  void installClause(std::span<const Atom> atoms, Index origin, Store& store, Clauses& clauses);

  std::vector<ValueSet> domains_;  // after a failure they are left as they were, and never empty
  std::size_t declared_;
  std::shared_ptr<Network> network_ = std::make_shared<Network>();
  std::vector<Atom> clauseAtoms_;
  std::vector<Clause> clauses_;
  std::vector<Restriction> restrictions_;
  Index origin_ = noOrigin;
  std::optional<Index> failure_;
};

}  // namespace backtrack::csp::detail
