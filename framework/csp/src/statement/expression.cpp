#include <backtrack/csp/expression.hpp>

#include "constraints/product.hpp"
#include "statement/node.hpp"

namespace backtrack::csp {
namespace {

using detail::Fault;
using detail::makeNode;
using detail::operandsOf;
using detail::Operation;

Condition binary(Operation operation, const detail::Handle& left, const detail::Handle& right) {
  return Condition(makeNode(operation, {{nodeOf(left)}, {nodeOf(right)}}));
}

bool isConstant(const Expr& expression) {
  const detail::Node& node = *nodeOf(expression);
  return node.operation == Operation::constant && node.fault == Fault::none;
}

Expr scaled(const Expr& operand, std::int64_t weight) {
  return Expr(makeNode(Operation::sum, {{nodeOf(operand), weight}}));
}

Expr combined(const Expr& left, std::int64_t sign, const Expr& right) {
  if (isConstant(right))
    return Expr(makeNode(Operation::sum, {{nodeOf(left)}}, sign * nodeOf(right)->value));
  return Expr(makeNode(Operation::sum, {{nodeOf(left)}, {nodeOf(right), sign}}));
}

const detail::NodePtr& placeholder() {
  static const auto node = makeNode(Operation::constant, {}, 0, {}, Fault::noModel);
  return node;
}

}  // namespace

Var::Var() : Handle(placeholder()) {}
Var::Var(detail::NodePtr node) : Handle(std::move(node)), key_(nodeOf(*this)->key()) {}

Expr& Expr::operator+=(const Expr& other) { return *this = *this + other; }
Expr& Expr::operator-=(const Expr& other) { return *this = *this - other; }
Expr& Expr::operator*=(const Expr& other) { return *this = *this * other; }

Expr operator-(const Expr& operand) { return scaled(operand, -1); }
Expr operator+(const Expr& left, const Expr& right) { return combined(left, 1, right); }
Expr operator-(const Expr& left, const Expr& right) { return combined(left, -1, right); }

Expr operator*(const Expr& left, const Expr& right) {
  if (isConstant(left)) return scaled(right, nodeOf(left)->value);
  if (isConstant(right)) return scaled(left, nodeOf(right)->value);
  return core::productOf(left, right);
}

Condition operator==(const Expr& left, const Expr& right) {
  return binary(Operation::equal, left, right);
}
Condition operator!=(const Expr& left, const Expr& right) {
  return binary(Operation::notEqual, left, right);
}
Condition operator<(const Expr& left, const Expr& right) {
  return binary(Operation::less, left, right);
}
Condition operator<=(const Expr& left, const Expr& right) {
  return binary(Operation::atMost, left, right);
}
Condition operator>(const Expr& left, const Expr& right) { return right < left; }
Condition operator>=(const Expr& left, const Expr& right) { return right <= left; }

Condition operator!(const Condition& operand) {
  return Condition(makeNode(Operation::negation, {{nodeOf(operand)}}));
}
Condition operator&&(const Condition& left, const Condition& right) {
  return binary(Operation::conjunction, left, right);
}
Condition operator||(const Condition& left, const Condition& right) {
  return binary(Operation::disjunction, left, right);
}

Condition implies(const Condition& premise, const Condition& conclusion) {
  return !premise || conclusion;
}

Expr ifThenElse(const Condition& condition, const Expr& ifTrue, const Expr& ifFalse) {
  return Expr(
      makeNode(Operation::choice, {{nodeOf(condition)}, {nodeOf(ifTrue)}, {nodeOf(ifFalse)}}));
}

Condition lexLessEq(const List<Expr>& left, const List<Expr>& right) {
  const std::vector<Expr>& x = left.items();
  const std::vector<Expr>& y = right.items();
  Condition rest = x.size() <= y.size();
  for (std::size_t place = std::min(x.size(), y.size()); place-- > 0;)
    rest = x[place] <= y[place] && (x[place] < y[place] || rest);
  return rest;
}

Condition allOf(const List<Condition>& conditions) {
  return Condition(makeNode(Operation::conjunction, operandsOf(conditions)));
}
Condition anyOf(const List<Condition>& conditions) {
  return Condition(makeNode(Operation::disjunction, operandsOf(conditions)));
}

Expr sum(const List<Expr>& terms) { return Expr(makeNode(Operation::sum, operandsOf(terms))); }

Expr sum(const List<std::int64_t>& weights, const List<Expr>& terms) {
  auto operands = operandsOf(terms);
  const bool matched = weights.items().size() == operands.size();
  for (std::size_t index = 0; matched && index < operands.size(); ++index) {
    operands[index].weight = weights.items()[index];
  }
  return Expr(
      makeNode(Operation::sum, std::move(operands), 0, {}, matched ? Fault::none : Fault::weights));
}

Expr count(const List<Expr>& operands, const Expr& value) {
  return sum(operands.items() |
             std::views::transform([&](const Expr& operand) { return operand == value; }));
}

Condition core::conditionOf(std::shared_ptr<const Constraint> constraint,
                            const List<Expr>& operands) {
  return Condition(makeNode(Operation::constraint, operandsOf(operands), 0, std::move(constraint)));
}

Expr core::expressionOf(const Function& function, const List<Expr>& operands) {
  const std::shared_ptr<const Definition> unowned(std::shared_ptr<void>(), &function);
  return Expr(makeNode(Operation::function, operandsOf(operands), 0, unowned));
}

}  // namespace backtrack::csp
