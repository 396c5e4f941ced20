#include <algorithm>
#include <unordered_map>

#include "statement/node.hpp"

namespace backtrack::csp::detail {
namespace {

using Number = std::optional<Wide>;  // nothing where it is undefined

Number valueOfCall(const Node& node, std::span<const Number> operands) {
  std::vector<Value> values;
  for (const Number& operand : operands) values.push_back(static_cast<Value>(*operand));
  return node.isCondition() ? Number(node.constraint().holds(values) ? 1 : 0)
                            : node.function().valueOf(values);
}

Number combine(const Node& node, std::span<const Number> x) {
  const auto truth = [](bool holds) { return Number(holds ? 1 : 0); };
  if (node.operation != Operation::choice && std::ranges::count(x, Number()) > 0)
    return node.isCondition() ? truth(false) : Number();
  switch (node.operation) {
    case Operation::choice: return x[0] != 0 ? x[1] : x[2];
    case Operation::equal: return truth(x[0] == x[1]);
    case Operation::notEqual: return truth(x[0] != x[1]);
    case Operation::less: return truth(x[0] < x[1]);
    case Operation::atMost: return truth(x[0] <= x[1]);
    case Operation::negation: return truth(x[0] == 0);
    case Operation::conjunction: return truth(std::ranges::count(x, Number(0)) == 0);
    case Operation::disjunction: return truth(std::ranges::count(x, Number(1)) > 0);
    case Operation::function:
    case Operation::constraint: return valueOfCall(node, x);
    case Operation::constant:
    case Operation::variable:
    case Operation::sum: break;
  }
  Wide total = node.value;
  for (std::size_t index = 0; index < x.size(); ++index)
    total += node.operands[index].weight * *x[index];
  return total;
}

}  // namespace

// An expression that is built up in a loop is too deep for recursion, and may share its parts.
std::optional<Value> evaluate(const Node& root, const std::function<Value(Index)>& values) {
  std::unordered_map<const Node*, Number> shared;
  std::vector<Number> results;
  for (std::vector<std::pair<const Node*, std::size_t>> path{{&root, 0}}; !path.empty();) {
    const auto [node, next] = path.back();
    if (next < node->operands.size()) {
      const Node& operand = node->operand(path.back().second++);
      if (const auto known = shared.find(&operand); known != shared.end()) {
        results.push_back(known->second);
      } else {
        path.emplace_back(&operand, 0);
      }
      continue;
    }
    const Number result = node->operation == Operation::variable
                              ? values(static_cast<Index>(node->value))
                              : combine(*node, std::span(results).last(next));
    results.resize(results.size() - next);
    results.push_back(result);
    path.pop_back();
    if (node->depth > 1) shared.emplace(node, result);
  }
  return results[0] ? std::optional(static_cast<Value>(*results[0])) : std::nullopt;
}

}  // namespace backtrack::csp::detail
