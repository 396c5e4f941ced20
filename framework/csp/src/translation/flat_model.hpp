#pragma once

#include <backtrack/csp/core/builder.hpp>
#include <optional>

#include "core/propagation.hpp"

namespace backtrack::csp::detail {

/// Values that a constraint took from a domain before the search.
struct Restriction {
  VarId var;
  Index origin;
  std::optional<Atom> fact;  // if one says it all
};

struct TranslationOptions {
  Strength strength = Strength::value;
  bool forLearning = false;
};

/// Collects variables, clauses and propagators. A constraint on one variable just narrows its
/// domain, which is why the domains are laid out last.
class FlatModel final : public Builder {
 public:
  static constexpr Index noOrigin = ~Index{0};

  /// These become the variables from 1 on.
  FlatModel(const std::vector<ValueSet>& declared, TranslationOptions options);

  /// What follows comes from this constraint of the user's.
  void setOrigin(Index origin) { origin_ = origin; }

  Strength strength() const override { return options_.strength; }
  bool isForLearning() const override { return options_.forLearning; }
  void checkLimits() override {}
  const ValueSet& domainOf(VarId x) const override { return domains_[x]; }

  View addVariable(Value min, Value max) override;
  View viewOf(Linear sum) override;
  void impose(const Atom& atom) override;
  void restrict(View x, std::vector<Value> values) override;
  void addClause(std::vector<Atom> atoms) override;
  void addLinear(Linear sum, Relation relation, const Atom& when) override;
  void addPropagator(std::unique_ptr<Propagator> propagator) override {
    network_->entries.push_back({std::move(propagator), origin_});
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
  void installClause(std::span<const Atom> atoms, Index origin, TrailedStore& store,
                     Clauses& clauses);

  TranslationOptions options_;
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
