// A user's class or function, as a Constraint.

#include <backtrack/csp/propagator.hpp>
#include <backtrack/printing.hpp>

#include "statement/family.hpp"
#include "translation/flat_model.hpp"

namespace backtrack::csp {
namespace detail {

Positions::Positions(const std::vector<Var>& variables)
    : shift_(std::countl_zero(Word{4 * variables.size() + 1})),
      slots_((std::size_t{1} << (64 - shift_)) + variables.size() + 1) {
  for (Index position = 0; position < variables.size(); ++position) {
    std::size_t place = homeOf(variables[position].key());
    while (slots_[place].key != 0) ++place;
    slots_[place] = {variables[position].key(), position};
  }
}

void Positions::refuse(std::uint64_t key) {
  const auto family = Family::find(key);
  throw ModelError(printing::concat("a propagator used the variable ",
                                    family ? family->nameOf(Family::placeIn(key)) : "of no model",
                                    ", which is not in its list"),
                   {});
}

class FunctionPropagator final : public Propagator {
 public:
  /// What all the searches share.
  struct Rule {
    Positions positions;
    std::function<bool(Domains&)> function;
  };

  FunctionPropagator(std::vector<View> views, std::shared_ptr<const Rule> rule)
      : views_(std::move(views)), rule_(std::move(rule)) {}

  Schedule install(Installer& installer) override {
    for (const View x : views_) installer.wakeOn(x);
    return {Priority::second, 2 * views_.size()};
  }

  Outcome propagate(Store& store) const override {
    return unlessFailed(run(*rule_, store, views_), Outcome::narrowed);
  }

  static bool run(const Rule& rule, Store& store, std::span<const View> views) {
    Domains domains(store, rule.positions, views);
    const bool holds = rule.function(domains);
    return domains.isAlive_ && (holds || store.fail());
  }

 private:
  std::vector<View> views_;
  std::shared_ptr<const Rule> rule_;
};

namespace {

class ClassConstraint : public ConditionalConstraint {
 public:
  explicit ClassConstraint(MakePropagator make) : make_(std::move(make)) {}

  std::string_view name() const override { return "propagator"; }

  /// It runs the propagator in a model of fixed variables.
  bool holds(std::span<const Value> operands) const override {
    FlatModel model(TranslationOptions{});
    std::vector<View> views;
    for (const Value value : operands) views.push_back(model.addVariable(value, value));
    post(model, {.numbers = std::move(views)});
    Propagation propagation;
    return model.moveInto(propagation) == Propagation::Result::fixpoint;
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    builder.add<Enforced>(make_(operands.numbers), when, operands.numbers);
  }

 private:
  MakePropagator make_;
};

class FunctionConstraint final : public ClassConstraint {
 public:
  explicit FunctionConstraint(const std::shared_ptr<const FunctionPropagator::Rule>& rule)
      : ClassConstraint([rule](std::vector<View> views) {
          return std::make_unique<FunctionPropagator>(std::move(views), rule);
        }),
        rule_(rule) {}

  std::string fault(std::span<const Bounds> /*operands*/) const override {
    return rule_->function ? "" : "propagator was given an empty function";
  }

  /// A function has no state, so constants will do for its variables.
  bool holds(std::span<const Value> operands) const override {
    thread_local TrailedStore store;
    std::vector<View> views;
    views.reserve(operands.size());
    for (const Value value : operands) views.push_back({zero, false, value});
    return FunctionPropagator::run(*rule_, store, views);
  }

 private:
  std::shared_ptr<const FunctionPropagator::Rule> rule_;
};

}  // namespace
}  // namespace detail

void Domains::refuseReason(const Fact& reason) {
  throw ModelError(
      printing::concat("a propagator gave the reason ", reason, ", which does not hold"), {});
}

Condition propagator(const List<Var>& variables, std::function<bool(Domains&)> function) {
  using Rule = detail::FunctionPropagator::Rule;
  const auto rule =
      std::make_shared<const Rule>(Rule{detail::Positions(variables.items()), std::move(function)});
  return core::conditionOf(std::make_shared<detail::FunctionConstraint>(rule), variables.items());
}

Condition core::conditionOf(MakePropagator make, const List<Var>& variables) {
  return conditionOf(std::make_shared<detail::ClassConstraint>(std::move(make)), variables.items());
}

}  // namespace backtrack::csp
