#include <backtrack/csp/constraints.hpp>
#include <backtrack/csp/core.hpp>
#include <climits>
#include <functional>

namespace backtrack::csp::core {
namespace {

using Predicate = std::function<bool(std::span<const int>)>;

/// A predicate holds. Once few combinations of values are left, it tries them and keeps the values
/// that are in some that passes.
class SatisfiesPropagator final : public Propagator {
 public:
  static constexpr Word mostCombinations = 1024;

  SatisfiesPropagator(std::vector<View> arguments, Predicate predicate)
      : views_(std::move(arguments)), predicate_(std::move(predicate)) {
    for (const View x : views_) variables_.push_back(x.var);
    std::ranges::sort(variables_);
    variables_.erase(std::ranges::unique(variables_).begin(), variables_.end());
    for (const View x : views_) {
      places_.push_back(
          static_cast<Index>(std::ranges::lower_bound(variables_, x.var) - variables_.begin()));
    }
  }

  Schedule install(Installer& installer) override {
    Store& store = installer.store();
    Word values = 0;
    for (const VarId x : variables_) {
      installer.wakeOn(View{x});
      values += std::min(store.sizeOf(x), mostCombinations);
    }
    wheels_ = store.addScratch<Wheel>(variables_.size());
    candidates_ =
        store.addScratch<Candidate>(std::min(values, mostCombinations + variables_.size()));
    arguments_ = store.addScratch<int>(places_.size());
    return {Priority::last, 4 * values};
  }

  Outcome propagate(Store& store) const override {
    Word combinations = 1;
    for (const VarId x : variables_) {
      combinations *= std::min(store.sizeOf(x), mostCombinations + 1);
      if (combinations > mostCombinations) return Outcome::fixpoint;
    }
    const std::span wheels(store.scratch<Wheel>(wheels_), variables_.size());
    auto* const candidates = store.scratch<Candidate>(candidates_);
    Index end = 0;
    for (std::size_t index = 0; index < wheels.size(); ++index) {
      const Index first = end;
      store.forEachValue({variables_[index]}, [&](Value value) {
        candidates[end++] = {value, false};
      });
      wheels[index] = {first, end, first};
    }

    const std::span arguments(store.scratch<int>(arguments_), places_.size());
    const auto isSupported = [&](const Wheel& wheel) { return candidates[wheel.at].supported; };
    for (Word tried = 0; tried < combinations; ++tried, turn(wheels)) {
      if (std::ranges::all_of(wheels, isSupported)) continue;
      // The predicate may be slow. With one combination left, the answer is needed all the same.
      if (store.isOutOfTime() && combinations > 1) return Outcome::narrowed;
      for (std::size_t index = 0; index < places_.size(); ++index) {
        const Value value = candidates[wheels[places_[index]].at].value;
        arguments[index] = static_cast<int>(views_[index].fromVar(value));
      }
      if (!predicate_(arguments)) continue;
      for (const Wheel& wheel : wheels) candidates[wheel.at].supported = true;
    }

    Index open = 0;
    for (std::size_t index = 0; index < wheels.size(); ++index) {
      for (const auto [value, supported] :
           std::span(candidates + wheels[index].first, candidates + wheels[index].end)) {
        if (!supported && !store.remove(variables_[index], value, 0)) return Outcome::failed;
      }
      open += store.isFixed({variables_[index]}) ? 0 : 1;
    }
    return open <= 1 ? Outcome::entailed : Outcome::fixpoint;
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    for (const VarId x : variables_) {
      if (x != inference.fact.var) past.addDomain({x}, facts);
    }
  }

 private:
  struct Candidate {
    Value value;
    bool supported;
  };

  /// One variable's candidates, turned like a wheel of an odometer.
  struct Wheel {
    Index first;
    Index end;
    Index at;
  };

  static void turn(std::span<Wheel> wheels) {
    for (Wheel& wheel : wheels) {
      if (++wheel.at < wheel.end) return;
      wheel.at = wheel.first;
    }
  }

  std::vector<View> views_;
  std::vector<VarId> variables_;
  std::vector<Index> places_;  // of each argument in `variables_`
  Predicate predicate_;
  Index wheels_ = 0;
  Index candidates_ = 0;
  Index arguments_ = 0;
};

class Satisfies final : public Constraint {
 public:
  explicit Satisfies(Predicate predicate)
      : predicate_(std::make_shared<const Predicate>(std::move(predicate))) {}

  std::string_view name() const override { return "satisfies"; }

  std::string fault(std::span<const Bounds> operands) const override {
    const auto isWide = [](const Bounds& x) { return x.min < INT_MIN || x.max > INT_MAX; };
    if (std::ranges::any_of(operands, isWide)) return "satisfies takes no wide variables";
    return *predicate_ ? "" : "satisfies was given an empty function";
  }

  bool holds(std::span<const Value> operands) const override {
    return (*predicate_)(std::vector<int>(operands.begin(), operands.end()));
  }

  void post(Builder& builder, Operands operands) const override {
    builder.impose(reify(builder, std::move(operands)));
  }

  /// The truth value is one more argument.
  Atom reify(Builder& builder, Operands operands) const override {
    const View truth = operands.numbers.emplace_back(builder.addVariable(0, 1));
    builder.add<SatisfiesPropagator>(
        std::move(operands.numbers), [predicate = predicate_](std::span<const int> values) {
          return (*predicate)(values.first(values.size() - 1)) == (values.back() == 1);
        });
    return truth.atLeast(1);
  }

 private:
  std::shared_ptr<const Predicate> predicate_;
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition satisfies(const List<Var>& variables, core::Predicate predicate) {
  return core::conditionOf(std::make_shared<core::Satisfies>(std::move(predicate)),
                           variables.items());
}

}  // namespace backtrack::csp
