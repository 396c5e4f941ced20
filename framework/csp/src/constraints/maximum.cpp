#include "constraints/maximum.hpp"

namespace backtrack::csp::core {
namespace {

/// `result == max(operands)`, on bounds. With negated views it is `min` and `abs` too.
class MaximumPropagator final : public Propagator {
 public:
  MaximumPropagator(std::vector<View> operands, View result)
      : operands_(std::move(operands)), result_(result) {}

  Schedule install(Installer& installer) override {
    for (const View x : operands_) installer.wakeOnBounds(x);
    installer.wakeOnBounds(result_);
    return {operands_.size() > 2 ? Priority::second : Priority::first, operands_.size()};
  }

  Outcome propagate(Store& store) const override {
    Value most = -valueLimit;
    for (Index index = 0; index < operands_.size(); ++index) {
      const View x = operands_[index];
      if (!store.post(result_.atLeast(store.min(x)), tagOf(Rule::reachesOperand, index)) ||
          !store.post(x.atMost(store.max(result_)), tagOf(Rule::belowResult, index))) {
        return Outcome::failed;
      }
      most = std::max(most, store.max(x));
    }
    if (!store.post(result_.atMost(most), tagOf(Rule::belowAll, 0))) return Outcome::failed;

    const Value least = store.min(result_);
    const auto reaches = [&](View x) { return store.max(x) >= least; };
    const auto support = std::ranges::find_if(operands_, reaches);
    if (support == operands_.end() || std::any_of(support + 1, operands_.end(), reaches)) {
      return Outcome::narrowed;
    }
    const auto index = static_cast<Index>(support - operands_.begin());
    return unlessFailed(store.post(support->atLeast(least), tagOf(Rule::onlySupport, index)),
                        Outcome::narrowed);
  }

  void explain(const Past& past, const Inference& inference, Facts& facts) const override {
    const View& x = operands_[inference.tag / rules];
    switch (static_cast<Rule>(inference.tag % rules)) {
      case Rule::reachesOperand:
        facts.push_back(x.atLeast(result_.fromVar(inference.needed)));
        break;
      case Rule::belowResult: facts.push_back(result_.atMost(x.fromVar(inference.needed))); break;
      case Rule::belowAll:
        for (const View& other : operands_) {
          facts.push_back(other.atMost(result_.fromVar(inference.needed)));
        }
        break;
      case Rule::onlySupport:
        facts.push_back(result_.atLeast(past.min(result_)));
        for (const View& other : operands_) {
          if (&other != &x) facts.push_back(other.atMost(past.min(result_) - 1));
        }
    }
  }

  std::optional<LinearRule> linearRule(const Store& store, Index tag) const override {
    const auto kind = static_cast<Rule>(tag % rules);
    if (kind == Rule::reachesOperand || kind == Rule::belowResult)
      return LinearRule{difference(operands_[tag / rules], result_)};
    // The result is at most one operand, once all the others are out of its reach.
    const Value least = store.min(result_);
    const View& last =
        *std::ranges::max_element(operands_, {}, [&](View x) { return store.max(x); });
    LinearRule rule{difference(result_, last), false, {result_.atLeast(least)}};
    for (const View& other : operands_) {
      if (&other == &last) continue;
      if (store.max(other) >= least) return std::nullopt;
      rule.conditions.push_back(other.atMost(least - 1));
    }
    return rule;
  }

  /// The greatest fixed operand, if the result could still be that.
  HasResidue addResidue(Store& store, Residue& residue) const override {
    Value greatest = store.min(result_) - 1;
    for (const View x : operands_) {
      if (store.isFixed(x)) greatest = std::max(greatest, store.min(x));
    }
    residue.add(greatest);
    residue.add(store.min(result_));
    return HasResidue::yes;
  }

 private:
  enum class Rule : Index { reachesOperand, belowResult, belowAll, onlySupport };
  static constexpr Index rules = 4;

  static Index tagOf(Rule rule, Index operand) {
    return rules * operand + static_cast<Index>(rule);
  }

  std::vector<View> operands_;
  View result_;
};

void postMaximum(Builder& builder, std::vector<View> operands, View result);

View maximumOf(Builder& builder, std::vector<View> operands) {
  Value least = -valueLimit;
  Value most = -valueLimit;
  for (const View x : operands) {
    least = std::max(least, builder.min(x));
    most = std::max(most, builder.max(x));
  }
  const View result = builder.addVariable(least, most);
  postMaximum(builder, std::move(operands), result);
  return result;
}

void postMaximum(Builder& builder, std::vector<View> operands, View result) {
  // In a tree, a change to one operand costs far less than a pass over all of them.
  constexpr std::ptrdiff_t fanOut = 64;
  while (std::ssize(operands) > fanOut) {
    std::vector<View> parts;
    for (auto at = operands.begin(); at != operands.end();) {
      const auto first = std::exchange(at, at + std::min(fanOut, operands.end() - at));
      parts.push_back(maximumOf(builder, {first, at}));
    }
    operands = std::move(parts);
  }
  builder.add<MaximumPropagator>(std::move(operands), result);
}

class Extreme final : public Function {
 public:
  explicit Extreme(bool greatest) : greatest_(greatest) {}

  std::string_view name() const override { return greatest_ ? "max" : "min"; }

  std::string fault(std::span<const Bounds> operands) const override {
    return operands.empty() ? "min and max need at least one operand" : "";
  }

  std::optional<Wide> valueOf(std::span<const Value> operands) const override {
    return greatest_ ? std::ranges::max(operands) : std::ranges::min(operands);
  }

  Bounds boundsOf(std::span<const Bounds> operands) const override {
    const auto extreme = [&](Wide Bounds::*side) {
      const auto [least, most] = std::ranges::minmax(operands, {}, side);
      return (greatest_ ? most : least).*side;
    };
    return {extreme(&Bounds::min), extreme(&Bounds::max)};
  }

  View post(Builder& builder, std::vector<View> operands, Call& call) const override {
    const View result = call.result();
    for (View& x : operands) x = greatest_ ? x : -x;
    postMaximum(builder, std::move(operands), greatest_ ? result : -result);
    return result;
  }

 private:
  bool greatest_;
};

class Abs final : public Function {
 public:
  std::string_view name() const override { return "abs"; }

  std::optional<Wide> valueOf(std::span<const Value> operands) const override {
    return magnitude(operands[0]);
  }

  Bounds boundsOf(std::span<const Bounds> operands) const override {
    return {0, operands[0].largestMagnitude()};
  }

  View post(Builder& builder, std::vector<View> operands, Call& call) const override {
    const View result = call.result();
    postMaximum(builder, {operands[0], -operands[0]}, result);
    return result;
  }
};

}  // namespace

View absOf(Builder& builder, View x) {
  if (builder.min(x) >= 0 || builder.max(x) <= 0) return builder.min(x) >= 0 ? x : -x;
  const View result = maximumOf(builder, {x, -x});
  builder.impose(result.atLeast(0));
  return result;
}

View clampedView(Builder& builder, View x, Value least, Value most) {
  const View raised = maximumOf(builder, {x, View{zero, false, least}});
  const View result = builder.addVariable(least, most);
  postMaximum(builder, {-raised, View{zero, false, -most}}, -result);
  return result;
}

}  // namespace backtrack::csp::core

namespace backtrack::csp {

Expr abs(const Expr& operand) {
  static const core::Abs function;
  return core::expressionOf(function, {operand});
}

Expr min(const List<Expr>& operands) {
  static const core::Extreme function(false);
  return core::expressionOf(function, operands);
}

Expr max(const List<Expr>& operands) {
  static const core::Extreme function(true);
  return core::expressionOf(function, operands);
}

}  // namespace backtrack::csp
