#pragma once

#include <backtrack/csp/core/builder.hpp>
#include <deque>
#include <optional>

#include "core/propagation.hpp"
#include "presolve/common_expressions.hpp"
#include "translation/glossary.hpp"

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
  Glossary* glossary = nullptr;  // to fill in, if the search has an observer
};

/// Thrown when a limit is reached while a model is translated.
struct Interruption {
  Status status;
};

/// A model without nesting: variables, and then clauses, rows and propagators on them. Each of
/// those knows the user's rule that it comes from. A constraint on one variable just narrows its
/// domain, which is why the domains are laid out last.
///
/// For the search that learns, the rows wait for presolve. The plain search gives each its
/// propagator at once, by the domains of that moment, since its stored trees depend on that choice.
class FlatModel final : public Builder {
 public:
  static constexpr Index noOrigin = ~Index{0};

  explicit FlatModel(TranslationOptions options);
  /// A model that adds to what a search has. That is at its root.
  explicit FlatModel(const TrailedStore& store);

  /// One of the user's variables. They come before all others.
  View declare(const ValueSet& values);
  /// Takes back the last of them, which nothing may mention.
  void undeclare();

  /// What follows comes from this constraint of the user's.
  void setOrigin(Index origin) { origin_ = origin; }
  Index origin() const { return origin_; }
  /// Notes that it uses what was made for an earlier one. A deduction may then be due to either.
  void shareWith(Index origin) { sharings_.emplace_back(origin, origin_); }
  const std::vector<std::pair<Index, Index>>& sharings() const { return sharings_; }
  /// It grows with all that is added, narrowed or shared.
  std::size_t size() const;

  Strength strength() const override { return options_.strength; }
  bool isForLearning() const override { return options_.forLearning; }
  void checkLimits() override;
  void watchLimits(LimitChecker* checker) { checker_ = checker; }
  std::size_t variables() const { return domains_.size(); }
  const ValueSet& domainOf(VarId x) const override { return domains_[x]; }

  View addVariable(Value min, Value max) override;
  View viewOf(Linear sum) override;
  std::optional<View> asView(Linear sum) const override;
  void afterAllRules(std::function<void(Builder&, const RowsOf&)> add) override;
  void impose(const Atom& atom) override;
  void restrict(View x, std::vector<Value> values) override;
  void addClause(std::vector<Atom> atoms) override;
  void addLinear(Linear sum, Relation relation, const Atom& when) override;
  void addPropagator(std::unique_ptr<Propagator> propagator) override;
  void noteDifferent(std::span<const View> operands) override;

  void noteStart(View start, bool isOrdered) override;
  const std::vector<VarId>& starts() const { return starts_; }
  const std::vector<VarId>& unorderedStarts() const { return unorderedStarts_; }

  /// A sum that equals what is to be made least. Presolve splits its terms as far as it can.
  void setObjective(Linear terms) { objective_ = std::move(terms); }
  const Linear& objectiveTerms() const { return objective_; }

  void restrict(View x, const ValueSet& values);
  void addAtMostOne(std::vector<Atom> atoms);
  /// Keeps the row for presolve, or gives false if it is due for its propagator.
  bool postpone(Linear& sum, Relation relation, const Atom& when);
  /// Null for the plain search.
  CommonExpressions* common() { return options_.forLearning ? &common_ : nullptr; }

  /// Null unless the search has an observer.
  Glossary* glossary() const { return options_.glossary; }

  const std::vector<Restriction>& restrictions() const { return restrictions_; }

  /// Hands over all that was added since the last call, and propagates it. The search is at its
  /// root, and has been given nothing else. After the last call the model is left empty.
  Propagation::Result moveInto(Propagation& propagation, bool isLast = true);

 private:
  /// Only a model that has been handed over is copied, and that has none.
  struct Pending {
    Pending() = default;
    Pending(const Pending& /*other*/) {}

    std::vector<std::unique_ptr<Propagator>> list;
    std::vector<Index> origins;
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
  void presolve();
  void addWhatWaited();
  void installClauses(Network& network, Propagation& propagation);

  TranslationOptions options_;
  std::vector<ValueSet> domains_;  // after a failure they are left as they were, and never empty
  std::size_t declared_ = 0;
  std::size_t installed_ = 1;    // how many of the variables the search has
  std::vector<VarId> narrowed_;  // those of them that have lost values since
  Pending propagators_;
  std::vector<Atom> clauseAtoms_;
  std::vector<Clause> clauses_;
  std::vector<std::vector<Atom>> atMostOnes_;
  std::deque<Row> rows_;
  std::vector<std::pair<std::function<void(Builder&, const RowsOf&)>, Index>>
      waiting_;  // with origins
  Linear objective_;
  std::vector<VarId> starts_;
  std::vector<VarId> unorderedStarts_;
  bool isLowering_ = false;
  std::vector<std::vector<VarId>> differents_;  // groups of variables that take different values
  CommonExpressions common_;
  std::vector<Restriction> restrictions_;
  std::vector<std::pair<Index, Index>> sharings_;
  Index origin_ = noOrigin;
  std::optional<Index> failure_;
  LimitChecker* checker_ = nullptr;
};

}  // namespace backtrack::csp::detail
