#include <backtrack/csp/expression.hpp>

#include "statement/node.hpp"

namespace backtrack::csp {
namespace {

using detail::Fault;
using detail::makeNode;
using detail::operandsOf;
using detail::Operation;

template <class Made = Expr>
Made binary(Operation operation, const detail::Handle& left, const detail::Handle& right) {
  return Made(makeNode(operation, {{nodeOf(left)}, {nodeOf(right)}}));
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

Expr extreme(Operation operation, const List<Expr>& operands) {
  const Fault fault = operands.items().empty() ? Fault::noOperands : Fault::none;
  return Expr(makeNode(operation, operandsOf(operands), 0, {}, fault));
}

const detail::NodePtr& placeholder() {
  static const auto node = makeNode(Operation::constant, {}, 0, {}, Fault::noModel);
  return node;
}

}  // namespace

Var::Var() : Handle(placeholder()) {}

Expr& Expr::operator+=(const Expr& other) { return *this = *this + other; }
Expr& Expr::operator-=(const Expr& other) { return *this = *this - other; }
Expr& Expr::operator*=(const Expr& other) { return *this = *this * other; }

Expr operator-(const Expr& operand) { return scaled(operand, -1); }
Expr operator+(const Expr& left, const Expr& right) { return combined(left, 1, right); }
Expr operator-(const Expr& left, const Expr& right) { return combined(left, -1, right); }

Expr operator*(const Expr& left, const Expr& right) {
  if (isConstant(left)) return scaled(right, nodeOf(left)->value);
  if (isConstant(right)) return scaled(left, nodeOf(right)->value);
  return binary(Operation::product, left, right);
}

Expr operator/(const Expr& left, const Expr& right) {
  return binary(Operation::quotient, left, right);
}
Expr operator%(const Expr& left, const Expr& right) {
  return binary(Operation::remainder, left, right);
}

Condition operator==(const Expr& left, const Expr& right) {
  return binary<Condition>(Operation::equal, left, right);
}
Condition operator!=(const Expr& left, const Expr& right) {
  return binary<Condition>(Operation::notEqual, left, right);
}
Condition operator<(const Expr& left, const Expr& right) {
  return binary<Condition>(Operation::less, left, right);
}
Condition operator<=(const Expr& left, const Expr& right) {
  return binary<Condition>(Operation::atMost, left, right);
}
Condition operator>(const Expr& left, const Expr& right) { return right < left; }
Condition operator>=(const Expr& left, const Expr& right) { return right <= left; }

Condition operator!(const Condition& operand) {
  return Condition(makeNode(Operation::negation, {{nodeOf(operand)}}));
}
Condition operator&&(const Condition& left, const Condition& right) {
  return binary<Condition>(Operation::conjunction, left, right);
}
Condition operator||(const Condition& left, const Condition& right) {
  return binary<Condition>(Operation::disjunction, left, right);
}

Condition allOf(const List<Condition>& conditions) {
  return Condition(makeNode(Operation::conjunction, operandsOf(conditions)));
}
Condition anyOf(const List<Condition>& conditions) {
  return Condition(makeNode(Operation::disjunction, operandsOf(conditions)));
}

Expr abs(const Expr& operand) { return Expr(makeNode(Operation::abs, {{nodeOf(operand)}})); }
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

Expr min(const List<Expr>& operands) { return extreme(Operation::min, operands); }
Expr max(const List<Expr>& operands) { return extreme(Operation::max, operands); }

Expr count(const List<Expr>& operands, const Expr& value) {
  return sum(operands.items() |
             std::views::transform([&](const Expr& operand) { return operand == value; }));
}

Expr element(const List<Expr>& entries, const Expr& index) {
  auto operands = operandsOf(entries);
  operands.push_back({nodeOf(index)});
  return Expr(makeNode(Operation::element, std::move(operands)));
}

}  // namespace backtrack::csp
