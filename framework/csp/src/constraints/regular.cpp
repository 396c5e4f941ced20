#include <backtrack/csp/constraints.hpp>
#include <backtrack/printing.hpp>

#include "constraints/regular_propagator.hpp"
#include "constraints/table.hpp"

namespace backtrack::csp::core {
namespace {

class Regular final : public Constraint {
 public:
  explicit Regular(Automaton automaton) : automaton_(std::move(automaton)) {
    std::ranges::stable_sort(automaton_.transitions, {}, keyOf);
  }

  std::string_view name() const override { return "regular"; }

  std::string fault(std::span<const Bounds> /*operands*/) const override {
    const auto isState = [&](int state) { return state >= 0 && state < automaton_.states; };
    const auto joinsStates = [&](const Transition& step) {
      return isState(step.from) && isState(step.to);
    };
    if (!isState(automaton_.start) || !std::ranges::all_of(automaton_.accepting, isState) ||
        !std::ranges::all_of(automaton_.transitions, joinsStates)) {
      return printing::concat("the automaton names a state that is not among its ",
                              automaton_.states, ", which count from 0");
    }
    const auto clash = [](const Transition& a, const Transition& b) {
      return keyOf(a) == keyOf(b) && a.to != b.to;
    };
    if (std::ranges::adjacent_find(automaton_.transitions, clash) == automaton_.transitions.end())
      return {};
    return "the automaton has two transitions from one state on one symbol";
  }

  bool holds(std::span<const Value> sequence) const override {
    int state = automaton_.start;
    for (const Value symbol : sequence) {
      const Key key{state, symbol};
      const auto step = std::ranges::lower_bound(automaton_.transitions, key, {}, keyOf);
      if (step == automaton_.transitions.end() || keyOf(*step) != key) return false;
      state = step->to;
    }
    return std::ranges::count(automaton_.accepting, state) > 0;
  }

  void post(Builder& builder, Operands operands) const override {
    std::vector<View>& sequence = operands.numbers;
    std::vector<Value> symbols;
    std::vector<Value> rows;
    for (const auto [from, symbol, to] : automaton_.transitions) {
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
      return builder.add<RegularPropagator>(std::move(sequence), automaton_, alphabet.min());
    }
    // A chain of tables prunes just as much, and takes any alphabet.
    View state{zero, false, automaton_.start};
    for (const View x : sequence) {
      const View next = builder.addVariable(0, automaton_.states - 1);
      postTable(builder, {std::exchange(state, next), x, next}, rows);
    }
    builder.restrict(state, {automaton_.accepting.begin(), automaton_.accepting.end()});
  }

  /// Runs the automaton, with one more state for rejection and one more column for other symbols.
  std::optional<Condition> decompose(Builder& builder,
                                     const std::vector<Expr>& sequence) const override {
    std::vector<Value> symbols;
    for (const auto& transition : automaton_.transitions) symbols.push_back(transition.symbol);
    std::ranges::sort(symbols);
    symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
    const Value columns = std::ssize(symbols) + 1;

    std::vector<Expr> targets((automaton_.states + Value{1}) * columns, automaton_.states);
    for (const auto [from, symbol, to] : automaton_.transitions) {
      targets[from * columns + 1 + (std::ranges::lower_bound(symbols, symbol) - symbols.begin())] =
          to;
    }
    Expr state = automaton_.start;
    for (const Expr& x : sequence) {
      builder.checkLimits();
      Expr place = state * columns;
      for (Value column = 1; column < columns; ++column)
        place += column * (x == symbols[column - 1]);
      // The sum's bounds do not show that only one symbol can match.
      state = element(targets, min({place, targets.size() - 1}));
    }
    return anyOf(automaton_.accepting |
                 std::views::transform([&](int last) { return state == last; }));
  }

  std::optional<std::vector<Value>> parameters() const override {
    std::vector<Value> all{automaton_.states, automaton_.start, std::ssize(automaton_.accepting)};
    all.insert(all.end(), automaton_.accepting.begin(), automaton_.accepting.end());
    for (const auto [from, symbol, to] : automaton_.transitions)
      all.insert(all.end(), {from, symbol, to});
    return all;
  }

 private:
  using Transition = Automaton::Transition;
  using Key = std::pair<int, Value>;

  static Key keyOf(const Transition& step) { return {step.from, step.symbol}; }

  Automaton automaton_;  // with its transitions sorted
};

}  // namespace
}  // namespace backtrack::csp::core

namespace backtrack::csp {

Condition regular(const List<Expr>& sequence, Automaton automaton) {
  return core::conditionOf(std::make_shared<core::Regular>(std::move(automaton)), sequence);
}

}  // namespace backtrack::csp
