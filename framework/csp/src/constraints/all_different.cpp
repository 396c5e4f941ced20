#include "constraints/all_different.hpp"

#include <backtrack/csp/constraints.hpp>

#include "constraints/all_different_bounds.hpp"
#include "constraints/all_different_domain.hpp"
#include "constraints/all_different_value.hpp"
#include "constraints/throttled.hpp"

namespace backtrack::csp::core {
namespace {

/// With no value to spare, each value has a taker. Clauses say so, and are cheap to learn from.
void addPermutationClauses(Builder& builder, const std::vector<View>& operands, const Atom& when) {
  constexpr std::size_t longest = 256;
  if (operands.size() > longest) return;
  std::vector<Value> values;
  for (const View x : operands) {
    if (builder.sizeOf(x.var) > operands.size()) return;
    builder.forEachValue(x, [&](Value value) { values.push_back(value); });
  }
  const ValueSet all(std::move(values));
  if (all.countWithin(all.min(), all.max()) != operands.size()) return;
  for (const auto [first, last] : all.runs()) {
    for (Value value = first; value <= last; ++value) {
      std::vector<Atom> takers{!when};
      for (const View x : operands) takers.push_back(x.equals(value));
      builder.addClause(std::move(takers));
    }
  }
}

class AllDifferent final : public ConditionalConstraint {
 public:
  explicit AllDifferent(std::optional<Strength> strength) : strength_(strength) {}

  std::string_view name() const override { return "allDifferent"; }

  bool holds(std::span<const Value> operands) const override {
    std::vector<Value> sorted(operands.begin(), operands.end());
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end();
  }

  void postWhen(Builder& builder, const Operands& operands, const Atom& when) const override {
    postAllDifferent(builder, operands.numbers, strength_.value_or(builder.strength()), when);
  }

  std::optional<Condition> decompose(Builder& builder,
                                     const std::vector<Expr>& operands) const override {
    std::vector<Condition> parts;
    for (auto first = operands.begin(); first != operands.end(); ++first) {
      builder.checkLimits();
      for (auto second = operands.begin(); second != first; ++second)
        parts.push_back(*first != *second);
    }
    return allOf(std::move(parts));
  }

  std::optional<std::vector<Value>> parameters() const override {
    return std::vector{strength_ ? static_cast<Value>(*strength_) : -1};
  }

 private:
  std::optional<Strength> strength_;
};

}  // namespace

void postAllDifferent(Builder& builder, const std::vector<View>& operands, Strength strength,
                      const Atom& when) {
  std::vector<View> sorted = operands;
  std::ranges::sort(sorted, {}, [](View x) { return std::pair(x.var, x.offset); });
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return builder.impose(!when);
  if (operands.size() < 2) return;
  builder.addWhen<AllDifferentValue>(when, operands);
  if (strength == Strength::bounds) builder.addWhen<AllDifferentBounds>(when, operands);
  if (strength == Strength::domain) builder.addWhen<AllDifferentDomain>(when, operands);
  if (!builder.isForLearning() || operands.size() == 2) return;

  if (when == always) builder.noteDifferent(operands);
  addPermutationClauses(builder, operands, when);
  // Among three operands, one decision finds what these would.
  if (operands.size() == 3 || strength != Strength::value) return;
  builder.addWhen<Throttled<AllDifferentBounds>>(when, AllDifferentBounds(operands));
  constexpr std::size_t longestMatched = 128;
  if (operands.size() <= longestMatched)
    builder.addWhen<Throttled<AllDifferentDomain>>(when, AllDifferentDomain(operands));
}

}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition allDifferent(const List<Expr>& operands, std::optional<Strength> strength) {
  static const auto usual = std::make_shared<core::AllDifferent>(std::nullopt);
  return core::conditionOf(strength ? std::make_shared<core::AllDifferent>(strength) : usual,
                           operands);
}

}  // namespace backtrack::csp
