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

/// Thrown when a limit is reached while a model is translated.
struct Interruption {
  Status status;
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
  void checkLimits() override;
  void watchLimits(LimitChecker* checker) { checker_ = checker; }
  const ValueSet& domainOf(VarId x) const override { return domains_[x]; }

  View addVariable(Value min, Value max) override;
  View viewOf(Linear sum) override;
  void impose(const Atom& atom) override;
  void restrict(View x, std::vector<Value> values) override;
  void addClause(std::vector<Atom> atoms) override;
  void addLinear(Linear sum, Relation relation, const Atom& when) override;
  void addPropagator(std::unique_ptr<Propagator> propagator) override;

  const std::vector<Restriction>& restrictions() const { return restrictions_; }

  /// Hands over all that was added since the last call, and propagates it. The search is at its
  /// root, and has been given nothing else. After the last call the model is left empty.
  Propagation::Result moveInto(Propagation& propagation, bool isLast = true);

 private:
  /// Only a model that has been handed over is copied, and that has none.
  struct Pending : std::vector<std::unique_ptr<Propagator>> {
    Pending() = default;
    Pending(const Pending& /*other*/) : vector() {}
    Pending(Pending&&) = default;
    Pending& operator=(Pending&&) = default;
  };

  struct Clause {
    std::size_t end;  // in `clauseAtoms_`
    Index origin;
  };

  void narrow(VarId x, const ValueSet& values, std::optional<Atom> fact);
  void fail() { failure_ = failure_.value_or(origin_); }
  void pollLimits();
  void noteNarrowing(VarId x, std::optional<Atom> fact);
  Propagation::Result narrowInstalled(Propagation& propagation);
  void installClauses(Network& network, Propagation& propagation);

  TranslationOptions options_;
  std::vector<ValueSet> domains_;  // after a failure they are left as they were, and never empty
  std::size_t declared_;
  std::size_t installed_ = 1;    // how many of the variables the search has
  std::vector<VarId> narrowed_;  // those of them that have lost values since
  Pending propagators_;
  std::vector<Index> propagatorOrigins_;
  std::vector<Atom> clauseAtoms_;
  std::vector<Clause> clauses_;
  std::vector<Restriction> restrictions_;
  Index origin_ = noOrigin;
  std::optional<Index> failure_;
  LimitChecker* checker_ = nullptr;
};

}  // namespace backtrack::csp::detail
