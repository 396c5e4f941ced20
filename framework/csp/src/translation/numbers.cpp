// The members of Translator that deal with numbers.

#include "constraints/element.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {
namespace {

/// Those of a function's node, narrowed by what is known of its operands by now.
Bounds resultBounds(const FlatModel& model, const Node& node, std::span<const View> operands) {
  std::vector<Bounds> known;
  for (const View x : operands) known.push_back({model.min(x), model.max(x)});
  // Where it is undefined, its result is any value within the node's bounds.
  if (node.function().mayBeUndefined(known)) return {node.min, node.max};
  const auto [least, most] = node.function().boundsOf(known);
  return {std::clamp<Wide>(least, -valueLimit, valueLimit),
          std::clamp<Wide>(most, -valueLimit, valueLimit)};
}

}  // namespace

Linear Translator::number(const Node& node, Guards& guards, const Linear* offered) {
  if (node.isCondition())
    return Linear(
        condition(node, Polarity::both, offered ? asAtom(builder_, *offered) : std::nullopt));
  Memo* const memo = memoOf(node);
  if (!memo) return freshNumber(node, guards, offered);
  const Linear& value = remembered(*memo, [&] {
    constexpr std::size_t longestCopiedSum = 4;
    Guards own{guards.required};
    Linear made = freshNumber(node, own, offered);
    simplify(builder_, made);
    if (made.size() > longestCopiedSum && node.fault != Fault::largeSum)
      made = Linear(viewOf(builder_, made));
    memo->defined = conjoin(std::move(own.atoms));
    return made;
  });
  guard(memo->defined, guards);
  return value;
}

Linear Translator::freshNumber(const Node& node, Guards& guards, const Linear* offered) {
  if (node.operation == Operation::choice || node.operation == Operation::function) {
    const View result = node.operation == Operation::choice ? choice(node, guards)
                                                            : function(node, guards, offered);
    if (builder_.glossary() != nullptr) builder_.glossary()->noteNumber(node, result);
    return Linear(result);
  }
  if (node.operation != Operation::variable) return flattenSum(node, guards);
  Linear value;
  images_[static_cast<Index>(node.value)].addTo(value, 1);
  return value;
}

Linear Translator::flattenSum(const Node& root, Guards& guards) {
  Linear sum;
  for (std::vector<std::pair<const Node*, Wide>> pending{{&root, 1}}; !pending.empty();) {
    const auto [node, factor] = pending.back();
    pending.pop_back();
    sum.constant += factor * node->value;
    for (const auto& [operand, weight] : node->operands) {
      if (operand->operation == Operation::variable) {
        images_[static_cast<Index>(operand->value)].addTo(sum, factor * weight);
      } else if (operand->operation == Operation::sum && !memoOf(*operand)) {
        pending.emplace_back(operand.get(), factor * weight);
      } else {
        sum.add(number(*operand, guards), factor * weight);
      }
    }
  }
  return sum;
}

/// The comparison is then one of this with zero.
Linear Translator::differenceOf(const Node& comparison, Guards& guards) {
  Linear sum = number(comparison.operand(0), guards);
  sum.add(number(comparison.operand(1), guards), -1);
  if (comparison.operation == Operation::less) sum.constant += 1;
  return sum;
}

Operands Translator::operandsOf(const Node& constraint, Guards& guards) {
  const std::size_t conditions = constraint.constraint().conditions();
  Operands operands;
  for (const Operand& operand : std::span(constraint.operands).first(conditions))
    operands.conditions.push_back(condition(*operand.node));
  for (const Operand& operand : std::span(constraint.operands).subspan(conditions))
    operands.numbers.push_back(plainViewOf(builder_, number(*operand.node, guards)));
  return operands;
}

void Translator::guard(const Atom& atom, Guards& guards) {
  if (guards.required) builder_.impose(atom);
  if (!guards.required && !builder_.holds(atom)) guards.atoms.push_back(atom);
}

View Translator::choice(const Node& node, Guards& guards) {
  const Atom isTrue = condition(node.operand(0));
  std::vector<View> branches;
  for (const bool truth : {false, true}) {
    Guards own;
    branches.push_back(plainViewOf(builder_, number(node.operand(truth ? 1 : 2), own)));
    for (const Atom& needed : own.atoms)
      guard(!conjoin({truth ? isTrue : !isTrue, !needed}), guards);
  }
  const View index = plainViewOf(builder_, Linear(isTrue));
  const View result = builder_.addVariable(node.min, node.max);
  postElement(builder_, std::move(branches), index, result);
  return result;
}

class Translator::FunctionCall final : public Call {
 public:
  FunctionCall(Translator& translator, Bounds bounds, Guards& guards, const Linear* offered)
      : translator_(translator), bounds_(bounds), guards_(guards), offered_(offered) {}

  View result() override {
    FlatModel& builder = translator_.builder_;
    const auto least = static_cast<Value>(bounds_.min);
    const auto most = static_cast<Value>(bounds_.max);
    const auto given = offered_ ? asView(builder, *offered_) : std::nullopt;
    const View view = given && !given->negated ? *given : builder.addVariable(least, most);
    builder.impose(view.atLeast(least));
    builder.impose(view.atMost(most));
    return view;
  }

  void definedIf(const Atom& atom) override {
    translator_.guard(atom, guards_);
    needed_.push_back(atom);
  }
  const Facts& needed() const { return needed_; }

 private:
  Translator& translator_;
  Bounds bounds_;
  Guards& guards_;
  const Linear* offered_;
  Facts needed_;
};

View Translator::function(const Node& node, Guards& guards, const Linear* offered) {
  std::vector<View> views;
  for (const Operand& operand : node.operands) {
    Linear value = number(*operand.node, guards);
    views.push_back(node.function().takesNegatedViews() ? viewOf(builder_, std::move(value))
                                                        : plainViewOf(builder_, std::move(value)));
  }
  CommonExpressions* const common = builder_.common();
  if (!common) {
    FunctionCall call(*this, {node.min, node.max}, guards, offered);
    return node.function().post(builder_, std::move(views), call);
  }

  CommonExpressions::Key key;
  key.add(reinterpret_cast<std::intptr_t>(&node.function()));
  for (const View x : views) key.add(x);
  if (const auto known = common->functions.find(key); known != common->functions.end()) {
    for (const Atom& atom : known->second.guards) guard(atom, guards);
    return known->second.view;
  }
  FunctionCall call(*this, resultBounds(builder_, node, views), guards, offered);
  const View result = node.function().post(builder_, std::move(views), call);
  common->functions.emplace(std::move(key), CommonExpressions::Result{result, call.needed()});
  return result;
}

}  // namespace backtrack::csp::detail
