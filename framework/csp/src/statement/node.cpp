#include "statement/node.hpp"

#include <algorithm>
#include <cmath>

namespace backtrack::csp::detail {
namespace {

Bounds boundsOfSum(const Node& node) {
  Bounds bounds{node.value, node.value};
  for (const auto& [operand, weight] : node.operands) {
    const auto [least, most] =
        std::minmax({Wide{weight} * operand->min, Wide{weight} * operand->max});
    if (std::max(-least, most) > valueLimit) return {least, most};
    bounds = {bounds.min + least, bounds.max + most};
  }
  return bounds;
}

/// It also notes whether a function may be undefined.
Bounds boundsOf(Node& node) {
  if (node.isCondition()) return {0, 1};
  if (node.operation != Operation::function) return boundsOfSum(node);
  if (node.fault != Fault::none) return {0, 0};
  std::vector<Bounds> operands;
  operands.reserve(node.operands.size());
  for (const Operand& operand : node.operands)
    operands.push_back({operand.node->min, operand.node->max});
  node.partial |= node.function().mayBeUndefined(operands);
  return node.function().boundsOf(operands);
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
  if (other && !newest.family().has(*other, newest.value + 1)) node.fault = Fault::twoModels;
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
  node->reach = static_cast<double>(std::max(-min, max)) + 1;
  node->newestVariable = node.get();
  node->payload = std::move(family);
  return node;
}

NodePtr makeNode(Operation operation, std::vector<Operand> operands, Value value,
                 std::shared_ptr<const Definition> definition, Fault fault) {
  if (definition && !definition->fault(operands.size()).empty()) fault = Fault::stated;
  auto node = std::make_shared<Node>();
  node->operation = operation;
  node->fault = fault;
  node->value = value;
  node->operands = std::move(operands);
  node->payload = std::move(definition);
  for (const auto& [operand, weight] : node->operands) {
    inherit(*node, *operand);
    node->reach += std::abs(static_cast<double>(weight)) * operand->reach;
  }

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
