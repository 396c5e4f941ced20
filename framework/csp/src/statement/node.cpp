#include "statement/node.hpp"

#include <algorithm>
#include <array>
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

/// It also asks a Definition for its fault, and whether it may be undefined.
Bounds boundsOf(Node& node) {
  if (node.operation == Operation::choice) {
    return {std::min(node.operand(1).min, node.operand(2).min),
            std::max(node.operand(1).max, node.operand(2).max)};
  }
  if (!node.payload) return node.isCondition() ? Bounds{0, 1} : boundsOfSum(node);
  std::vector<Bounds> operands;
  operands.reserve(node.operands.size());
  for (const Operand& operand : node.operands)
    operands.push_back({operand.node->min, operand.node->max});
  if (node.fault == Fault::none && !node.definition().fault(operands).empty())
    node.fault = Fault::stated;
  if (node.isCondition() || node.fault != Fault::none) return {0, 1};
  node.partial |= node.function().mayBeUndefined(operands);
  return node.function().boundsOf(operands);
}

/// What an operand's fault means for the node above it.
Fault faultAbove(const Node& node, const Node& operand) {
  switch (operand.fault) {
    case Fault::largeSum:
      if (node.operation == Operation::sum) return Fault::largeSum;
      return node.isComparison() && operand.isWide ? Fault::none : Fault::overflow;
    case Fault::largeResult: {
      const bool isEquation = node.operation == Operation::equal &&
                              (node.operand(0).depth == 0 || node.operand(1).depth == 0);
      return isEquation ? Fault::largeEquation : Fault::overflow;
    }
    case Fault::largeEquation: return Fault::overflow;
    default: return operand.fault;
  }
}

bool mayBeExcused(Fault fault) {
  return fault == Fault::none || fault == Fault::largeSum || fault == Fault::largeEquation;
}

void inherit(Node& node, const Node& operand) {
  const Fault fault = faultAbove(node, operand);
  if (fault != Fault::none && mayBeExcused(node.fault)) node.fault = fault;
  node.depth = std::max(node.depth, operand.depth + 1);
  node.partial |= operand.partial && !node.isCondition();
  node.isWide |= operand.isWide;
  const Node* other = operand.newestVariable;
  if (!other) return;
  if (!node.newestVariable || other->value > node.newestVariable->value) {
    std::swap(other, node.newestVariable);
  }
  const Node& newest = *node.newestVariable;
  if (other && !newest.family().has(other->key(), newest.value + 1)) node.fault = Fault::twoModels;
}

}  // namespace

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

// A large model compares with the same few numbers again and again.
NodePtr constantNode(Value value) {
  constexpr Value mostShared = 64;
  thread_local std::array<NodePtr, 2 * mostShared + 1> shared;
  if (value < -mostShared || value > mostShared) return makeNode(Operation::constant, {}, value);
  NodePtr& node = shared[value + mostShared];
  if (!node) node = makeNode(Operation::constant, {}, value);
  return node;
}

NodePtr variableNode(std::shared_ptr<const Family> family, Value place, Value min, Value max) {
  auto node = std::make_shared<Node>();
  node->operation = Operation::variable;
  node->value = place;
  node->min = min;
  node->max = max;
  node->reach = static_cast<double>(std::max(-min, max)) + 1;
  node->isWide = !std::in_range<int>(min) || !std::in_range<int>(max);
  node->newestVariable = node.get();
  node->payload = std::move(family);
  return node;
}

NodePtr makeNode(Operation operation, std::vector<Operand> operands, Value value,
                 std::shared_ptr<const Definition> definition, Fault fault) {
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
  node->min = static_cast<Value>(std::clamp<Wide>(least, -valueLimit, valueLimit));
  node->max = static_cast<Value>(std::clamp<Wide>(most, -valueLimit, valueLimit));
  if (!mayBeExcused(node->fault)) return node;
  if (std::max(-least, most) > valueLimit) {
    node->fault = operation == Operation::sum ? Fault::largeSum : Fault::overflow;
    if (operation == Operation::function) node->fault = Fault::largeResult;
  }
  if (operation == Operation::sum && node->reach > mostReach) node->fault = Fault::overflow;
  return node;
}

}  // namespace backtrack::csp::detail
