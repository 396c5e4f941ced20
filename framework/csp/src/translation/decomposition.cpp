#include <algorithm>

#include "translation/globals.hpp"

namespace backtrack::csp::detail {
namespace {

using Exprs = std::vector<Expr>;

Condition pairwiseDifferent(const Exprs& operands) {
  std::vector<Condition> parts;
  for (auto first = operands.begin(); first != operands.end(); ++first) {
    for (auto second = operands.begin(); second != first; ++second)
      parts.push_back(*first != *second);
  }
  return allOf(parts);
}

Condition someRow(const Exprs& operands, const Rows& rows) {
  std::vector<Condition> matches;
  for (const auto& row : rows) {
    std::vector<Condition> parts;
    for (std::size_t column = 0; column < row.size(); ++column)
      parts.push_back(operands[column] == row[column]);
    matches.push_back(allOf(parts));
  }
  return anyOf(matches);
}

/// Runs the automaton, with one more state for rejection and one more column for other symbols.
Condition endsInAcceptance(const Exprs& sequence, const Automaton& automaton) {
  std::vector<Value> symbols;
  for (const auto& transition : automaton.transitions) symbols.push_back(transition.symbol);
  std::ranges::sort(symbols);
  symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
  const Value columns = std::ssize(symbols) + 1;

  Exprs targets((automaton.states + 1L) * columns, automaton.states);
  for (const auto [from, symbol, to] : automaton.transitions) {
    targets[from * columns + 1 + (std::ranges::lower_bound(symbols, symbol) - symbols.begin())] =
        to;
  }
  Expr state = automaton.start;
  for (const Expr& x : sequence) {
    Expr place = state * columns;
    for (Value column = 1; column < columns; ++column) place += column * (x == symbols[column - 1]);
    // The sum's bounds do not show that only one symbol can match.
    state = element(targets, min({place, targets.size() - 1}));
  }
  return anyOf(automaton.accepting |
               std::views::transform([&](int last) { return state == last; }));
}

Condition undoEachOther(const Exprs& operands) {
  const auto middle = operands.begin() + std::ssize(operands) / 2;
  const Exprs backward(middle, operands.end());
  std::vector<Condition> parts;
  for (std::size_t index = 0; index < backward.size(); ++index)
    parts.push_back(element(backward, operands[index]) == index);
  return allOf(parts);
}

Condition returnsLast(const Exprs& next) {
  std::vector<Condition> parts;
  Expr node = 0;
  for (std::size_t steps = 1; steps <= next.size(); ++steps) {
    node = element(next, node);
    parts.push_back(steps < next.size() ? node != 0 : node == 0);
  }
  return allOf(parts);
}

}  // namespace

Condition decompose(const Node& node) {
  Exprs operands;
  std::vector<Condition> parts;
  for (const Operand& operand : node.operands) {
    const Expr& x = operands.emplace_back(operand.node);
    if (operand.node->partial) parts.push_back(x >= operand.node->min);  // that is, it is defined
  }
  switch (node.operation) {
    case Operation::allDifferent: parts.push_back(pairwiseDifferent(operands)); break;
    case Operation::table: parts.push_back(someRow(operands, node.payloadAs<Rows>())); break;
    case Operation::regular:
      parts.push_back(endsInAcceptance(operands, node.payloadAs<Automaton>()));
      break;
    case Operation::inverse: parts.push_back(undoEachOther(operands)); break;
    default: parts.push_back(returnsLast(operands));
  }
  return allOf(parts);
}

}  // namespace backtrack::csp::detail
