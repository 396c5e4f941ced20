// What a constraint does within another condition, if it has no better way.

#include <backtrack/csp/core.hpp>

namespace backtrack::csp::core {
namespace {

/// Once all the operands are fixed, it sets an atom to whether the constraint holds.
class Check final : public Propagator {
 public:
  Check(std::shared_ptr<const Constraint> constraint, std::vector<View> operands, const Atom& truth)
      : constraint_(std::move(constraint)), operands_(std::move(operands)), truth_(truth) {}

  Schedule install(Installer& installer) override {
    for (const View x : operands_) installer.wakeOn(x, Change::fixed);
    values_ = installer.store().addScratch<Value>(operands_.size());
    return {Priority::last, operands_.size()};
  }

  Outcome propagate(Store& store) const override {
    const std::span values(store.scratch<Value>(values_), operands_.size());
    for (std::size_t index = operands_.size(); index-- > 0;) {
      if (!store.isFixed(operands_[index])) return Outcome::fixpoint;
      values[index] = store.min(operands_[index]);
    }
    return unlessFailed(store.post(constraint_->holds(values) ? truth_ : !truth_, 0),
                        Outcome::entailed);
  }

  void explain(const Past& past, const Inference& /*inference*/, Facts& facts) const override {
    for (const View x : operands_) facts.push_back(x.equals(past.min(x)));
  }

 private:
  std::shared_ptr<const Constraint> constraint_;
  std::vector<View> operands_;
  Atom truth_;
  Index values_ = 0;
};

}  // namespace

Atom Constraint::reify(Builder& builder, Operands operands) const {
  std::vector<View> views;
  for (const Atom& atom : operands.conditions) views.push_back(builder.viewOf(Linear(atom)));
  std::ranges::move(operands.numbers, std::back_inserter(views));
  const Atom truth = builder.addBoolean();
  builder.add<Check>(shared_from_this(), std::move(views), truth);
  return truth;
}

}  // namespace backtrack::csp::core
