#include <algorithm>
#include <backtrack/csp/constraints.hpp>
#include <tuple>

#include "statement/node.hpp"

namespace backtrack::csp {
namespace {

using detail::Fault;
using detail::makeNode;
using detail::operandsOf;
using detail::Operation;

template <class Payload>
Condition withPayload(Operation operation, std::vector<detail::Operand> operands, Payload payload,
                      Fault fault) {
  return Condition(makeNode(operation, std::move(operands), 0,
                            std::make_shared<const Payload>(std::move(payload)), fault));
}

/// The transitions are sorted.
Fault faultOf(const Automaton& automaton) {
  const auto isState = [&](int state) { return state >= 0 && state < automaton.states; };
  const auto joinsStates = [&](const Automaton::Transition& step) {
    return isState(step.from) && isState(step.to);
  };
  if (!isState(automaton.start) || !std::ranges::all_of(automaton.accepting, isState) ||
      !std::ranges::all_of(automaton.transitions, joinsStates)) {
    return Fault::noSuchState;
  }
  const auto clash = [](const Automaton::Transition& a, const Automaton::Transition& b) {
    return a.from == b.from && a.symbol == b.symbol && a.to != b.to;
  };
  const bool clashes =
      std::ranges::adjacent_find(automaton.transitions, clash) != automaton.transitions.end();
  return clashes ? Fault::twoTransitions : Fault::none;
}

}  // namespace

Condition allDifferent(const List<Expr>& operands, std::optional<Strength> strength) {
  return Condition(makeNode(Operation::allDifferent, operandsOf(operands),
                            strength ? static_cast<detail::Value>(*strength) : detail::noStrength));
}

Condition table(const List<Var>& variables, std::vector<std::vector<int>> rows) {
  const auto fits = [&](const std::vector<int>& row) {
    return row.size() == variables.items().size();
  };
  const Fault fault = std::ranges::all_of(rows, fits) ? Fault::none : Fault::rowLength;
  return withPayload(Operation::table, operandsOf(variables), std::move(rows), fault);
}

Condition satisfies(const List<Var>& variables,
                    std::function<bool(std::span<const int>)> predicate) {
  const Fault fault = predicate ? Fault::none : Fault::noPredicate;
  return withPayload(Operation::satisfies, operandsOf(variables), std::move(predicate), fault);
}

Condition regular(const List<Expr>& sequence, Automaton automaton) {
  std::ranges::sort(automaton.transitions, {}, [](const Automaton::Transition& step) {
    return std::tie(step.from, step.symbol);
  });
  const Fault fault = faultOf(automaton);
  return withPayload(Operation::regular, operandsOf(sequence), std::move(automaton), fault);
}

Condition inverse(const List<Expr>& forward, const List<Expr>& backward) {
  auto operands = operandsOf(forward);
  std::ranges::move(operandsOf(backward), std::back_inserter(operands));
  const bool matched = forward.items().size() == backward.items().size();
  return Condition(makeNode(Operation::inverse, std::move(operands), 0, {},
                            matched ? Fault::none : Fault::inverseLengths));
}

Condition circuit(const List<Expr>& next) {
  return Condition(makeNode(Operation::circuit, operandsOf(next)));
}

}  // namespace backtrack::csp
