#include "instance.hpp"

#include <backtrack/csp/solve.hpp>

#include "builtins.hpp"
#include "overflow.hpp"

namespace backtrack::flatzinc {
namespace {

/// Gives a refusal of the model's the line and the name of its cause.
void withErrorLocation(std::size_t line, std::string_view name, const std::invocable auto& work) {
  try {
    work();
  } catch (const std::overflow_error& refusal) {
    throw Error(line, concat(name, ": ", refusal.what()));
  } catch (const std::logic_error& refusal) {
    throw Error(line, concat(name, ": ", refusal.what()));
  }
}

}  // namespace

/// Puts each item into the instance as it is read.
class Instance::Loader final : public Listener {
 public:
  explicit Loader(Instance& instance) : instance_(instance), variables_(instance.model_) {}

  Term addVariable(bool isBoolean, const std::optional<Term>& domain, bool isIntroduced) override {
    const Term term = variables_.add(isBoolean, domain, isIntroduced);
    const Variable& x = variables_[term];
    if (x.max > edge) instance_.clippedAbove_.emplace_back(x.var);
    if (x.min < -edge) instance_.clippedBelow_.emplace_back(x.var);
    return term;
  }

  void addConstraint(const Constraint& constraint) override {
    for (const Term& argument : constraint.arguments) {
      for (const Term& item : scalarsOf(argument)) {
        if (isVariable(item)) ++variables_[item].occurrences;
      }
    }
    withErrorLocation(constraint.line, constraint.name, [&] {
      const Arguments arguments(constraint, variables_);
      const csp::Condition rule = conditionOf(constraint, arguments);
      const auto overflow =
          instance_.hasClipped() ? overflowOf(constraint, arguments) : std::nullopt;
      if (!overflow) return instance_.model_.require(rule);
      heldBack_.push_back({rule, *overflow, constraint.line, std::string(constraint.name)});
    });
  }

  void addOutput(std::string_view name, const Term& value,
                 std::span<const Term> indexSets) override {
    instance_.output_.add(name, value, indexSets, variables_);
  }

  void finish(const SolveItem& item) override {
    requireHeldBack();
    instance_.goal_ = item.goal;
    instance_.objective_ = variables_.number(item.objective);
    withErrorLocation(item.line, "the objective", [&] {
      if (item.goal == Goal::minimize) instance_.model_.minimize(instance_.objective_);
      if (item.goal == Goal::maximize) instance_.model_.maximize(instance_.objective_);
    });
    instance_.plan_ = planOf(item, variables_, instance_.warnings_);
    instance_.hasNumberNearEdge_ = instance_.hasClipped() && variables_.hasNumberNearEdge();
    instance_.projection_ = std::move(variables_).projection();
    auto& relaxed = instance_.plan_.neighbourhood.variables;
    if (relaxed.items().empty() && item.goal != Goal::satisfy) relaxed = instance_.projection_;
  }

 private:
  /// A constraint that may overflow. It waits until all the others are in both models.
  struct HeldBack {
    csp::Condition rule;
    Overflow overflow;
    std::size_t line;
    std::string name;
  };

  void requireHeldBack() {
    if (heldBack_.empty()) return;
    csp::Model& overflowing = instance_.overflowing_.emplace(instance_.model_);
    std::vector<csp::Condition> starts;
    for (const HeldBack& held : heldBack_) {
      withErrorLocation(held.line, held.name, [&] {
        instance_.model_.require(held.rule);
        overflowing.require(held.overflow.relaxed);
      });
      starts.push_back(held.overflow.startsHere);
    }
    overflowing.require(csp::anyOf(starts));
  }

  Instance& instance_;
  Variables variables_;
  std::vector<HeldBack> heldBack_;
};

Instance::Instance(Source source) {
  Loader loader(*this);
  read(std::move(source), loader);
}

bool Instance::isNearEdge(const csp::Solution& solution) const {
  const auto valueOf = [&](const csp::Expr& x) { return solution[x]; };
  const auto isHigh = [](std::int64_t value) { return value > nearEdge; };
  const auto isLow = [](std::int64_t value) { return value < -nearEdge; };
  return std::ranges::any_of(clippedAbove_, isHigh, valueOf) ||
         std::ranges::any_of(clippedBelow_, isLow, valueOf);
}

/// A variable may be at the edge just because nothing keeps it away.
bool Instance::isReachedAwayFromEdge(std::int64_t objective, const Limits& limits) const {
  csp::Model model = model_;
  model.require(objective_ == objective);
  for (const csp::Expr& x : clippedAbove_) model.require(x <= nearEdge);
  for (const csp::Expr& x : clippedBelow_) model.require(x >= -nearEdge);
  return csp::solve(model, limits).value.has_value();
}

bool Instance::isConclusive(std::optional<std::int64_t> objective, bool foundNearEdge,
                            const Limits& limits) const {
  if (hasNumberNearEdge_) return false;
  if (foundNearEdge && !(objective && isReachedAwayFromEdge(*objective, limits))) return false;
  if (!overflowing_) return true;
  csp::Model model = *overflowing_;
  if (objective)
    model.require(goal_ == Goal::minimize ? objective_ < *objective : objective_ > *objective);
  const auto found = csp::solve(model, limits);
  return !found.value && found.status == Status::exhausted;
}

}  // namespace backtrack::flatzinc
