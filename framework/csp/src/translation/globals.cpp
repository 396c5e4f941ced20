#include "translation/globals.hpp"

#include "propagators/all_different_bounds.hpp"
#include "propagators/all_different_domain.hpp"
#include "propagators/all_different_value.hpp"
#include "propagators/circuit.hpp"
#include "propagators/inverse.hpp"
#include "propagators/occasional.hpp"
#include "propagators/regular.hpp"
#include "propagators/satisfies.hpp"
#include "translation/functions.hpp"

namespace backtrack::csp::detail {
namespace {

/// With no value to spare, each value has a taker. Clauses say so, and are cheap to learn from.
void addPermutationClauses(Builder& builder, const std::vector<View>& operands) {
  constexpr std::size_t longest = 256;
  if (operands.size() > longest) return;
  std::vector<Value> values;
  for (const View x : operands) {
    if (builder.sizeOf(x.var) > operands.size()) return;
    builder.forEachValue(x, [&](Value value) { values.push_back(value); });
  }
  const ValueSet all(std::move(values));
  if (all.countWithin(all.min(), all.max()) != operands.size()) return;
  for (const auto [first, last] : all.runs()) {
    for (Value value = first; value <= last; ++value) {
      std::vector<Atom> takers;
      for (const View x : operands) takers.push_back(x.equals(value));
      builder.addClause(std::move(takers));
    }
  }
}

void postAllDifferent(Builder& builder, std::vector<View> operands, Strength strength,
                      bool forLearning) {
  std::vector<View> sorted = operands;
  std::ranges::sort(sorted, {}, [](View x) { return std::pair(x.var, x.offset); });
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return builder.impose(never);
  if (operands.size() < 2) return;

  builder.add<AllDifferentValue>(operands);
  if (strength == Strength::bounds) builder.add<AllDifferentBounds>(operands);
  if (strength == Strength::domain) builder.add<AllDifferentDomain>(operands);
  if (!forLearning || operands.size() == 2) return;
  addPermutationClauses(builder, operands);
  if (strength == Strength::value)
    builder.add<Occasional<AllDifferentBounds>>(AllDifferentBounds(operands));
  constexpr std::size_t longestMatched = 128;
  if (strength == Strength::value && operands.size() <= longestMatched) {
    builder.add<Occasional<AllDifferentDomain>>(AllDifferentDomain(std::move(operands)));
  }
}

void confineToIndices(Builder& builder, const std::vector<View>& operands, Value count) {
  for (const View x : operands) {
    builder.impose(x.atLeast(0));
    builder.impose(x.atMost(count - 1));
  }
}

void postCircuit(Builder& builder, std::vector<View> next, const TranslationOptions& options) {
  confineToIndices(builder, next, std::ssize(next));
  if (next.size() < 2) return;
  for (Value node = 0; node < std::ssize(next); ++node) builder.impose(next[node].differs(node));
  // This comes first, so that Circuit never sees two edges into one node.
  postAllDifferent(builder, next, options.strength, options.forLearning);
  builder.add<Circuit>(std::move(next));
}

void postInverse(Builder& builder, const std::vector<View>& operands) {
  const auto middle = operands.begin() + std::ssize(operands) / 2;
  confineToIndices(builder, operands, middle - operands.begin());
  builder.add<Inverse>(std::vector(operands.begin(), middle), std::vector(middle, operands.end()));
}

void postRegular(Builder& builder, std::vector<View> sequence, const Automaton& automaton) {
  std::vector<Value> symbols;
  std::vector<Value> rows;
  for (const auto [from, symbol, to] : automaton.transitions) {
    symbols.push_back(symbol);
    rows.insert(rows.end(), {from, symbol, to});
  }
  const ValueSet alphabet(symbols);
  if (!sequence.empty() && !alphabet.empty() && width(alphabet.min(), alphabet.max()) < 64) {
    symbols.clear();
    for (Value symbol = alphabet.min(); symbol <= alphabet.max(); ++symbol) {
      if (alphabet.contains(symbol)) symbols.push_back(symbol);
    }
    for (const View x : sequence) builder.restrict(x, symbols);
    return builder.add<Regular>(std::move(sequence), automaton, alphabet.min());
  }
  // A chain of tables prunes just as much, and takes any alphabet.
  View state{zero, false, automaton.start};
  for (const View x : sequence) {
    const View next = builder.addVariable(0, automaton.states - 1);
    postTable(builder, {std::exchange(state, next), x, next}, rows);
  }
  builder.restrict(state, {automaton.accepting.begin(), automaton.accepting.end()});
}

void postRows(Builder& builder, const std::vector<View>& operands, const Rows& rows) {
  if (operands.empty()) return builder.impose(rows.empty() ? never : always);
  std::vector<Value> values;
  for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
  postTable(builder, operands, values);
}

std::vector<VarId> variablesOf(const Node& node) {
  std::vector<VarId> variables;
  for (const Operand& operand : node.operands) variables.push_back(operand.node->id());
  return variables;
}

}  // namespace

void postGlobal(Builder& builder, const Node& node, std::vector<View> operands,
                const TranslationOptions& options) {
  switch (node.operation) {
    case Operation::allDifferent:
      return postAllDifferent(
          builder, std::move(operands),
          node.value == noStrength ? options.strength : static_cast<Strength>(node.value),
          options.forLearning);
    case Operation::table: return postRows(builder, operands, node.payloadAs<Rows>());
    case Operation::regular:
      return postRegular(builder, std::move(operands), node.payloadAs<Automaton>());
    case Operation::inverse: return postInverse(builder, operands);
    case Operation::circuit: return postCircuit(builder, std::move(operands), options);
    default: builder.impose(reifySatisfies(builder, node));
  }
}

Atom reifySatisfies(Builder& builder, const Node& node) {
  const Atom holds = builder.addBoolean();
  std::vector<VarId> arguments = variablesOf(node);
  arguments.push_back(holds.var);
  const std::shared_ptr<const Predicate> predicate(node.payload, &node.payloadAs<Predicate>());
  builder.add<Satisfies>(arguments, [predicate](std::span<const int> values) {
    return (*predicate)(values.first(values.size() - 1)) == (values.back() == 1);
  });
  return holds;
}

}  // namespace backtrack::csp::detail
