// The members of Translator that deal with numbers.

#include "translation/functions.hpp"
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
    memo->value = value.size() > longestCopiedSum ? Linear(viewOf(builder_, value)) : value;
    memo->defined = conjoin(std::move(own.atoms));
  }
  guard(memo->defined, guards);
  return *memo->value;
}

Linear Translator::freshNumber(const Node& node, Guards& guards, const Linear* offered) {
  if (node.operation == Operation::variable) return Linear(View{node.id()});
  if (node.operation == Operation::constant || node.operation == Operation::sum)
    return flattenSum(node, guards);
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

// Where a function is undefined its guard is false, and its result does not matter. It must still
// be one definite value, so these two put a harmless argument in place of the bad one.

View Translator::safeDivisor(View divisor, Guards& guards) {
  guard(divisor.differs(0), guards);
  Linear safe(divisor);
  safe.add(Linear(divisor.equals(0)), 1);
  const View view = viewOf(builder_, safe);
  builder_.impose(view.differs(0));
  return view;
}

View Translator::safeIndex(View index, Value entries, Guards& guards) {
  guard(index.atLeast(0), guards);
  guard(index.atMost(entries - 1), guards);
  const bool inRange = builder_.min(index) >= 0 && builder_.max(index) < entries;
  return inRange || entries == 0 ? index : clampedView(builder_, index, 0, entries - 1);
}

View Translator::function(const Node& node, Guards& guards, const Linear* offered) {
  std::vector<View> views;
  if (node.operation == Operation::element) {
    views = plainViews(node, guards);
    views.back() = safeIndex(views.back(), std::ssize(views) - 1, guards);
    if (views.size() == 1) return {};
  } else {
    for (const Operand& operand : node.operands)
      views.push_back(viewOf(builder_, number(*operand.node, guards)));
  }

  const auto given = offered ? asView(builder_, *offered) : std::nullopt;
  const View result = given && !given->negated ? *given : builder_.addVariable(node.min, node.max);
  builder_.impose(result.atLeast(node.min));
  builder_.impose(result.atMost(node.max));
  switch (node.operation) {
    case Operation::product: postProduct(builder_, views[0], views[1], result); break;
    case Operation::abs: postAbs(builder_, views[0], result); break;
    case Operation::max: postMaximum(builder_, std::move(views), result); break;
    case Operation::min:
      for (View& x : views) x = -x;
      postMaximum(builder_, std::move(views), -result);
      break;
    case Operation::element:
      postElement(builder_, {views.begin(), views.end() - 1}, views.back(), result);
      break;
    default:
      postDivision(builder_, views[0], safeDivisor(views[1], guards),
                   node.operation == Operation::remainder, result);
  }
  return result;
}

}  // namespace backtrack::csp::detail
