#include "constraints/all_different.hpp"

#include <backtrack/csp/constraints.hpp>

#include "constraints/all_different_bounds.hpp"
#include "constraints/all_different_domain.hpp"
#include "constraints/all_different_value.hpp"
#include "constraints/occasional.hpp"

namespace backtrack::csp::core {
namespace {

/// With no value to spare, each value has a taker. Clauses say so, and are cheap to learn from.
void addPermutationClauses(Builder& builder, const std::vector<View>& operands) {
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
      std::vector<Atom> takers;
      for (const View x : operands) takers.push_back(x.equals(value));
      builder.addClause(std::move(takers));
    }
  }
}

class AllDifferent final : public Constraint {
 public:
  explicit AllDifferent(std::optional<Strength> strength) : strength_(strength) {}

  std::string_view name() const override { return "allDifferent"; }

  bool holds(std::span<const Value> operands) const override {
    std::vector<Value> sorted(operands.begin(), operands.end());
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end();
  }

  void post(Builder& builder, std::vector<View> operands) const override {
    postAllDifferent(builder, std::move(operands), strength_.value_or(builder.strength()));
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

void postAllDifferent(Builder& builder, std::vector<View> operands, Strength strength) {
  std::vector<View> sorted = operands;
  std::ranges::sort(sorted, {}, [](View x) { return std::pair(x.var, x.offset); });
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return builder.impose(never);
  if (operands.size() < 2) return;

  builder.add<AllDifferentValue>(operands);
  if (strength == Strength::bounds) builder.add<AllDifferentBounds>(operands);
  if (strength == Strength::domain) builder.add<AllDifferentDomain>(operands);
  if (!builder.isForLearning() || operands.size() == 2) return;
  builder.noteDifferent(operands);
  addPermutationClauses(builder, operands);
  // Among three operands, one decision finds what these would.
  if (operands.size() == 3) return;
  if (strength == Strength::value)
    builder.add<Occasional<AllDifferentBounds>>(AllDifferentBounds(operands));
  constexpr std::size_t longestMatched = 128;
  if (strength == Strength::value && operands.size() <= longestMatched) {
    builder.add<Occasional<AllDifferentDomain>>(AllDifferentDomain(std::move(operands)));
  }
}

}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition allDifferent(const List<Expr>& operands, std::optional<Strength> strength) {
  static const auto usual = std::make_shared<core::AllDifferent>(std::nullopt);
  return core::conditionOf(strength ? std::make_shared<core::AllDifferent>(strength) : usual,
                           operands);
}

}  // namespace backtrack::csp
