// The members of Translator that deal with numbers.

#include "constraints/element.hpp"
#include "translation/translator.hpp"

namespace backtrack::csp::detail {

Linear Translator::number(const Node& node, Guards& guards, const Linear* offered) {
  if (node.isCondition())
    return Linear(condition(node, offered ? asAtom(builder_, *offered) : std::nullopt));
  Memo* const memo = memoOf(node);
  if (!memo) return freshNumber(node, guards, offered);
  if (!memo->value) {
    Guards own{guards.required};
    Linear value = freshNumber(node, own, offered);
    simplify(builder_, value);
    memo->value = value.size() > longestCopiedSum && node.fault != Fault::largeSum
                      ? Linear(viewOf(builder_, value))
                      : value;
    memo->defined = conjoin(std::move(own.atoms));
  }
  guard(memo->defined, guards);
  return *memo->value;
}

Linear Translator::freshNumber(const Node& node, Guards& guards, const Linear* offered) {
  if (node.operation == Operation::variable) return Linear(View{node.id()});
  if (node.operation == Operation::constant || node.operation == Operation::sum)
    return flattenSum(node, guards);
  if (node.operation == Operation::choice) return Linear(choice(node, guards));
  return Linear(function(node, guards, offered));
}

Linear Translator::flattenSum(const Node& root, Guards& guards) {
  Linear sum;
  for (std::vector<std::pair<const Node*, Wide>> pending{{&root, 1}}; !pending.empty();) {
    const auto [node, factor] = pending.back();
    pending.pop_back();
    sum.constant += factor * node->value;
    for (const auto& [operand, weight] : node->operands) {
      if (operand->operation == Operation::variable) {
        sum.add(View{operand->id()}, factor * weight);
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

std::vector<View> Translator::plainViews(const Node& node, Guards& guards) {
  std::vector<View> views;
  for (const Operand& operand : node.operands)
    views.push_back(plainViewOf(builder_, number(*operand.node, guards)));
  return views;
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
  FunctionCall(Translator& translator, const Node& node, Guards& guards, const Linear* offered)
      : translator_(translator), node_(node), guards_(guards), offered_(offered) {}

  View result() override {
    FlatModel& builder = translator_.builder_;
    const auto given = offered_ ? asView(builder, *offered_) : std::nullopt;
    const View view = given && !given->negated ? *given : builder.addVariable(node_.min, node_.max);
    builder.impose(view.atLeast(node_.min));
    builder.impose(view.atMost(node_.max));
    return view;
  }

  void definedIf(const Atom& atom) override { translator_.guard(atom, guards_); }

 private:
  Translator& translator_;
  const Node& node_;
  Guards& guards_;
  const Linear* offered_;
};

View Translator::function(const Node& node, Guards& guards, const Linear* offered) {
  std::vector<View> views;
  for (const Operand& operand : node.operands) {
    Linear value = number(*operand.node, guards);
    views.push_back(node.function().takesNegatedViews() ? viewOf(builder_, std::move(value))
                                                        : plainViewOf(builder_, std::move(value)));
  }
  FunctionCall call(*this, node, guards, offered);
  return node.function().post(builder_, std::move(views), call);
}

}  // namespace backtrack::csp::detail
