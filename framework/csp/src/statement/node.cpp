#include "statement/node.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack::csp::detail {
namespace {

using Bounds = std::pair<Wide, Wide>;

Wide largestMagnitude(const Node& node) {
  return std::max(magnitude(node.min), magnitude(node.max));
}

Bounds boundsOfSum(const Node& node) {
  Bounds bounds{node.value, node.value};
  for (const auto& [operand, weight] : node.operands) {
    const auto [least, most] =
        std::minmax({Wide{weight} * operand->min, Wide{weight} * operand->max});
    if (std::max(-least, most) > valueLimit) return {least, most};
    bounds = {bounds.first + least, bounds.second + most};
  }
  return bounds;
}

Bounds boundsOfChoice(const Node& node, std::span<const Operand> operands) {
  if (operands.empty()) return {0, 0};
  const auto [leastMin, mostMin] = std::ranges::minmax(
      operands | std::views::transform([](const Operand& operand) { return operand.node->min; }));
  const auto [leastMax, mostMax] = std::ranges::minmax(
      operands | std::views::transform([](const Operand& operand) { return operand.node->max; }));
  return {node.operation == Operation::max ? mostMin : leastMin,
          node.operation == Operation::min ? leastMax : mostMax};
}

Bounds boundsOf(const Node& node) {
  if (node.isCondition()) return {0, 1};
  const std::span operands(node.operands);
  switch (node.operation) {
    case Operation::constant: return {node.value, node.value};
    case Operation::sum: return boundsOfSum(node);
    case Operation::abs: return {0, largestMagnitude(node.operand(0))};
    case Operation::min:
    case Operation::max: return boundsOfChoice(node, operands);
    case Operation::element: return boundsOfChoice(node, operands.first(operands.size() - 1));
    default: break;
  }
  const Node& a = node.operand(0);
  const Node& b = node.operand(1);
  if (node.operation == Operation::product) {
    return std::minmax(
        {Wide{a.min} * b.min, Wide{a.min} * b.max, Wide{a.max} * b.min, Wide{a.max} * b.max});
  }
  if (node.operation == Operation::quotient) {
    const Wide most = largestMagnitude(a) / std::max<Value>({b.min, -b.max, 1});
    return {a.min >= 0 && b.min >= 0 ? 0 : -most, most};
  }
  const Wide most = std::clamp<Wide>(largestMagnitude(b) - 1, 0, largestMagnitude(a));
  return {a.min >= 0 ? 0 : -most, a.max <= 0 ? 0 : most};
}

bool mayBeUndefined(const Node& node) {
  if (node.operation == Operation::element) {
    const Node& index = *node.operands.back().node;
    return index.min < 0 || index.max >= std::ssize(node.operands) - 1;
  }
  const bool divides =
      node.operation == Operation::quotient || node.operation == Operation::remainder;
  return divides && node.operand(1).min <= 0 && node.operand(1).max >= 0;
}

void inherit(Node& node, const Node& operand) {
  if (node.fault == Fault::none) node.fault = operand.fault;
  node.depth = std::max(node.depth, operand.depth + 1);
  node.partial |= operand.partial && !node.isCondition();
  const Node* other = operand.newestVariable;
  if (!other) return;
  if (!node.newestVariable || other->value > node.newestVariable->value) {
    std::swap(other, node.newestVariable);
  }
  const Node& newest = *node.newestVariable;
  if (other && !newest.payloadAs<Family>().has(*other, newest.value + 1))
    node.fault = Fault::twoModels;
}

}  // namespace

bool Family::has(const Node& variable, Value variables) const {
  for (const Family* family = this; family; family = family->parent.get()) {
    if (family == variable.payload.get()) return variable.value < variables;
    variables = family->inherited;
  }
  return false;
}

// A sum built up in a loop is a chain, too long for each node to destroy the next.
Node::~Node() {
  constexpr Index shallow = 64;
  while (depth > shallow && !operands.empty()) {
    const NodePtr last = std::move(operands.back().node);
    operands.pop_back();
    if (last.use_count() > 1) continue;
    auto& orphans = const_cast<Node&>(*last).operands;
    std::ranges::move(orphans, std::back_inserter(operands));
    orphans.clear();
  }
}

NodePtr constantNode(Value value) { return makeNode(Operation::constant, {}, value); }

NodePtr variableNode(std::shared_ptr<const Family> family, Value place, Value min, Value max) {
  auto node = std::make_shared<Node>();
  node->operation = Operation::variable;
  node->value = place;
  node->min = min;
  node->max = max;
  node->reach = static_cast<double>(largestMagnitude(*node)) + 1;
  node->newestVariable = node.get();
  node->payload = std::move(family);
  return node;
}

NodePtr makeNode(Operation operation, std::vector<Operand> operands, Value value,
                 std::shared_ptr<const void> payload, Fault fault) {
  auto node = std::make_shared<Node>();
  node->operation = operation;
  node->fault = fault;
  node->value = value;
  node->operands = std::move(operands);
  node->payload = std::move(payload);
  for (const auto& [operand, weight] : node->operands) {
    inherit(*node, *operand);
    node->reach += std::abs(static_cast<double>(weight)) * operand->reach;
  }
  node->partial |= mayBeUndefined(*node);

  const auto [least, most] = boundsOf(*node);
  constexpr double mostReach = 1e33;  // sums are multiplied out in 128 bits
  if (operation != Operation::sum) node->reach = static_cast<double>(std::max(-least, most)) + 1;
  if (std::max(-least, most) > valueLimit || node->reach > mostReach) {
    if (node->fault == Fault::none) node->fault = Fault::overflow;
  } else {
    node->min = static_cast<Value>(least);
    node->max = static_cast<Value>(most);
  }
  return node;
}

}  // namespace backtrack::csp::detail
